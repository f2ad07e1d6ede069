// The 3D picture and its cameras.
/* global THREE, Airfields, Clutter, Level, Fleet, Ribbons, point, byId */
/* exported View */
'use strict';

const SKY = '#0b111c';

class View {
  /** Throws where there is no WebGL. */
  constructor(flight, select, redraw) {
    THREE.Object3D.DefaultUp.set(0, 0, 1);
    this.canvas = byId('scene');
    this.renderer = new THREE.WebGLRenderer({canvas: this.canvas, antialias: true});
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.type = THREE.PCFSoftShadowMap;
    this.renderer.shadowMap.autoUpdate = false;
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(SKY);
    this.scene.fog = new THREE.Fog(SKY);
    this.camera = new THREE.PerspectiveCamera(50);

    this.flown = new THREE.Box3();
    for (const ship of flight.ships.values()) {
      for (const pose of ship.poses) this.flown.expandByPoint(point(pose.at));
    }
    if (this.flown.isEmpty()) this.flown.expandByPoint(new THREE.Vector3());
    this.level = new Level(flight, this.scene, this.flown);
    this.airfields = new Airfields(flight, this.scene);
    this.fleet = new Fleet(flight, this.scene, byId('labels'), select);
    this.clutter = new Clutter(flight, this.scene);
    this.ribbons = new Ribbons(this.scene, this.camera);
    this.reach = Math.max(this.level.bounds.getSize(new THREE.Vector3()).length(), 100);
    this.addLights();
    if (this.level.pieces.length + flight.feltCount === 0) this.addGrid();

    this.controls = new THREE.OrbitControls(this.camera, this.canvas);
    this.controls.enableKeys = false;
    this.controls.addEventListener('change', redraw);
    this.canvas.addEventListener('dblclick', (event) => this.pick(event, select));
  }

  addLights() {
    const sun = new THREE.DirectionalLight('#ffe9d0', 0.75);
    this.level.bounds.getCenter(sun.target.position);
    sun.position.set(-0.45, 0.3, 0.8).setLength(this.reach).add(sun.target.position);
    sun.castShadow = true;
    sun.shadow.mapSize.set(4096, 4096);
    sun.shadow.bias = -0.0012;
    const half = this.reach / 2;
    Object.assign(
        sun.shadow.camera,
        {left: -half, right: half, bottom: -half, top: half, near: half, far: 3 * half});
    this.scene.add(sun, sun.target, new THREE.HemisphereLight('#a9c4ff', '#39435c', 0.75));
  }

  /** Open space has nothing else to judge motion by. */
  addGrid() {
    const grid =
        new THREE.GridHelper(2 * this.reach, 30, '#24324a', '#1a2538').rotateX(Math.PI / 2);
    this.flown.getCenter(grid.position).setZ(this.flown.min.z - 0.02 * this.reach);
    this.scene.add(grid);
  }

  pick(event, select) {
    const pointer = new THREE.Vector2(
        2 * event.offsetX / this.canvas.clientWidth - 1,
        1 - 2 * event.offsetY / this.canvas.clientHeight);
    const apart = ({mesh}) => pointer.distanceTo(mesh.position.clone().project(this.camera));
    const [nearest] =
        this.fleet.models.filter(({mesh}) => mesh.visible).sort((a, b) => apart(a) - apart(b));
    if (nearest && apart(nearest) < 0.1) select(nearest.ship);
  }

  moveCamera({t, selected, camera: wanted}) {
    const mode = selected ? wanted : 'overview';
    const {camera, controls} = this;
    const entered = mode !== this.mode;
    this.mode = mode;
    controls.enabled = mode !== 'chase';
    if (mode === 'overview') {
      if (entered) {
        this.flown.getCenter(controls.target);
        const distance = 0.85 * Math.max(this.flown.getSize(new THREE.Vector3()).length(), 100);
        camera.position.set(-0.25, -0.55, 0.9).setLength(distance).add(controls.target);
      }
    } else {
      const {position} = selected.poseAt(t);
      const size = selected.size.length();
      // The nose's direction over the last moment, so that the camera swings gently.
      const nose = new THREE.Vector3();
      for (let ago = 0; ago < 0.8; ago += 0.1)
        nose.add(new THREE.Vector3(1, 0, 0).applyQuaternion(selected.poseAt(t - ago).orientation));
      nose.setZ(0.3 * nose.z).normalize();
      if (mode === 'chase') {
        camera.position.copy(position).addScaledVector(nose, -2.4 * size).z += 0.9 * size;
        position.addScaledVector(nose, 2 * size);
      } else if (entered) {
        camera.position.copy(position).addScaledVector(nose, -9 * size).z += 13 * size;
      } else {
        camera.position.add(position).sub(controls.target);
      }
      controls.target.copy(position);
    }
    camera.lookAt(controls.target);
  }

  show(state) {
    const {camera, canvas, renderer} = this;
    const size = `${canvas.clientWidth} ${canvas.clientHeight} ${devicePixelRatio}`;
    if (size !== this.size) {
      this.size = size;
      renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    }
    this.moveCamera(state);
    const distance = camera.position.distanceTo(this.controls.target);
    Object.assign(camera, {
      aspect: canvas.clientWidth / canvas.clientHeight,
      near: distance / 20,
      far: 3 * distance + 2 * this.reach
    });
    Object.assign(this.scene.fog, {near: distance, far: 2 * distance + this.reach});
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    if (this.level.show(state.t)) renderer.shadowMap.needsUpdate = true;
    this.airfields.show(state.t);
    this.ribbons.begin(canvas.clientHeight);
    this.fleet.show(state.t, state.selected, this.ribbons, camera);
    this.clutter.show(state.t, this.ribbons);
    this.ribbons.end();
    renderer.render(this.scene, camera);
  }
}
