// Draws the ships, the obstacles and the missiles. Far ships in a crowd are dots.
'use strict';

const TRAIL_S = 6;
const SMOKE_S = 2.5;
const BLAST_S = 1.2;
const LEAST_SHIP_PIXELS = 16;
const MAX_MODELS = 250;
const MAX_TRAILS = 32;

/** @type {(ribbons: Ribbons, at: Vector, radius: number, sinceS: number) => void} */
const showBlast = (ribbons, at, radius, sinceS) => {
  if (sinceS < 0 || sinceS >= BLAST_S) return;
  const reach = Math.max(radius, 14 * ribbons.metresPerPixel(at)) * Math.sqrt(sinceS / BLAST_S);
  ribbons.ring(at, reach, '#ff8a3d', 6, 1 - sinceS / BLAST_S);
  ribbons.ring(at, 0.55 * reach, '#fff1c9', 6, 1 - sinceS / BLAST_S);
};

class Fleet {
  /**
   * @param {Flight} flight
   * @param {Three} scene
   * @param {Stone} stone
   */
  constructor(flight, scene, stone) {
    this.flight = flight;
    this.scene = scene;
    this.shapeOf = makeShapes();
    this.rock = stone.make('#5d6678', false);
    /** @type {Map<number, Three[]>} A team's paint, and its ghost behind walls. */
    this.paints = new Map();
    /** @type {Three[]} */
    this.models = [];
    /** @type {{thing: Thing, at: Vector, away: number}[]} The nearest first. */
    this.seen = [];
    this.dots = new THREE.Points(
        undefined,
        new THREE.PointsMaterial(
            {size: 4, sizeAttenuation: false, vertexColors: THREE.VertexColors}));
    this.dots.frustumCulled = false;
    scene.add(this.dots);
  }

  /** @param {number} team */
  paintOf(team) {
    const color = teamColour(team);
    const side = THREE.DoubleSide;
    const paint = this.paints.get(team) ?? [
      new THREE.MeshPhongMaterial(
          {color, emissive: color, emissiveIntensity: 0.35, flatShading: true, side}),
      new THREE.MeshBasicMaterial({
        color,
        transparent: true,
        opacity: 0.2,
        depthWrite: false,
        depthFunc: THREE.GreaterDepth,
        side
      }),
    ];
    this.paints.set(team, paint);
    return paint;
  }

  /** @type {(index: number, thing: Thing, at: Vector, t: number, ribbons: Ribbons) => void} */
  showModel(index, thing, at, t, ribbons) {
    if (index === this.models.length) {
      this.models.push(new THREE.Mesh().add(new THREE.Mesh()));
      this.scene.add(this.models[index]);
    }
    const model = this.models[index];
    const [ghost] = model.children;
    model.geometry = ghost.geometry = this.shapeOf(thing);
    [model.material, ghost.material] = this.paintOf(thing.team);
    if (!thing.isShip) model.material = this.rock;
    ghost.visible = thing.isShip;
    model.position.copy(at);
    model.quaternion.copy(thing.orientationAt(t));
    const least = thing.isShip ? LEAST_SHIP_PIXELS * ribbons.metresPerPixel(at) : 0;
    model.scale.copy(thing.size).multiplyScalar(Math.max(1, least / thing.size.length()));
  }

  /** @type {(ship: Thing, at: Vector, t: number, ribbons: Ribbons) => void} */
  showTurrets(ship, at, t, ribbons) {
    for (const [weapon, place] of ship.turrets) {
      const {yaw, pitch} = latest(ship.aims.get(weapon) ?? [], t) ?? {yaw: 0, pitch: 0};
      const turn = ship.orientationAt(t);
      const foot = point(place).applyQuaternion(turn).add(at);
      const line = new THREE.Vector3(1, 0, 0)
                       .applyAxisAngle(new THREE.Vector3(0, -1, 0), THREE.Math.degToRad(pitch))
                       .applyAxisAngle(new THREE.Vector3(0, 0, -1), THREE.Math.degToRad(yaw));
      const length = Math.max(Math.min(ship.size.x / 2, 14), 12 * ribbons.metresPerPixel(foot));
      ribbons.line(
          [foot, line.applyQuaternion(turn).setLength(length).add(foot)], '#f4f7fc', [4, 2]);
    }
  }

  /** @type {(missile: Thing, t: number, ribbons: Ribbons) => void} */
  showMissile(missile, t, ribbons) {
    ribbons.line(missile.trail(t - SMOKE_S, t), '#e8edf5', [3, 1.5], [0, 0.7]);
    if (missile.isThere(t)) ribbons.mark(missile.positionAt(t), 3, teamColour(missile.team), 4);
  }

  /** @type {(state: State, ribbons: Ribbons, labels: Labels) => void} */
  show({t, selected, camera}, ribbons, labels) {
    this.seen = [];
    for (const thing of this.flight.things.values()) {
      const sinceS = thing.gone ? t - thing.gone.t : -1;
      if (t < thing.t || sinceS > SMOKE_S || thing.poses.length === 0) continue;
      if (thing.type.kind === 'missile') {
        this.showMissile(thing, t, ribbons);
        continue;
      }
      const at = thing.positionAt(t);
      if (thing.gone?.destroyed) showBlast(ribbons, at, 2.4 * thing.size.x, sinceS);
      const away = thing === selected ? 0 : at.distanceTo(ribbons.camera.position);
      if (sinceS < 0) this.seen.push({thing, at, away});
    }
    this.seen.sort((a, b) => a.away - b.away);
    const target = selected?.whyAt(t)?.target;
    let [models, ships] = [0, 0];
    /** @type {number[][]} */
    const [places, tints] = [[], []];
    for (const {thing, at} of this.seen) {
      const colour = teamColour(thing.team);
      if (thing.isShip && ++ships > MAX_MODELS) {
        places.push(at.x, at.y, at.z);
        tints.push(...this.paintOf(thing.team)[0].color.toArray());
        continue;
      }
      if (!thing.hasPieces) this.showModel(models++, thing, at, t, ribbons);
      if (!thing.isShip) continue;
      this.showTurrets(thing, at, t, ribbons);
      if (thing === selected && camera === 'pilot') continue;
      if (ships <= MAX_TRAILS)
        ribbons.line(
            thing.trail(t - TRAIL_S, t), colour, [1, thing === selected ? 4.5 : 3], [0, 0.85]);
      const rank = thing === selected ? 0 : thing.number === target ? 1 : 2;
      labels.offer({text: thing.name, at, colour, rank, ship: thing});
    }
    this.models.forEach((model, i) => model.visible = i < models);
    this.dots.visible = places.length > 0;
    this.dots.geometry.dispose();
    this.dots.geometry = new THREE.BufferGeometry()
                             .setAttribute('position', new THREE.Float32BufferAttribute(places, 3))
                             .setAttribute('color', new THREE.Float32BufferAttribute(tints, 3));
  }
}
