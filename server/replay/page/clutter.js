// Draws what moves but is no ship: obstacles and missiles.
/* global THREE, teamColour */
/* exported Clutter */
'use strict';

const SMOKE_S = 2.5;

class Clutter {
  constructor(flight, scene) {
    const things = [...flight.things.values()];
    const shapes = {
      box: new THREE.BoxBufferGeometry(),
      disc: new THREE.CylinderBufferGeometry(0.5, 0.5, 1, 24).rotateX(Math.PI / 2),
      sphere: new THREE.IcosahedronBufferGeometry(0.5, 2),
    };
    const stone = new THREE.MeshPhongMaterial({color: '#5d6678', shininess: 0, flatShading: true});
    this.missiles = things.filter((thing) => thing.kind === 'missile');
    this.obstacles = things.filter((thing) => thing.kind === 'obstacle').map((thing) => {
      const mesh = new THREE.Mesh(shapes[thing.shape], stone);
      mesh.scale.copy(thing.size);
      scene.add(mesh);
      return {thing, mesh};
    });
  }

  show(t, ribbons) {
    for (const {thing, mesh} of this.obstacles) {
      mesh.visible = thing.isThere(t) && thing.poses.length > 0;
      if (!mesh.visible) continue;
      const {position, orientation} = thing.poseAt(t);
      mesh.position.copy(position);
      mesh.quaternion.copy(orientation);
    }
    for (const missile of this.missiles) {
      if (t < missile.t || (missile.gone && t > missile.gone.t + SMOKE_S)) continue;
      ribbons.line(missile.trail(t - SMOKE_S, t), '#e8edf5', [3, 1.5], [0, 0.7]);
      if (!missile.isThere(t)) continue;
      const {position} = missile.poseAt(t);
      ribbons.ring(position, 3 * ribbons.metresPerPixel(position), teamColour(missile.team), 4);
    }
  }
}
