// Reads the lines that debrief.cc wrote, and answers what was where at a time.
/* global THREE */
/* exported Flight, latest, point */
'use strict';

/** The index of the last item at or before time t, or -1. */
function indexAt(items, t) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].t <= t) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}

function latest(items, t) {
  return items[indexAt(items, t)];
}

function point(centimetres) {
  return new THREE.Vector3(...centimetres).divideScalar(100);
}

class Ship {
  constructor(line) {
    Object.assign(this, line, {poses: [], states: [], whys: [], contacts: [], gone: null});
    this.size = point(line.size);
  }

  isThere(t) {
    return t >= this.t && !(this.gone && t >= this.gone.t);
  }

  /** Between samples, or where it first or last was. */
  poseAt(t) {
    const index = Math.max(indexAt(this.poses, t), 0);
    const from = this.poses[index];
    const to = !from.drift && this.poses[index + 1] || from;
    const share = to.t > from.t ? THREE.Math.clamp((t - from.t) / (to.t - from.t), 0, 1) : 0;
    const turn = (pose) => new THREE.Quaternion(...pose.turn).normalize();
    return {
      sample: from,
      position: from.drift ? point(from.at).addScaledVector(point(from.drift), (t - from.t) / 100) :
                             point(from.at).lerp(point(to.at), share),
      orientation: turn(from).slerp(turn(to), share),
    };
  }

  trail(from, to) {
    const samples = this.poses.slice(indexAt(this.poses, from) + 1, indexAt(this.poses, to) + 1);
    return [...samples.map((pose) => point(pose.at)), this.poseAt(to).position];
  }

  /** Undefined when its reasons at that time are not known. */
  whyAt(t) {
    const why = latest(this.whys, t);
    return why && this.isThere(t) && why.t >= this.poseAt(t).sample.t ? why : undefined;
  }
}

class Flight {
  constructor() {
    this.things = new Map();  // Ships, obstacles and missiles.
    this.ships = new Map();
    this.meshes = new Map();
    this.pieces = new Map();
    this.airfields = new Map();
    this.rounds = [];
    this.felt = [];
    this.feltCount = 0;
    this.start = Infinity;
  }

  static async load(nodes) {
    const flight = new Flight();
    for (const node of nodes) {
      const packed = Uint8Array.from(atob(node.textContent), (c) => c.charCodeAt(0));
      const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
      for (const text of (await new Response(stream).text()).split('\n')) {
        if (text) flight.add(JSON.parse(text));
      }
    }
    return flight;
  }

  add(line) {
    const append = (map, key) => (map.get(key) || map.set(key, []).get(key)).push(line);
    const ship = this.things.get(line.ship);
    line.t /= 1000;
    this.start = Math.min(this.start, line.t);
    switch (line.is) {
      case 'ship':
        this.things.set(line.ship, new Ship(line));
        return line.kind === 'ship' && this.ships.set(line.ship, this.things.get(line.ship));
      case 'mesh':
        return append(this.meshes, line.mesh);
      case 'piece':
        return append(this.pieces, line.name);
      case 'airfield':
        return append(this.airfields, line.name);
      case 'felt':
        this.feltCount += line.points.length;
        return this.felt.push(Object.assign(line, {soFar: this.feltCount}));
      case 'round':
        return this.rounds.push(line);
      case 'end':
        return Object.assign(
            this, {end: line.t, title: line.title, notes: line.notes.filter(Boolean)});
      case 'gone':
        return ship && Object.assign(ship, {gone: line});
      default:
        return ship && ship[`${line.is}s`].push(line);
    }
  }

  nameOf(number) {
    return this.things.has(number) ? this.things.get(number).name : 'a ship that has gone';
  }

  /** Those that may be in the air at t, or have just struck. They are in the order they ended. */
  roundsNear(t) {
    const LONGEST_FLIGHT_S = 20;
    return this.rounds.slice(
        indexAt(this.rounds, t - 1) + 1, indexAt(this.rounds, t + LONGEST_FLIGHT_S) + 1);
  }
}
