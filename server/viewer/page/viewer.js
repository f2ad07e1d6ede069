// Joins the parts of the page to one state: the time, the selected ship and the camera.
'use strict';

// At rest the time is a whole number of these, so that one reading of the clock means one moment.
const TICKS_PER_S = 100;
const STEP_TICKS = 10;
// A live view lags by so many samples, so as to have one on each side.
const LIVE_LAG_SAMPLES = 1.5;
const CATCH_UP_S = 0.4;

/** @param {number} t The first such time at or after t. */
const tickAfter = (t) => Math.ceil(t * TICKS_PER_S - 1e-4);

class Viewer {
  /** @param {boolean} isLive */
  constructor(isLive) {
    this.isLive = isLive;
    this.flight = new Flight();
    /** @type {State} */
    this.state = {
      t: 0,
      selected: undefined,
      camera: 'overview',
      tab: 'pilot',
      playing: false,
      following: isLive
    };
    this.world = 0;
    this.frame = 0;
    this.shownAt = performance.now();
    /** @type {Play | undefined} */
    this.play = undefined;
    this.onSelect = () => {};
    const redraw = () => this.set({});
    const select = (/** @type {Thing} */ ship) => {
      if (!this.play) this.set({selected: ship});
    };
    this.axis = new TimeAxis((t) => this.seek(t), redraw);
    this.lanes = new Lanes(this.axis, select, redraw);
    this.plots = new Plots(this.axis);
    this.panel = new Panel(isLive);
    this.link = new Link();
    this.log = new EventLog(({t, ship}) => {
      const thing = this.flight.things.get(ship);
      if (thing?.isShip) select(thing);
      this.seek(t);
    }, redraw);
    try {
      this.view = new View(select, redraw);
    } catch (error) {
      byId('view').replaceChildren(caveat(
          'This browser has no WebGL, so there is no 3D view. Turn on its hardware acceleration, ' +
          'or use another. The reasons, the events and the timeline work without it.'));
    }
    this.listen();
  }

  /** @param {number} t */
  seek(t) {
    const [first, last] = [this.flight.start, this.flight.end].map(tickAfter);
    if (!this.flight.isEmpty)
      this.set({t: clamp(tickAfter(t), first, last) / TICKS_PER_S, following: false});
  }

  /** @type {(sign: number, isLong: boolean) => void} It also stops at what fell between samples. */
  step(sign, isLong) {
    const now = tickAfter(this.state.t);
    const round = sign > 0 ? Math.floor : Math.ceil;
    const next = isLong ? now + sign * TICKS_PER_S : (round(now / STEP_TICKS) + sign) * STEP_TICKS;
    const brief = this.flight.events
                      .filter(
                          ({ship, kind}) => !isLong && ship === this.state.selected?.number &&
                              kind in EVENT_MARKS)
                      .map(({t}) => tickAfter(t))
                      .filter((tick) => sign * (tick - now) > 0);
    this.set({playing: false});
    this.seek((sign > 0 ? Math.min : Math.max)(next, ...brief) / TICKS_PER_S);
  }

  togglePlay() {
    const {playing, following, t} = this.state;
    this.seek(!playing && !this.isLive && t >= this.flight.end ? this.flight.start : t);
    this.shownAt = performance.now();
    this.set({playing: !playing && !following});
  }

  obeyLink() {
    Object.assign(this.link, {wanted: '', isHeld: false});
    this.set(readLink(this.flight, this.isLive));
    if (!this.state.following) this.seek(this.state.t);
  }

  listen() {
    byId('scrub').oninput = () => this.seek(Number(inputOf('scrub').value));
    byId('play').onclick = () => this.togglePlay();
    byId('live').hidden = !this.isLive;
    byId('live').onclick = () => this.set({following: true, playing: false});
    byId('show-plots').onclick = () => {
      byId('plotted').hidden = !byId('plotted').hidden;
      this.plots.hasChanged();
      this.set({});
    };
    for (const button of document.querySelectorAll('button'))
      button.addEventListener('click', () => this.set({...button.dataset}));
    // An address that has a fault stays as it was typed, until the user does something else.
    for (const kind of ['click', 'keyup']) {
      addEventListener(kind, () => {
        note('link', '');
        this.set({});
      });
    }
    new ResizeObserver(() => this.set({})).observe(byId('view'));
    addEventListener('keydown', (event) => {
      const types =
          event.target instanceof Element && event.target.matches('input:not(#scrub), select');
      if (types || this.play || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') {
        this.step(event.key === 'ArrowLeft' ? -1 : 1, event.shiftKey);
      } else if (event.key === ' ') {
        this.togglePlay();
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    Object.assign(this.state, changes);
    if ('selected' in changes) this.onSelect();
    if (!this.frame) this.frame = requestAnimationFrame(() => this.show());
  }

  advance() {
    const {state, flight} = this;
    const stepS = Math.min(performance.now() - this.shownAt, 500) / 1000;
    this.shownAt = performance.now();
    if (state.following) {
      const newest = Math.max(flight.sampledAt, flight.start);
      const late = newest - LIVE_LAG_SAMPLES * flight.sampleEveryS - state.t - stepS;
      const gain = Math.abs(late) > 1 ? 1 : 1 - Math.exp(-stepS / CATCH_UP_S);
      const t = clamp(
          state.t + Math.max(stepS + gain * late, gain === 1 ? -Infinity : 0), flight.start,
          newest);
      if (t !== state.t) this.set({t});
    } else if (state.playing) {
      const t = state.t + stepS * Number(inputOf('speed').value);
      this.set({t, playing: t < flight.end});
      if (t < flight.end) return;
      this.isLive ? this.set({following: true}) : this.seek(t);
    }
    if (state.t < flight.start) this.seek(flight.start);
  }

  showControls() {
    const {state, flight} = this;
    byId('play').textContent = state.playing || state.following ? 'Pause' : 'Play';
    Object.assign(byId('scrub'), {min: flight.start, max: flight.end, value: state.t});
    byId('clock').textContent = `${state.t.toFixed(2)} / ${flight.end.toFixed(1)} s`;
    byId('live').setAttribute('aria-pressed', String(state.following));
    byId('show-plots').setAttribute('aria-pressed', String(!byId('plotted').hidden));
    for (const button of document.querySelectorAll('button')) {
      const {camera, tab} = button.dataset;
      if (camera || tab)
        button.setAttribute('aria-pressed', String(camera === state.camera || tab === state.tab));
    }
    byId('panel').hidden = state.tab !== 'pilot';
    byId('events').hidden = state.tab !== 'events';
  }

  show() {
    const {state, flight, play} = this;
    this.frame = 0;
    if (flight.isEmpty) return;
    this.advance();
    if (!play) {
      this.showControls();
      this.axis.show(flight, state.t);
      this.lanes.show(flight, state);
      if (!byId('plotted').hidden) this.plots.show(flight, state);
      (state.tab === 'events' ? this.log : this.panel).show(flight, state);
      if (!notes.has('link')) this.link.follow(flight, state, this.world);
    }
    this.view?.show(flight, state, play && ((ribbons) => play.hud.show(flight, state, ribbons)));
  }
}
