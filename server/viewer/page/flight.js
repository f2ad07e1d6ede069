// Reads the server's lines, from a debrief or as they come, and keeps what was where and when.
'use strict';

// In a live world.
const MAX_FELT_POINTS = 200000;

class Flight {
  constructor() {
    /** @type {Map<number, Thing>} */
    this.things = new Map();
    /** @type {Thing[]} */
    this.ships = [];
    /** @type {Map<number, Line[]>} */
    this.meshes = new Map();
    /** @type {Map<number, Line[]>} */
    this.pieces = new Map();
    /** @type {Line[]} Meshes that no piece has any longer. */
    this.unused = [];
    /** @type {Map<string, Line[]>} */
    this.sites = new Map();
    /** @type {Round[]} In the order of their firing. */
    this.rounds = [];
    /** @type {Map<number, Round>} */
    this.roundsByNumber = new Map();
    /** @type {Line[]} */
    this.stores = [];
    /** @type {LogEntry[]} */
    this.events = [];
    /** @type {Doing[]} */
    this.doings = [];
    /** @type {(Timed & {soFar: number})[]} */
    this.felt = [];
    /** @type {number[]} */
    this.feltPoints = [];
    /** @type {string[]} */
    this.notes = [];
    this.title = '';
    this.flown = new THREE.Box3();
    this.originHeight = 0;
    this.hasAircraft = false;
    this.longestRoundS = 0;
    this.start = Infinity;
    this.end = -Infinity;
    this.sampledAt = -Infinity;
    this.sampleEveryS = 0.1;
    // These grow as ships, and as pieces, come and go.
    this.rosterEdition = 0;
    this.levelEdition = 0;
  }

  /** @param {Iterable<Element>} nodes */
  static async load(nodes) {
    const flight = new Flight();
    for (const node of nodes) {
      const packed = Uint8Array.from(atob(node.textContent ?? ''), (c) => c.charCodeAt(0));
      const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
      for (const text of (await new Response(stream).text()).split('\n')) {
        if (text) flight.add(JSON.parse(text));
      }
    }
    return flight;
  }

  get isEmpty() {
    return this.start > this.end;
  }

  /** The ships, with those that have pilots first. */
  get roster() {
    return [...this.ships].sort((a, b) => Number(b.startsPiloted) - Number(a.startsPiloted));
  }

  /** @param {Line} line */
  add(line) {
    /** @type {<Key>(map: Map<Key, Line[]>, key: Key) => number} */
    const append = (map, key) => (map.get(key) ?? map.set(key, []).get(key) ?? []).push(line);
    if (line.is === 'mesh') return append(this.meshes, line.mesh);
    const t = line.t /= 1000;
    this.start = Math.min(this.start, t);
    this.end = Math.max(this.end, t);
    const thing = this.things.get(line.ship);
    switch (line.is) {
      case 'origin':
        return this.originHeight = line.height;
      case 'ship':
        return this.addThing(new Thing(line));
      case 'sample':
      case 'poses':
        return this.addPoses(line);
      case 'aims':
        return this.addAims(line);
      case 'doing':
        return this.doings.push(/** @type {Line & Doing} */ (line));
      case 'states':
        return line.rows.forEach((/** @type {number[]} */[number, doing = 0]) => {
          this.things.get(number)?.states.push({t, doing: this.doings[doing]});
        });
      case 'why':
        return thing?.addWhy(line);
      case 'contact':
        return thing?.contacts.push({t});
      case 'gone':
        return thing && (thing.gone = line);
      case 'piece':
        if (line.hull) Object.assign(this.things.get(line.hull) ?? {}, {hasPieces: true});
        return append(this.pieces, line.piece) === 1 && ++this.levelEdition;
      case 'unused':
        return this.unused.push(line);
      case 'site':
        return append(this.sites, line.key);
      case 'felt':
        for (const place of line.points) this.feltPoints.push(...point(place).toArray());
        return this.felt.push({t, soFar: this.feltPoints.length / 3});
      case 'rounds':
        return line.rows.forEach((/** @type {number[]} */ row) => this.addRound(row));
      case 'hits':
        return line.rows.forEach((/** @type {number[]} */[number]) => {
          Object.assign(this.roundsByNumber.get(number) ?? {}, {ended: t, hit: true});
        });
      case 'store':
        return this.stores.push(line);
      case 'event':
        return this.events.push(/** @type {Line & LogEntry} */ (line));
      case 'end':
        return Object.assign(this, {title: line.title, notes: line.notes.filter(Boolean)});
    }
  }

