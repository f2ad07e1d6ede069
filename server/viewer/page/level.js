// Draws the level.
'use strict';

const MAX_OUTLINED_TRIANGLES = 60000;
const MAX_OUTLINED_PIECES = 2000;
// A piece that is moved again within this long has slid there.
const LONGEST_SLIDE_S = 0.35;

/** @param {Line[]} lines */
function makeGeometry(lines) {
  const corners =
      Float32Array.from(lines.flatMap((line) => line.corners), (value) => value * lines[0].step);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(corners, 3));
  geometry.computeBoundingBox();
  return geometry;
}

/** @type {(from: Line, to?: Line, share?: number) => Three} */
const placement = (from, to = from, share = 0) => {
  /** @type {number[]} */
  const m = from.matrix.map((/** @type {number} */ value, /** @type {number} */ i) => {
    return value + (to.matrix[i] - value) * share;
  });
  const at = point(from.at).lerp(point(to.at), share).toArray();
  return new THREE.Matrix4().fromArray(
      [...m.slice(0, 3), 0, ...m.slice(3, 6), 0, ...m.slice(6), 0, ...at, 1]);
};

/**
 * Whether a box is a ceiling or an outer wall, which would hide everything.
 * @type {(box: Three, whole: Three, flown: Three, mayBeWall: boolean) => boolean}
 */
const encloses = (box, whole, flown, mayBeWall) => {
  const [size, span] = [box, whole].map((one) => one.getSize(new THREE.Vector3()).toArray());
  const wide = [0, 1].map((axis) => size[axis] > 0.9 * span[axis]);
  if (wide[0] && wide[1]) return box.min.z >= flown.max.z;
  const gaps = ['x', 'y'].map(
      (axis) => Math.min(box.min[axis] - whole.min[axis], whole.max[axis] - box.max[axis]));
  return mayBeWall && (wide[0] || wide[1]) && !box.intersectsBox(flown) &&
      gaps.some((gap, axis) => !wide[axis] && gap < 0.01 * span[axis]);
};

class Level {
  /**
   * @param {Flight} flight
   * @param {Three} scene
   * @param {Stone} stone
   */
  constructor(flight, scene, stone) {
    this.flight = flight;
    this.stone = stone;
    this.ground = stone.make('#93a3c0', true);
    this.door = stone.make('#b08a3c', false);
    this.ink = new THREE.LineBasicMaterial({color: '#a9c1ea', transparent: true, opacity: 0.22});
    /** @type {Map<number, {solid: Three, edges: Three}>} */
    this.geometries = new Map();
    /** @type {{history: Line[], node: Three, drawn?: Line}[]} */
    this.pieces = [];
    this.bounds = new THREE.Box3();
    this.group = new THREE.Group();
    this.cloud = new THREE.Points(
        undefined, new THREE.PointsMaterial({color: '#7f93bb', size: 2, sizeAttenuation: false}));
    this.cloud.frustumCulled = false;
    this.hasFeltMore = watcher();
    scene.add(this.group, this.cloud);
  }

  /** @param {number} mesh */
  geometryOf(mesh) {
    let made = this.geometries.get(mesh);
    if (!made) {
      const solid = makeGeometry(this.flight.meshes.get(mesh) ?? []);
      const cheap = solid.attributes.position.count / 3 < MAX_OUTLINED_TRIANGLES &&
          this.flight.pieces.size < MAX_OUTLINED_PIECES;
      made = {
        solid,
        edges: cheap ? new THREE.EdgesGeometry(solid, 35) : new THREE.BufferGeometry()
      };
      this.geometries.set(mesh, made);
    }
    return made;
  }

  /** @param {Line} piece */
  materialOf(piece) {
    const team = this.flight.things.get(piece.hull)?.team;
    if (team === undefined) return piece.door ? this.door : this.ground;
    return this.stone.make(
        new THREE.Color(teamColour(team)).lerp(new THREE.Color('#39435c'), 0.7), false);
  }

  /** @param {Three} flown The box that the ships have stayed in. */
  build(flown) {
    const histories = [...this.flight.pieces.values()];
    const boxes = histories.map(([first]) => {
      return this.geometryOf(first.mesh).solid.boundingBox.clone().applyMatrix4(placement(first));
    });
    const whole = boxes.reduce((sum, box) => sum.union(box), flown.clone());
    this.bounds = flown.clone();
    this.group.children.length = 0;
    this.pieces = histories.map((history, i) => {
      const {solid, edges} = this.geometryOf(history[0].mesh);
      const node = new THREE.LineSegments(edges, this.ink);
      node.matrixAutoUpdate = false;
      this.group.add(node);
      if (solid.attributes.position.count > 36 ||
          !encloses(boxes[i], whole, flown, histories.length > 4)) {
        const body = new THREE.Mesh(solid, this.materialOf(history[0]));
        body.castShadow = body.receiveShadow = history.length === 1 && !history[0].hull;
        node.add(body);
        this.bounds.union(boxes[i]);
      }
      return {history, node};
    });
    const used = new Set(histories.map(([first]) => first.mesh));
    for (const [mesh, {solid, edges}] of this.geometries) {
      if (used.has(mesh)) continue;
      solid.dispose();
      edges.dispose();
      this.geometries.delete(mesh);
    }
  }

  /** @param {number} t Returns whether the shadows have changed. */
  show(t) {
    const {feltPoints, felt} = this.flight;
    if (this.hasFeltMore(this.flight.end | 0) && feltPoints.length > 0) {
      this.cloud.geometry.dispose();
      this.cloud.geometry = new THREE.BufferGeometry().setAttribute(
          'position', new THREE.Float32BufferAttribute(feltPoints, 3));
    }
    this.cloud.visible = feltPoints.length > 0;
    this.cloud.geometry.setDrawRange(0, latest(felt, t)?.soFar ?? 0);
    let changed = false;
    for (const piece of this.pieces) {
      const index = indexAt(piece.history, t);
      const [now, next] = [piece.history[index], piece.history[index + 1]];
      const slides = now && next?.mesh && next.t - now.t < LONGEST_SLIDE_S;
      if (now === piece.drawn && now && !slides) continue;
      const body = piece.node.children[0];
      changed = changed || (body?.castShadow && now !== piece.drawn);
      if (body && piece.history.length > 1) body.castShadow = false;
      piece.drawn = now;
      piece.node.visible = Boolean(now?.mesh);
      if (!piece.node.visible) continue;
      piece.node.matrix.copy(
          slides ? placement(now, next, (t - now.t) / (next.t - now.t)) : placement(now));
      piece.node.matrixWorldNeedsUpdate = true;
    }
    return changed;
  }
}
