// A host with no library: Protobuf's JSON over a WebSocket. docs/protocol.md has the rules.
// In replies, 64-bit numbers are strings, and zeros and empty columns are left out.
'use strict';

/**
 * @typedef {{x: number, y: number}} Point In metres, from the middle of the map; y is up it.
 * @typedef {Point & {id: number, vx: number, vy: number, heading: number, spin: number,
 *     goal: Point, orderId: number, colour: string, isTouching: boolean}} Ship
 * @typedef {{throttle: number, strafeRight: number, yaw: number}} Stick
 * @typedef {{shipIds?: string[], throttle?: number[], strafeRight?: number[], yaw?: number[]}}
 *     Controls
 * @typedef {{tick: string, commands?: Controls,
 *     fallback?: {recover?: Controls, recoverS?: number[], rest?: Controls},
 *     events?: {shipId?: string, orderOutcome?: {orderId: string, outcome: string}}[],
 *     problems?: {message: string}[]}} Reply
 * @typedef {{code: string, message: string}} Ended
 */

const STEP_S = 1 / 50;
const FALLBACK_AFTER_S = 0.25;
const RETRY_AFTER_MS = 1000;
const RETRIED_CODES = ['CODE_UNAVAILABLE', 'CODE_INTERNAL', 'CODE_DEADLINE_EXCEEDED'];
const PIXELS_PER_M = 3;
const [RADIUS_M, ACCEL_MPS2, YAW_DPS] = [2.5, 30, 180];
const SHEET = `
  hull { radius_m: ${RADIUS_M} height_m: 1 }
  planar {
    cruise_speed_mps: 35
    throttle { accel_mps2: ${ACCEL_MPS2} } strafe_right { accel_mps2: ${ACCEL_MPS2} }
    yaw { rate_dps: ${YAW_DPS} accel_dps2: 10000 }
    lag_s: 0
  }`;
const ROCKS = [
  [-70, 30, 20], [-60, -38, 24], [0, 0, 22], [10, 58, 14], [62, -34, 22], [72, 32, 18]
].map(([x, y, radius]) => ({x, y, radius}));

// ---- The link to the pilots

class Link {
  /** @param {string} address @param {string} token */
  constructor(address, token) {
    this.address = address;
    this.token = token;
    /** @type {?Reply} The newest. */
    this.reply = null;
    this.isGreeted = false;
    this.hasFlown = false;
    this.retry = 0;
    this.socket = this.connect();
  }

  /** @returns {WebSocket} */
  connect() {
    // A page cannot set a header, and a URL ends up in logs, so the token goes as a protocol.
    const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(this.token)));
    const bearer = 'bearer.' + base64.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '');
    const socket = new WebSocket(this.address, this.token ? ['sortie', bearer] : ['sortie']);
    /** @type {Ended|undefined} */
    let ended;
    socket.onopen = () => this.send(
        {open: {protocolVersion: 1, pacing: 'PACING_REAL_TIME', fallbackAfterS: FALLBACK_AFTER_S}});
    socket.onmessage = (message) => {
      const response = JSON.parse(message.data);
      if (response.greeting) this.onGreeting(response.greeting.serverVersion);
      if (response.reply) hear(this.reply = response.reply);
      ended = response.ended;
    };
    socket.onclose = () => this.onClose(ended);
    return socket;
  }

  close() {
    clearTimeout(this.retry);
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  /** @param {object} request A FlyRequest. */
  send(request) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  /** A server forgets a world when its stream ends. @param {string} version */
  onGreeting(version) {
    this.isGreeted = this.hasFlown = true;
    changes = wholeWorld();
    show('status', `Flying on Sortie ${version}.`);
  }

  /** @param {Ended|undefined} ended */
  onClose(ended) {
    this.isGreeted = false;
    // A browser tells a page nothing of why a handshake failed.
    const unknown = this.hasFlown ?
        'The connection broke.' :
        `No connection. Is the server running, with --ws-allow-origin ${window.origin}?`;
    const why = ended ? `The server says: ${ended.message} (${ended.code}).` : unknown;
    const mayRetry = ended ? RETRIED_CODES.includes(ended.code) : this.hasFlown;
    show('status', mayRetry ? `${why} Trying again.` : why);
    if (mayRetry) this.retry = setTimeout(() => this.socket = this.connect(), RETRY_AFTER_MS);
  }

  /** @returns {number} Of the newest commands, s. */
  age() {
    return this.reply ? (tick - Number(this.reply.tick)) * STEP_S : 0;
  }

  /**
   * The newest commands, or the fallback once those are old. @param {Ship} ship @returns {Stick}
   */
  stickFor(ship) {
    const row = this.reply?.commands?.shipIds?.indexOf(String(ship.id)) ?? -1;
    const fallback = this.reply?.fallback;
    const lateS = this.age() - FALLBACK_AFTER_S;
    let controls = this.reply?.commands;
    if (lateS > 0)
      controls = lateS < (fallback?.recoverS?.[row] ?? 0) ? fallback?.recover : fallback?.rest;
    return {
      throttle: controls?.throttle?.[row] ?? 0,
      strafeRight: controls?.strafeRight?.[row] ?? 0,
      yaw: controls?.yaw?.[row] ?? 0,
    };
  }
}

