// Each family's shape, which fills a box of size 1 with its nose along X.
'use strict';

/** @param {Triple[][]} faces Those of the left half, each a convex polygon. */
function mirrored(faces) {
  const corners =
      faces.flatMap((face) => face.slice(2).flatMap((corner, i) => [face[0], face[i + 1], corner]));
  const both = [1, -1].flatMap((side) => corners.flatMap(([x, y, z]) => [x, side * y, z]));
  return new THREE.BufferGeometry().setAttribute(
      'position', new THREE.Float32BufferAttribute(both, 3));
}

/** @type {(rim: Triple[], ...peaks: Triple[]) => Triple[][]} From an open rim to each peak. */
const tent = (rim, ...peaks) =>
    peaks.flatMap((peak) => rim.slice(1).map((corner, i) => [rim[i], corner, peak]));

/** @type {(back: number, front: number, side: number, low: number, high: number) => Triple[][]} */
const block = (back, front, side, low, high) => [
    [[back, side, low], [front, side, low], [front, side, high], [back, side, high]],
    ...[low, high].map((z) => [[back, 0, z], [front, 0, z], [front, side, z], [back, side, z]]),
    ...[back, front].map((x) => [[x, 0, low], [x, side, low], [x, side, high], [x, 0, high]]),
];

function makeShapes() {
  /** @type {Record<string, Three>} */
  const shapes = {
    thrusters: mirrored(tent(
        [[0.5, 0, 0], [-0.05, 0.15, 0], [-0.5, 0.5, 0], [-0.32, 0, 0]], [-0.2, 0, 0.5],
        [-0.2, 0, -0.5])),
    planar: mirrored(tent(
        [[0.5, 0, 0], [0.2, 0.42, 0], [-0.25, 0.5, 0], [-0.5, 0.3, 0], [-0.3, 0, 0]], [0, 0, 0.5],
        [0, 0, -0.5])),
    fixed_wing: mirrored([
      ...tent(
          [[0.5, 0, 0], [0.25, 0.06, 0], [-0.1, 0.05, 0], [-0.5, 0, 0.05]], [0.15, 0, 0.3],
          [0.15, 0, -0.25]),
      [[0.27, 0, -0.05], [0.12, 0.5, 0.05], [0.02, 0.5, 0.05], [-0.02, 0, -0.05]],
      [[-0.34, 0, 0.05], [-0.44, 0.19, 0.05], [-0.5, 0.19, 0.05], [-0.5, 0, 0.05]],
      [[-0.3, 0, 0.05], [-0.44, 0, 0.5], [-0.5, 0, 0.5], [-0.5, 0, 0.05]],
    ]),
    rotorcraft: mirrored([
      ...tent(
          [[0.3, 0, -0.15], [0.1, 0.12, -0.15], [-0.12, 0.04, 0], [-0.5, 0, 0.1]], [0.05, 0, 0.5],
          [0.05, 0, -0.5]),
      ...[-1, 1].map((end) => [[0, 0, 0.5], [0.4 * end, 0.35, 0.5], [0.33 * end, 0.42, 0.5]]),
    ]),
    surface: mirrored([...block(-0.5, 0.5, 0.5, -0.5, 0.1), ...block(-0.05, 0.35, 0.35, 0.1, 0.5)]),
    box: new THREE.BoxBufferGeometry(),
    disc: new THREE.CylinderBufferGeometry(0.5, 0.5, 1, 24).rotateX(Math.PI / 2),
    sphere: new THREE.IcosahedronBufferGeometry(0.5, 2),
  };
  return (/** @type {Thing} */ {type}) => shapes[type.family] ?? shapes[type.shape];
}
