// A ship, an obstacle or a missile, through its life.
'use strict';

const POSE_COLUMNS = 17;

/** One sample. Its row has the columns that ship_lines.cc writes. */
class Pose {
  /**
   * @param {number} t
   * @param {number[]} row
   */
  constructor(t, row) {
    this.t = t;
    this.row = row;
  }

  get position() {
    return new THREE.Vector3(this.row[1] / 100, this.row[2] / 100, this.row[3] / 100);
  }
  get orientation() {
    return new THREE.Quaternion(...this.row.slice(4, 8)).normalize();
  }
  get speed() {
    return this.row[8] / 10;
  }
  get health() {
    return this.row[9];
  }
  get mode() {
    const bits = this.row[10];
    return {piloted: Boolean(bits & 1), boost: Boolean(bits & 2), fire: Boolean(bits & 4)};
  }
  get stick() {
    const [throttle, right, up, roll, pitch, yaw] = this.row.slice(11).map((value) => value / 100);
    return {throttle, right, up, roll, pitch, yaw};
  }
  /** An obstacle has its velocity in place of a stick. */
  get drift() {
    return point(this.row.slice(11), 1e4);
  }
}

class Thing {
  /** @param {Line} line */
  constructor(line) {
    this.t = line.t;
    /** @type {number} */
    this.number = line.ship;
    /** @type {number} */
    this.team = line.team;
    /** @type {string} */
    this.id = line.id;
    /** @type {string} */
    this.name = line.name;
    /** @type {{vehicle: string, kind: string, family: string, shape: string, weapons: string[]}} */
    this.type = {
      vehicle: line.vehicle,
      kind: line.kind,
      family: line.family,
      shape: line.shape,
      weapons: line.weapons,
    };
    /** @type {[number, Triple][]} Each one's weapon and place. */
    this.turrets = line.turrets;
    this.size = point(line.size);
    this.hasPieces = false;
    /** @type {Pose[]} */
    this.poses = [];
    /** @type {(Timed & {doing: Doing})[]} */
    this.states = [];
    /** @type {Why[]} */
    this.whys = [];
    /** @type {Timed[]} */
    this.contacts = [];
    /** @type {Map<number, (Timed & {yaw: number, pitch: number})[]>} By weapon. */
    this.aims = new Map();
    /** @type {Line | undefined} */
    this.gone = undefined;
  }

  get isShip() {
    return this.type.kind === 'ship';
  }
  get startsPiloted() {
    return Boolean(this.poses[0]?.mode.piloted);
  }
  get isAircraft() {
    return this.type.family === 'fixed_wing';
  }

  /**
   * @param {number} t
   * @param {number[]} changes
   * @param {number} sampledAt When the sample before was taken. One with no change is left out.
   */
  addPose(t, changes, sampledAt) {
    const last = this.poses.at(-1);
    if (last && last.t < sampledAt && this.type.kind !== 'obstacle')
      this.poses.push(new Pose(sampledAt, last.row));
    const row = last ? last.row.slice() : Array(POSE_COLUMNS).fill(0);
    for (let i = 1; i < changes.length; ++i) row[i] += changes[i];
    this.poses.push(new Pose(t, row));
    return this.poses[this.poses.length - 1];
  }

  /** @param {Line} changes */
  addWhy(changes) {
    const why = /** @type {Record<string, any>} */ ({...this.whys.at(-1), ...changes});
    for (const key in changes) {
      if (changes[key] === null) delete why[key];
    }
    this.whys.push(/** @type {Why} */ (why));
  }

  /** @param {number} t */
  forgetBefore(t) {
    for (const items of [this.poses, this.states, this.whys, this.contacts, ...this.aims.values()])
      dropBefore(items, t);
  }

  /** @param {number} t */
  isThere(t) {
    return t >= this.t && this.poses.length > 0 && !(this.gone && t >= this.gone.t);
  }

  /** @param {number} t Between samples, or where it first or last was. */
  between(t) {
    const index = Math.max(indexAt(this.poses, t), 0);
    const from = this.poses[index];
    const to = this.type.kind !== 'obstacle' && this.poses[index + 1] || from;
    return {from, to, share: to.t > from.t ? clamp((t - from.t) / (to.t - from.t), 0, 1) : 0};
  }

  /** @param {number} t */
  sampleAt(t) {
    return this.between(t).from;
  }

  /** @param {number} t */
  positionAt(t) {
    const {from, to, share} = this.between(t);
    return this.type.kind === 'obstacle' ? from.position.addScaledVector(from.drift, t - from.t) :
                                           from.position.lerp(to.position, share);
  }

  /** @param {number} t */
  orientationAt(t) {
    const {from, to, share} = this.between(t);
    return from.orientation.slerp(to.orientation, share);
  }

  /** @type {(from: number, to: number) => Vector[]} */
  trail(from, to) {
    const samples = this.poses.slice(indexAt(this.poses, from) + 1, indexAt(this.poses, to) + 1);
    const stride = Math.ceil(samples.length / 64);
    return [
      ...samples.filter((_, i) => i % stride === 0).map((pose) => pose.position),
      this.positionAt(to)
    ];
  }

  /** @param {number} t Undefined when its reasons at that time are not known. */
  whyAt(t) {
    const why = latest(this.whys, t);
    return why?.known && this.isThere(t) && this.sampleAt(t).mode.piloted ? why : undefined;
  }
}
