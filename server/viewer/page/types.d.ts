// For the type checker alone. Debian's three.js has no declarations, so its vectors are declared
// here, and its other classes are left untyped.

declare class Vector {
  constructor(x?: number, y?: number, z?: number);
  x: number;
  y: number;
  z: number;
  add(other: Vector): Vector;
  addScaledVector(other: Vector, factor: number): Vector;
  angleTo(other: Vector): number;
  applyAxisAngle(axis: Vector, angle: number): Vector;
  applyMatrix4(matrix: Three): Vector;
  applyQuaternion(turn: Three): Vector;
  clone(): Vector;
  copy(other: Vector): Vector;
  cross(other: Vector): Vector;
  distanceTo(other: Vector): number;
  divideScalar(divisor: number): Vector;
  length(): number;
  lerp(other: Vector, share: number): Vector;
  multiplyScalar(factor: number): Vector;
  normalize(): Vector;
  project(camera: Three): Vector;
  set(x: number, y: number, z: number): Vector;
  setLength(length: number): Vector;
  setZ(z: number): Vector;
  sub(other: Vector): Vector;
  toArray(): number[];
}
type Three = any;
declare const THREE: { Vector3: typeof Vector; [name: string]: Three };
declare const DecompressionStream: new (format: string) => TransformStream;

type Child = Node | string;
type Timed = { t: number };
// A line as the server wrote it. server/viewer/ says what each kind has.
type Line = Timed & { is: string; [key: string]: any };
type Triple = number[];

interface Doing {
  state: string;
  reason: string;
  maneuver: string;
  maneuverReason: string;
}

// A name, whether it was chosen, its cost and the terms of that in hundredths, and its velocity.
type Weighed = [string, number, number, [string, number][], Triple | 0];

// Velocities are in tenths, and ships are numbers.
interface Why extends Timed {
  known?: boolean;
  inferred?: boolean;
  target: number;
  targetReason: string;
  holdFire: string;
  response: string;
  role: string;
  leader?: number;
  wanted?: Triple;
  chosen?: Triple;
  turnBlocked?: boolean;
  normal?: Triple;
  arcs?: [Triple, number, number][];
  dangers?: [number, Triple, number, number, number][];
  route?: Triple[];
  avoidance?: Weighed[];
  foresight?: Weighed[];
  weapons?: [number, string, number][];
  terms?: string[];
  targets?: [number, number, number[]][];
  ruledOut?: [number, string][];
  learnt?: [string, string, string][];
  height?: number;
  airspeed?: number;
  load?: number[];
  speeds?: number[];
  systems?: [string, number][];
}

interface LogEntry extends Timed {
  kind: string;
  ship: number;
  text: string;
}

interface Round extends Timed {
  team: number;
  from: Triple;
  velocity: Triple;
  ended: number;
  hit: boolean;
}

interface State {
  t: number;
  selected: Thing | undefined;
  camera: string;
  tab: string;
  playing: boolean;
  // In a live world: whether the time keeps up with that.
  following: boolean;
}

interface ListedWorld {
  number: number;
  peer: string;
  pilots: number;
}

// What `sortie-arena play` answers.
interface Standing {
  phase: string;
  battle: number;
  text: string;
  ship: string;
  target: string;
  aircraft: boolean;
  wingmen: number;
  throttle: number;
  roundMps: number;
  roundsInherit: boolean;
  isDown: boolean;
  isPaused: boolean;
  hasDebrief: boolean;
}