/** @returns {object[]} The changes that build the world as it is now. */
function wholeWorld() {
  return [
    {defineVehicle: {name: 'disc', text: SHEET}},
    ...ROCKS.map(
        ({x, y, radius}, i) =>
            ({placePiece: {name: `rock ${i}`, position: {x, y}, sphere: {radius}}})),
    ...ships.map((ship) => ({spawn: {shipId: ship.id, vehicle: 'disc'}})),
    ...ships.map(orderFor),
  ];
}

/** @param {Ship} ship @returns {object} */
function orderFor(ship) {
  return {giveOrders: {shipId: ship.id, orders: [{id: ship.orderId, goTo: {position: ship.goal}}]}};
}

/**
 * @param {Link} to @param {Stick[]} sticks Those that drove the step just ended. @param {number}
 *     ageS
 */
function sendTick(to, sticks, ageS) {
  // Each column has one row for each ship.
  const states = {
    shipIds: ships.map((ship) => ship.id),
    positions: ships.flatMap((ship) => [ship.x, ship.y, 0]),
    orientations:
        ships.flatMap(({heading}) => [0, 0, Math.sin(heading / 2), Math.cos(heading / 2)]),
    velocities: ships.flatMap((ship) => [ship.vx, ship.vy, 0]),
    angularVelocities: ships.flatMap((ship) => [0, 0, ship.spin]),
  };
  const applied = {
    shipIds: states.shipIds,
    throttle: sticks.map((stick) => stick.throttle),
    strafeRight: sticks.map((stick) => stick.strafeRight),
    yaw: sticks.map((stick) => stick.yaw),
  };
  const drivenBy = ageS > FALLBACK_AFTER_S ? {applied} : {commandAgeS: ageS};
  to.send({tick: {number: tick, timeS: tick * STEP_S, changes, states, ...drivenBy}});
  changes = [];
}

/** Every reply's news counts, also when its commands are never used. @param {Reply} reply */
function hear(reply) {
  for (const problem of reply.problems ?? []) show('problems', problem.message);
  for (const {shipId, orderOutcome} of reply.events ?? []) {
    const ship = ships.find((it) => String(it.id) === shipId);
    if (!ship || orderOutcome?.orderId !== String(ship.orderId)) continue;
    if (orderOutcome.outcome === 'OUTCOME_ARRIVED') {
      ++score.arrivals;
      sendTo(ship, {x: ship.x > 0 ? -130 : 130, y: -ship.goal.y});
    } else {
      show('problems', `Ship ${ship.id}'s order ended with ${orderOutcome.outcome}.`);
    }
  }
}

// ---- The game

/** @type {Ship[]} */
const ships = ['#4cc9f0', '#ff6b5e', '#7ddf64', '#ffa94d'].map((colour, i) => {
  const [x, y] = [i % 2 ? 130 : -130, 30 * i - 45];
  const motion = {vx: 0, vy: 0, heading: x > 0 ? Math.PI : 0, spin: 0, isTouching: false};
  return {id: i + 1, x, y, ...motion, goal: {x: -x, y: -y}, orderId: 1, colour};
});
const score = {
  arrivals: 0,
  contacts: 0
};
/** @type {object[]} Those that go with the next tick. */
let changes = [];
/** @type {?Link} */
let link = null;
let tick = 0;