  /** @param {Thing} thing */
  addThing(thing) {
    this.things.set(thing.number, thing);
    this.hasAircraft = this.hasAircraft || thing.isAircraft;
    if (!thing.isShip) return;
    this.ships.push(thing);
    ++this.rosterEdition;
  }

  /** @param {Line} line */
  addPoses({is, t, rows}) {
    for (const row of rows) {
      const thing = this.things.get(row[0]);
      const pose = thing?.addPose(t, row, this.sampledAt);
      if (pose && thing?.isShip) this.flown.expandByPoint(pose.position);
    }
    if (is !== 'sample') return;
    this.sampleEveryS = Math.min(t - this.sampledAt, 1);
    this.sampledAt = t;
  }

  /** @param {Line} line */
  addAims({t, rows}) {
    for (const [number, weapon = 0, yaw = 0, pitch = 0] of rows) {
      const aims = this.things.get(number)?.aims;
      const history = aims?.get(weapon) ?? aims?.set(weapon, []).get(weapon);
      const last = history?.at(-1);
      if (last?.yaw !== yaw || last?.pitch !== pitch) history?.push({t, yaw, pitch});
    }
  }

  /** @param {number[]} row */
  addRound(row) {
    const [t, flightS] = [row[8] / 1000, row[9] / 1000];
    const round = {
      t,
      team: row[1],
      from: row.slice(2, 5),
      velocity: row.slice(5, 8),
      ended: t + flightS,
      hit: false
    };
    this.rounds.push(round);
    this.roundsByNumber.set(row[0], round);
    this.longestRoundS = Math.max(this.longestRoundS, flightS);
  }

  /** @param {number} t A live world keeps only its last while. */
  forgetBefore(t) {
    if (t <= this.start) return;
    this.start = t;
    for (const [number, thing] of this.things)
      thing.gone && thing.gone.t < t ? this.things.delete(number) : thing.forgetBefore(t);
    const ships = this.ships.filter((ship) => this.things.has(ship.number));
    if (ships.length < this.ships.length) ++this.rosterEdition;
    this.ships = ships;
    for (const [number, round] of this.roundsByNumber) {
      if (round.t >= t) break;
      this.roundsByNumber.delete(number);
    }
    for (const items of [this.rounds, this.events, this.stores])
      items.splice(0, indexAt(items, t) + 1);
    this.forgetScenery(t);
  }

  /** @param {number} t */
  forgetScenery(t) {
    dropBefore(this.felt, t);
    const excess = Math.max(this.feltPoints.length / 3 - MAX_FELT_POINTS, 0);
    this.feltPoints.splice(0, 3 * excess);
    for (const mark of this.felt) mark.soFar = Math.max(mark.soFar - excess, 0);
    for (const [key, history] of this.sites) {
      dropBefore(history, t);
      if (!history[0].name && history.length === 1) this.sites.delete(key);
    }
    for (const {mesh} of this.unused.splice(0, indexAt(this.unused, t - 1) + 1))
      this.meshes.delete(mesh);
    for (const [number, history] of this.pieces) {
      dropBefore(history, t);
      if (!history[0].mesh && this.pieces.delete(number)) ++this.levelEdition;
    }
  }

  /** @param {number} number */
  nameOf(number) {
    return this.things.get(number)?.name ?? 'a ship that has gone';
  }

  /** @param {number} t Those that may be in the air at t, or have just struck. */
  roundsNear(t) {
    return this.rounds.slice(
        indexAt(this.rounds, t - this.longestRoundS - 1) + 1, indexAt(this.rounds, t) + 1);
  }
}
