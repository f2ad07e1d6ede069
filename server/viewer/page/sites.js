// Draws runways, taxiways and zones.
'use strict';

/** @type {Record<string, string>} */
const ZONE_COLOURS = {
  keep_in: '#63e6be',
  keep_out: '#ff6b5e',
  cloud: '#dde6f3',
  searchlight: '#fff1c9',
  gravity: '#c792ff',
};

/** @param {[Triple, Triple, number][]} strips */
function makeStrips(strips) {
  const corners = strips.flatMap(([start, end, width]) => {
    const [from, to] = [point(start), point(end)];
    const aside = new THREE.Vector3(0, 0, 1).cross(to.clone().sub(from)).setLength(width / 2);
    const [a, b] = [1, -1].map((side) => from.clone().addScaledVector(aside, side));
    const [d, c] = [1, -1].map((side) => to.clone().addScaledVector(aside, side));
    return [a, b, c, a, c, d];
  });
  // The offset keeps it in front of the ground that it lies in.
  return new THREE.Mesh(
      new THREE.BufferGeometry().setFromPoints(corners), new THREE.MeshBasicMaterial({
        color: '#77808f',
        side: THREE.DoubleSide,
        polygonOffset: true,
        polygonOffsetFactor: -2,
        polygonOffsetUnits: -8,
      }));
}

/** @param {Line} zone */
function makeZone({kind, shape, at, turn, half, angle, team}) {
  const {x, y, z} = point(half);
  const geometry = shape === 'box_size' ? new THREE.BoxBufferGeometry(2 * x, 2 * y, 2 * z) :
      shape === 'cone' ? new THREE.ConeBufferGeometry(x * Math.sin(angle), x * Math.cos(angle), 16)
                             .rotateZ(Math.PI / 2)
                             .translate(x * Math.cos(angle) / 2, 0, 0) :
                         new THREE.SphereBufferGeometry(x, 16, 10).rotateX(Math.PI / 2);
  const look = {
    color: ZONE_COLOURS[kind] ?? teamColour(team),
    transparent: true,
    depthWrite: false
  };
  const mesh = new THREE.Mesh(
      geometry, new THREE.MeshBasicMaterial({...look, opacity: kind === 'cloud' ? 0.25 : 0.06}));
  mesh.add(new THREE.LineSegments(
      new THREE.EdgesGeometry(geometry), new THREE.LineBasicMaterial({...look, opacity: 0.35})));
  mesh.position.copy(point(at));
  mesh.quaternion.fromArray(turn);
  return mesh;
}

class Sites {
  /**
   * @param {Flight} flight
   * @param {Three} scene
   */
  constructor(flight, scene) {
    this.flight = flight;
    this.scene = scene;
    /** @type {Map<Line, Three>} */
    this.shown = new Map();
  }

  /** @type {(t: number, labels: Labels) => void} */
  show(t, labels) {
    const present = new Set([...this.flight.sites.values()].map((history) => latest(history, t)));
    for (const [line, mesh] of this.shown) {
      if (present.has(line)) continue;
      this.scene.remove(mesh);
      mesh.traverse((/** @type {Three} */ node) => node.geometry.dispose());
      this.shown.delete(line);
    }
    for (const line of present) {
      if (!line?.zone && !line?.strips?.length) continue;
      if (!this.shown.has(line)) {
        this.shown.set(line, line.zone ? makeZone(line.zone) : makeStrips(line.strips));
        this.scene.add(this.shown.get(line));
      }
      const text = line.zone ? `${line.name} (${spaced(line.zone.kind)})` : line.name;
      labels.offer(
          {text, at: point(line.zone?.at ?? line.strips[0][0]), colour: '#8d9db8', rank: 3});
    }
  }
}
