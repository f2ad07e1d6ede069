// Draws runways and taxiways.
/* global THREE, latest, point */
/* exported Airfields */
'use strict';

function makeStrips(strips, material) {
  const corners = strips.flatMap(([start, end, width]) => {
    const [from, to] = [point(start), point(end)];
    const aside = new THREE.Vector3(0, 0, 1).cross(to.clone().sub(from)).setLength(width / 2);
    const [a, b, c, d] = [[from, 1], [from, -1], [to, -1], [to, 1]].map(
        ([at, side]) => at.clone().addScaledVector(aside, side));
    return [a, b, c, a, c, d];
  });
  return new THREE.Mesh(new THREE.BufferGeometry().setFromPoints(corners), material);
}

class Airfields {
  constructor(flight, scene) {
    // The offset keeps it in front of the ground that it lies in.
    const paving = new THREE.MeshBasicMaterial({
      color: '#aab6cc',
      side: THREE.DoubleSide,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -8
    });
    this.histories = [...flight.airfields.values()];
    for (const line of this.histories.flat())
      scene.add(line.mesh = makeStrips(line.strips, paving));
  }

  show(t) {
    for (const history of this.histories) {
      for (const line of history) line.mesh.visible = line === latest(history, t);
    }
  }
}
