// Draws the level.
/* global THREE, latest, point */
/* exported Level */
'use strict';

const MAX_OUTLINED_TRIANGLES = 60000;
const MAX_OUTLINED_PIECES = 2000;

function makeGeometry(lines) {
  const corners =
      Float32Array.from(lines.flatMap((line) => line.corners), (value) => value * lines[0].step);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  geometry.computeBoundingBox();
  return geometry;
}

function placement(piece) {
  const m = piece.matrix;
  return new THREE.Matrix4().fromArray([
    ...m.slice(0, 3), 0, ...m.slice(3, 6), 0, ...m.slice(6), 0, ...point(piece.at).toArray(), 1
  ]);
}

/** Darker towards the ground, which makes the depth of a street readable. */
function makeStone(low, high) {
  const material = new THREE.MeshPhongMaterial({
    color: '#93a3c0',
    flatShading: true,
    side: THREE.DoubleSide,
    shininess: 0,
    specular: 0,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = 'varying float height;\n' +
        shader.vertexShader.replace(
            '#include <begin_vertex>',
            '#include <begin_vertex>\nheight = (modelMatrix * vec4(position, 1.0)).z;');
    shader.fragmentShader = 'varying float height;\n' +
        shader.fragmentShader.replace(
            '#include <color_fragment>',
            `diffuseColor.rgb *= mix(0.27, 0.72, smoothstep(${low.toFixed(2)}, ${
                (high + 0.1).toFixed(2)}, height));`);
  };
  return material;
}

/** The points that whiskers touched, in the order in which they were found. */
function makeCloud(felt) {
  const places =
      Float32Array.from(felt.flatMap((line) => line.points.flat()), (value) => value / 100);
  const geometry =
      new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(places, 3));
  return new THREE.Points(
      geometry, new THREE.PointsMaterial({color: '#7f93bb', size: 2, sizeAttenuation: false}));
}

class Level {
  /** `flown` is the box that the ships stayed in. */
  constructor(flight, scene, flown) {
    const geometries =
        new Map([...flight.meshes].map(([number, lines]) => [number, makeGeometry(lines)]));
    const boxOf = (piece) =>
        geometries.get(piece.mesh).boundingBox.clone().applyMatrix4(placement(piece));
    const placed =
        [...flight.pieces.values()].map((history) => history.filter((piece) => piece.mesh));
    const whole = flown.clone();
    for (const history of placed) whole.union(boxOf(history[0]));

    // A ceiling or an outer wall would hide everything, so it is left out.
    const span = whole.getSize(new THREE.Vector3()).toArray();
    const isEnclosure = (piece) => {
      const box = boxOf(piece);
      const size = box.getSize(new THREE.Vector3()).toArray();
      const wide = size.map((length, axis) => length > 0.9 * span[axis]);
      const plain = geometries.get(piece.mesh).attributes.position.count <= 36;
      const floor = wide[0] && wide[1] && box.max.z <= flown.min.z;
      const lid = wide[0] && wide[1] && box.min.z >= flown.max.z;
      const wall = (wide[0] || wide[1]) && !box.intersectsBox(flown) && placed.length > 4 &&
          ['x', 'y'].some(
              (axis, i) => !wide[i] &&
                  (Math.min(box.min[axis] - whole.min[axis], whole.max[axis] - box.max[axis]) <
                   0.01 * span[i]));
      return plain && !floor && (lid || wall);
    };
    const shown = [...flight.pieces.values()].filter((_, i) => !isEnclosure(placed[i][0]));

    this.bounds = flown.clone();
    for (const history of shown) this.bounds.union(boxOf(history.find((piece) => piece.mesh)));
    const stone = makeStone(this.bounds.min.z, this.bounds.max.z);
    const ink = new THREE.LineBasicMaterial({color: '#a9c1ea', transparent: true, opacity: 0.22});
    const outlines = new Map([...geometries].map(([number, geometry]) => {
      const cheap = geometry.attributes.position.count / 3 < MAX_OUTLINED_TRIANGLES &&
          shown.length < MAX_OUTLINED_PIECES;
      return [number, cheap ? new THREE.EdgesGeometry(geometry, 35) : new THREE.BufferGeometry()];
    }));

    this.pieces = shown.map((history) => {
      const solid = new THREE.Mesh(undefined, stone);
      const outline = new THREE.LineSegments(undefined, ink);
      solid.castShadow = solid.receiveShadow = true;
      solid.matrixAutoUpdate = false;
      scene.add(solid.add(outline));
      return {history, solid, outline, drawn: null};
    });
    Object.assign(this, {geometries, outlines, felt: flight.felt, cloud: makeCloud(flight.felt)});
    scene.add(this.cloud);
  }

  /** Returns whether anything changed. */
  show(t) {
    this.cloud.geometry.setDrawRange(0, (latest(this.felt, t) || {soFar: 0}).soFar);
    let changed = false;
    for (const piece of this.pieces) {
      const now = latest(piece.history, t);
      if (now === piece.drawn) continue;
      changed = true;
      piece.drawn = now;
      piece.solid.visible = Boolean(now && now.mesh);
      if (!piece.solid.visible) continue;
      piece.solid.geometry = this.geometries.get(now.mesh);
      piece.outline.geometry = this.outlines.get(now.mesh);
      piece.solid.matrix.copy(placement(now));
      piece.solid.matrixWorldNeedsUpdate = true;
    }
    return changed;
  }
}
