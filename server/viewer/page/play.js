// The player's side of `sortie-arena play`. The arena flies the battle; this page watches it as it
// would any world, and posts the stick.
'use strict';

const POST_EVERY_MS = 15;
const IDLE_EVERY_MS = 250;

class Play {
  /**
   * @param {Viewer} viewer
   * @param {Live} live
   * @param {string} seat The arena's port and its key, with a dot between.
   */
  constructor(viewer, live, seat) {
    const [port, key] = seat.split('.');
    this.arena = `http://127.0.0.1:${Number(port)}/${encodeURIComponent(key)}`;
    this.viewer = viewer;
    this.live = live;
    this.hud = new Hud();
    /** @type {Record<string, string | number> | undefined} To be sent with the next post. */
    this.request = undefined;
    this.input = new Input(() => this.hud.standing?.phase === 'flying');
    live.hz = 60;
    document.body.classList.add('playing');
    byId('menu').onsubmit = (event) => {
      event.preventDefault();
      this.request = {
        do: 'start',
        vehicle: inputOf('vehicle').value,
        skill: inputOf('skill').value,
        ships: Number(inputOf('sides').value),
      };
    };
    byId('give-up').onclick = () => this.request = {do: 'end'};
    Object.assign(byId('debrief'), {href: `${this.arena}/debrief`});
    this.post();
  }

  async post() {
    const began = performance.now();
    const {stick, pauses} = this.input.read(Boolean(this.hud.standing?.aircraft));
    const body = JSON.stringify({...this.request, ...stick, pauses, hidden: document.hidden});
    this.request = undefined;
    let waitMs = IDLE_EVERY_MS;
    try {
      const standing = await (await fetch(this.arena, {method: 'POST', body})).json();
      note('arena', '');
      this.show(standing);
      if (standing.phase === 'flying') waitMs = POST_EVERY_MS;
    } catch (error) {
      note('arena', 'The arena has stopped. Run ./dev play again.');
      waitMs = RETRY_MS;
    }
    setTimeout(() => this.post(), began + waitMs - performance.now());
  }

  /** @param {Standing} standing */
  show(standing) {
    const {viewer, live} = this;
    const isFlying = standing.phase === 'flying';
    this.hud.standing = standing;
    // The arena's server has no worlds but its battles.
    if (isFlying && (viewer.world !== standing.battle || live.isOver) &&
        live.socket?.readyState === WebSocket.OPEN)
      live.watch(standing.battle);
    if (!isFlying && document.pointerLockElement) document.exitPointerLock();
    const {flight, state} = viewer;
    const own = shipCalled(flight, standing.ship, state.t);
    const isDown = standing.isDown && !(own && state.t < (own.gone?.t ?? Infinity) + BLAST_S);
    const selected =
        isDown ? flight.ships.find(({gone, id}) => !gone && id !== standing.ship) ?? own : own;
    if (selected !== state.selected) viewer.set({selected, camera: isDown ? 'chase' : 'pilot'});
    byId('menu').hidden = isFlying;
    byId('hud').hidden = !isFlying;
    byId('verdict').textContent = standing.text;
    byId('debrief').hidden = !standing.hasDebrief;
    inputOf('fly').disabled = standing.phase !== 'waiting';
    byId('keys-hover').hidden = standing.aircraft;
    byId('keys-aircraft').hidden = !standing.aircraft;
    byId('keys-calls').hidden = standing.wingmen === 0;
    byId('banner').textContent = standing.isPaused ? 'Paused. Press P to go on.' :
        isDown ? 'You are down. The battle goes on without you.' :
                 '';
  }
}