/** @param {Ship} ship @param {Point} goal */
function sendTo(ship, goal) {
  ship.goal = goal;
  ++ship.orderId;
  changes.push(orderFor(ship));
}

/** Your physics goes here. @param {Ship} ship @param {Stick} stick */
function move(ship, stick) {
  const [c, s] = [Math.cos(ship.heading), Math.sin(ship.heading)];
  ship.vx += ACCEL_MPS2 * STEP_S * (c * stick.throttle + s * stick.strafeRight);
  ship.vy += ACCEL_MPS2 * STEP_S * (s * stick.throttle - c * stick.strafeRight);
  ship.spin = -stick.yaw * YAW_DPS * Math.PI / 180;
  ship.x += ship.vx * STEP_S;
  ship.y += ship.vy * STEP_S;
  ship.heading += ship.spin * STEP_S;
  const isTouching =
      ROCKS.some(({x, y, radius}) => Math.hypot(ship.x - x, ship.y - y) < radius + RADIUS_M);
  if (isTouching && !ship.isTouching) ++score.contacts;
  ship.isTouching = isTouching;
}

/** It never waits for the server. @param {Link} pilots */
function step(pilots) {
  const ageS = pilots.age();
  const sticks = ships.map((ship) => pilots.stickFor(ship));
  ships.forEach((ship, i) => move(ship, sticks[i]));
  ++tick;
  if (pilots.isGreeted) sendTick(pilots, sticks, ageS);
}

// ---- The page

const map = /** @type {HTMLCanvasElement} */ (document.getElementById('map'));
const pen = /** @type {CanvasRenderingContext2D} */ (map.getContext('2d'));

/** @param {string} id @returns {HTMLInputElement} */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} id @param {string} text */
function show(id, text) {
  byId(id).textContent = text;
}

/** @param {Point} at @param {number} radius @param {string} colour */
function drawDisc(at, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw() {
  pen.resetTransform();
  pen.clearRect(0, 0, map.width, map.height);
  pen.setTransform(PIXELS_PER_M, 0, 0, -PIXELS_PER_M, map.width / 2, map.height / 2);
  for (const rock of ROCKS) drawDisc(rock, rock.radius, '#3b4861');
  for (const ship of ships) {
    drawDisc(ship.goal, 1, ship.colour);
    pen.beginPath();
    for (const angle of [0, 2.5, -2.5].map((it) => it + ship.heading))
      pen.lineTo(
          ship.x + 1.3 * RADIUS_M * Math.cos(angle), ship.y + 1.3 * RADIUS_M * Math.sin(angle));
    pen.fill();
  }
  show('score', `Arrivals: ${score.arrivals}. Rocks touched: ${score.contacts}.`);
}

/** @param {MouseEvent} click */
map.onclick = (click) => {
  const metresPerPixel = map.width / map.clientWidth / PIXELS_PER_M;
  const x = (click.offsetX - map.clientWidth / 2) * metresPerPixel;
  const y = (map.clientHeight / 2 - click.offsetY) * metresPerPixel;
  show('problems', '');
  ships.forEach((ship, i) => sendTo(ship, {x: x + (i % 2 ? 6 : -6), y: y + (i < 2 ? 6 : -6)}));
};

byId('server').onsubmit = (submission) => {
  submission.preventDefault();
  link?.close();
  link = null;
  const [address, token] = [byId('address').value.trim(), byId('token').value.trim()];
  if (token && !/^(wss:\/\/|ws:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(\/|$))/.test(address))
    return show('status', 'A token would cross the network unencrypted; use a wss:// address.');
  if (!/^wss?:\/\//.test(address)) return show('status', 'Begin the address with ws:// or wss://.');
  try {
    link = new Link(address, token);
    show('status', 'Connecting.');
  } catch (error) {
    show('status', String(error));
  }
};

/* exported timer */
const timer = setInterval(() => {
  if (link) step(link);
  draw();
}, 1000 * STEP_S);
