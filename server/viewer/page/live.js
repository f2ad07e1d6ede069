// The connection to `sortie-server --inspect`: its list of worlds, and the one that is watched.
'use strict';

// It keeps this much of the past, and while it is paused up to the second figure.
const KEPT_S = 60;
const MOST_KEPT_S = 180;
const RETRY_MS = 2000;

class Live {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Flight | undefined} While lines come for it. */
    this.flight = undefined;
    this.token = '';
    this.hz = 20;
    this.isRefused = false;
    this.isOver = false;
    this.hasNewList = watcher();
    viewer.onSelect = () => this.ask(false);
    byId('worlds').onchange = () => location.hash = `world=${inputOf('worlds').value}`;
    byId('token-form').onsubmit = (event) => {
      event.preventDefault();
      this.token = inputOf('token').value.trim();
      this.connect();
    };
  }

  connect() {
    const bytes = String.fromCharCode(...new TextEncoder().encode(this.token));
    const bearer = btoa(bytes).replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '');
    const socket = this.socket = new WebSocket(
        `${location.protocol.replace('http', 'ws')}//${location.host}${location.pathname}`,
        bearer ? ['sortie', `bearer.${bearer}`] : ['sortie']);
    this.isRefused = false;
    byId('token-form').hidden = true;
    socket.onmessage = ({data}) => {
      if (socket !== this.socket) return;
      for (const text of data.split('\n')) {
        if (text) this.take(JSON.parse(text));
      }
      this.tend();
    };
    socket.onclose = () => {
      if (socket !== this.socket || this.isRefused) return;
      // The next server may have another world of that number.
      this.flight = undefined;
      this.isOver = this.viewer.world !== 0;
      note('live', 'The connection to the server is lost. Trying again…');
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  /** @param {boolean} afresh */
  ask(afresh) {
    const {world, state} = this.viewer;
    if (!world || this.socket?.readyState !== WebSocket.OPEN || (!afresh && !this.flight)) return;
    this.socket.send(JSON.stringify({world, ship: state.selected?.id, hz: this.hz, afresh}));
  }

  /** @param {number} world */
  watch(world) {
    this.viewer.world = world;
    this.viewer.link.isHeld = true;
    this.flight = undefined;
    this.isOver = false;
    this.ask(true);
  }

  obeyLink() {
    const world = Number(linkNow().get('world'));
    if (Number.isSafeInteger(world) && world > 0 && (world !== this.viewer.world || this.isOver))
      return this.watch(world);
    const isComing = this.viewer.link.isHeld && !this.isOver;
    if (!isComing && !this.viewer.flight.isEmpty) this.viewer.obeyLink();
  }

  /** @param {Line} line */
  take(line) {
    switch (line.is) {
      case 'refused':
        this.isRefused = true;
        byId('token-form').hidden = !line.needsToken;
        return note('live', line.needsToken && this.token ? 'That token is wrong.' : line.why);
      case 'worlds':
        return this.list(line.worlds);
      case 'watching':
        if (line.world !== this.viewer.world) return;
        this.flight = new Flight();
        byId('title').textContent = '';
        return note('live', `Waiting for world ${line.world} to fly a tick.`);
      case 'over':
        this.isOver = Boolean(this.flight);
        this.flight = undefined;
        return this.isOver && !this.viewer.play && note('live', line.why);
      default:
        return this.flight?.add(line);
    }
  }

  /** @param {ListedWorld[]} worlds */
  list(worlds) {
    const {viewer} = this;
    if (notes.get('live')?.textContent?.startsWith('The connection'))
      note('live', this.isOver && !viewer.play ? 'The server is back. Pick a world.' : '');
    if (!viewer.world && !viewer.play) {
      this.obeyLink();
      if (!viewer.world && worlds.length) this.watch(worlds[0].number);
      if (!viewer.world)
        note('live', 'No world is flying on this server. The first will be shown when it comes.');
    }
    const select = inputOf('worlds');
    select.hidden = worlds.length === 0;
    const options =
        worlds.map(({number,
                     pilots,
                     peer}) => [`World ${number}: ${pilots} pilots, from ${peer}`, `${number}`]);
    // An open list would close if it were rebuilt.
    if (this.hasNewList(worlds.map(({number}) => number).join(), viewer.world, this.isOver)) {
      const prompt = Object.assign(new Option('Pick a world', ''), {disabled: true});
      select.replaceChildren(prompt, ...options.map(([text, value]) => new Option(text, value)));
      select.value = this.isOver ? '' : String(viewer.world);
    }
    options.forEach(([text], i) => {
      if (select.children[i + 1].textContent !== text) select.children[i + 1].textContent = text;
    });
  }

  tend() {
    const {viewer, flight} = this;
    if (flight && flight !== viewer.flight && flight.sampledAt > -Infinity) {
      viewer.flight = flight;
      note('live', '');
      viewer.play ? viewer.set({following: true}) : viewer.obeyLink();
    }
    if (flight !== viewer.flight) return;
    const before = clamp(viewer.state.t - 1, flight.end - MOST_KEPT_S, flight.end - KEPT_S);
    if (before > flight.start + 2) flight.forgetBefore(before);
    const isKept = flight.things.has(viewer.state.selected?.number ?? 0);
    const picks = !isKept && !notes.has('link') && !viewer.play;
    viewer.set(picks ? {selected: flight.roster.find(({gone}) => !gone)} : {});
  }
}
