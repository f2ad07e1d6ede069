// The 3D picture and its cameras.
'use strict';

const SPACE = '#0b111c';
const SKY = '#33496e';
const MAX_SHADOWED_M = 5000;
const REBUILD_EVERY_MS = 1000;

class View {
  /**
   * Throws where there is no WebGL.
   * @param {(ship: Thing) => void} select
   * @param {() => void} redraw
   */
  constructor(select, redraw) {
    THREE.Object3D.DefaultUp.set(0, 0, 1);
    this.canvas = byId('scene');
    this.renderer = new THREE.WebGLRenderer({canvas: this.canvas, antialias: true});
    Object.assign(
        this.renderer.shadowMap, {enabled: true, type: THREE.PCFSoftShadowMap, autoUpdate: false});
    this.camera = new THREE.PerspectiveCamera(50);
    this.controls = new THREE.OrbitControls(this.camera, this.canvas);
    this.controls.enableKeys = false;
    this.controls.addEventListener('change', redraw);
    this.canvas.addEventListener('dblclick', (event) => this.pick(event, select));
    this.labels = new Labels(select);
    this.redraw = redraw;
    this.hasResized = watcher();
    this.hasNewMode = watcher();
    this.hasNewLevel = watcher();
    this.builtAt = -Infinity;
    this.reach = 100;
    this.stone = new Stone();
    this.sun = new THREE.DirectionalLight('#ffe9d0', 0.75);
    this.sun.shadow.mapSize.set(4096, 4096);
    this.sun.shadow.bias = -0.0012;
    this.grid = new THREE.GridHelper(2, 30, '#24324a', '#1a2538').rotateX(Math.PI / 2);
    this.stage = this.stageFor(new Flight());
  }

  /** @param {Flight} flight */
  stageFor(flight) {
    const scene = new THREE.Scene();
    scene.background = new THREE.Color();
    scene.fog = new THREE.Fog();
    scene.add(
        this.sun, this.sun.target, this.grid,
        new THREE.HemisphereLight('#a9c4ff', '#39435c', 0.75));
    this.builtAt = -Infinity;
    return {
      flight,
      scene,
      level: new Level(flight, scene, this.stone),
      sites: new Sites(flight, scene),
      fleet: new Fleet(flight, scene, this.stone),
      ribbons: new Ribbons(scene, this.camera),
    };
  }

  get flown() {
    const {flown} = this.stage.flight;
    return flown.isEmpty() ? new THREE.Box3().expandByPoint(new THREE.Vector3()) : flown;
  }

  build() {
    const {flight, level, scene} = this.stage;
    const {flown, sun, grid} = this;
    level.build(flown);
    const across = (/** @type {Three} */ box) => box.getSize(new THREE.Vector3()).length();
    this.reach = clamp(across(level.bounds), 100, Math.max(4 * across(flown), 30000));
    const isCountry = flight.hasAircraft && level.pieces.length > 0;
    scene.fog.color = scene.background.set(isCountry ? SKY : SPACE);
    const {min, max} = level.bounds;
    this.stone.settings.value.set(
        min.z, Math.max(max.z, min.z + (isCountry ? 2000 : 0)), 0, isCountry ? 1 : 0);
    level.bounds.getCenter(sun.target.position);
    sun.position.set(-0.45, 0.3, 0.8).setLength(this.reach).add(sun.target.position);
    sun.castShadow = this.reach < MAX_SHADOWED_M;
    const half = this.reach / 2;
    Object.assign(
        sun.shadow.camera,
        {left: -half, right: half, bottom: -half, top: half, near: half, far: 3 * half});
    sun.shadow.camera.updateProjectionMatrix();
    // Open space has nothing else to judge motion by.
    grid.visible = flight.felt.length === 0 && level.pieces.every(({history}) => history[0].hull);
    grid.scale.setScalar(this.reach);
    flown.getCenter(grid.position).setZ(flown.min.z - 0.02 * this.reach);
  }

  /** @type {(event: MouseEvent, select: (ship: Thing) => void) => void} */
  pick(event, select) {
    const pointer = new THREE.Vector2(
        2 * event.offsetX / this.canvas.clientWidth - 1,
        1 - 2 * event.offsetY / this.canvas.clientHeight);
    const apart = (/** @type {Vector} */ at) => pointer.distanceTo(at.clone().project(this.camera));
    const [nearest] = this.stage.fleet.seen.filter(({thing}) => thing.isShip)
                          .sort((a, b) => apart(a.at) - apart(b.at));
    if (nearest && apart(nearest.at) < 0.1) select(nearest.thing);
  }

  /** @param {State} state */
  moveCamera({t, selected, camera: wanted}) {
    const mode = selected?.poses.length ? wanted : 'overview';
    const {camera, controls, flown} = this;
    const entered = this.hasNewMode(mode, this.stage, this.stage.flight.flown.isEmpty());
    controls.enabled = mode === 'overview' || mode === 'orbit';
    camera.up.set(0, 0, 1);
    camera.fov = mode === 'pilot' ? 65 : 50;
    this.stone.settings.value.z = 0;
    if (mode === 'overview' || !selected) {
      if (!entered) return;
      flown.getCenter(controls.target);
      const distance = 0.85 * Math.max(flown.getSize(new THREE.Vector3()).length(), 100) /
          Math.min(camera.aspect, 1);
      camera.position.set(-0.25, -0.55, 0.9).setLength(distance).add(controls.target);
      return;
    }
    const position = selected.positionAt(t);
    const size = selected.size.length();
    // An axis over the last moment, so that the camera swings gently.
    const axis = (/** @type {Triple} */ along, /** @type {number} */ overS) => {
      const sum = new THREE.Vector3();
      for (let i = 0; i < 8; ++i)
        sum.add(point(along, 1).applyQuaternion(selected.orientationAt(t - overS * i / 8)));
      return sum.normalize();
    };
    const nose = axis([1, 0, 0], mode === 'pilot' ? 0.12 : 0.8);
    if (mode === 'pilot') {
      camera.up.copy(axis([0, 0, 1], 0.3));
    } else {
      nose.setZ(0.3 * nose.z).normalize();
    }
    if (mode !== 'orbit') {
      camera.position.copy(position).addScaledVector(nose, -2.4 * size);
      camera.position.addScaledVector(camera.up, (mode === 'pilot' ? 0.6 : 0.9) * size);
      position.addScaledVector(nose, (mode === 'pilot' ? 12 : 2) * size);
    } else if (entered) {
      camera.position.copy(position).addScaledVector(nose, -9 * size).z += 13 * size;
    } else {
      camera.position.add(position).sub(controls.target);
    }
    controls.target.copy(position);
    this.stone.settings.value.z = (mode === 'orbit' ? 1.2 : 3) * size;
  }

  /** @type {(flight: Flight, state: State, overlay?: (ribbons: Ribbons) => void) => void} */
  show(flight, state, overlay) {
    const {camera, renderer, labels} = this;
    const {clientWidth: width, clientHeight: height} = this.canvas;
    if (flight !== this.stage.flight) {
      this.stage.scene.traverse((/** @type {Three} */ node) => node.geometry?.dispose());
      this.stage = this.stageFor(flight);
    }
    const {scene, level, sites, fleet, ribbons} = this.stage;
    if (performance.now() > this.builtAt + REBUILD_EVERY_MS &&
        this.hasNewLevel(flight, flight.levelEdition, flight.hasAircraft, flight.flown.isEmpty())) {
      this.builtAt = performance.now();
      this.build();
      setTimeout(this.redraw, REBUILD_EVERY_MS + 1);
    }
    if (this.hasResized(width, height, devicePixelRatio)) {
      renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      renderer.setSize(width, height, false);
      camera.aspect = width / height;
    }
    this.moveCamera(state);
    camera.lookAt(this.controls.target);
    const distance = camera.position.distanceTo(this.controls.target);
    camera.near = distance / (state.camera === 'pilot' ? 60 : 20);
    camera.far = 3 * distance + 2 * this.reach;
    Object.assign(scene.fog, {near: distance, far: 2 * distance + this.reach});
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    const {t, selected} = state;
    if (selected?.poses.length)
      this.stone.focus.value = selected.positionAt(t).applyMatrix4(camera.matrixWorldInverse);

    if (level.show(t)) renderer.shadowMap.needsUpdate = true;
    sites.show(t, labels);
    ribbons.begin(height);
    fleet.show(state, ribbons, labels);
    showRounds(flight, t, ribbons);
    showStores(flight, t, ribbons);
    if (selected) showThoughts(flight, selected, t, ribbons);
    overlay?.(ribbons);
    ribbons.end();
    labels.show(camera, width, height);
    renderer.render(scene, camera);
  }
}
