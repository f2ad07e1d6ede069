// A named lane for each ship, coloured by what it was doing, with its contacts and its end.
'use strict';

const LANE_PX = 17;
const MAX_LANES = 100;
const FINDS_FROM_SHIPS = 20;

/** @type {Record<string, string>} */
const EVENT_MARKS = {
  launch: '▾',
  bail_out: '☂'
};

/** @param {Doing | undefined} doing */
const shownAs = (doing) => doing?.maneuver || doing?.state || '';

class Lanes {
  /**
   * @param {TimeAxis} axis
   * @param {(ship: Thing) => void} select
   * @param {() => void} redraw
   */
  constructor(axis, select, redraw) {
    this.axis = axis;
    this.select = select;
    /** @type {Thing[]} */
    this.ships = [];
    this.hasNewShips = watcher();
    this.hasNewSelection = watcher();
    this.hasNewPicture = watcher();
    byId('find').oninput = redraw;
    const canvas = byId('timeline');
    const shipAt = (/** @type {MouseEvent} */ event) =>
        this.ships[Math.floor(event.offsetY / LANE_PX)];
    canvas.onpointerdown = (event) => shipAt(event) && select(shipAt(event));
    canvas.onpointermove = (event) => {
      const state = latest(shipAt(event)?.states ?? [], axis.timeAt(event.offsetX));
      canvas.title = spaced(shownAs(state?.doing));
    };
  }

  /** @type {(flight: Flight, selected: Thing | undefined) => void} */
  list(flight, selected) {
    const words = inputOf('find').value.trim().toLowerCase();
    const found =
        flight.roster.filter(({name, id}) => name.toLowerCase().includes(words) || id === words);
    const ships = found.slice(0, MAX_LANES);
    if (selected && !ships.includes(selected)) ships.unshift(selected);
    byId('find').hidden = !words && flight.ships.length < FINDS_FROM_SHIPS;
    byId('more').textContent =
        found.length > MAX_LANES ? `The first ${MAX_LANES} of ${found.length} ships.` : '';
    if (ships.length === this.ships.length && ships.every((ship, i) => ship === this.ships[i]))
      return;
    this.ships = ships;
    byId('ships').replaceChildren(...ships.map((ship) => {
      const button = element('button', {style: {'--team': teamColour(ship.team)}}, ship.name);
      button.onclick = () => this.select(ship);
      return button;
    }));
  }

  /** @type {(flight: Flight, selected: Thing | undefined) => void} */
  draw(flight, selected) {
    const {axis} = this;
    const context = sized(byId('timeline'), LANE_PX * this.ships.length);
    /** @type {Set<string>} */
    const names = new Set();
    this.ships.forEach((ship, row) => {
      /** @type {(from: number, to: number, colour: string) => void} */
      const bar = (from, to, colour) => {
        const [left, right] = [from, to].map((t) => axis.x(clamp(t, axis.from, axis.to)));
        context.fillStyle = colour;
        context.fillRect(left, row * LANE_PX + 2, right - left, LANE_PX - 4);
      };
      const end = ship.gone?.t ?? flight.end;
      context.globalAlpha = ship === selected ? 1 : 0.55;
      bar(ship.t, end, '#2b3850');
      const {states} = ship;
      for (let i = Math.max(indexAt(states, axis.from), 0); states[i]?.t <= axis.to; ++i) {
        const name = shownAs(states[i].doing);
        if (!name) continue;
        names.add(name);
        bar(states[i].t, states[i + 1]?.t ?? end, stateColour(name));
      }
    });
    this.drawMarks(flight, context);
    const key = (/** @type {string} */ name) =>
        element('span', {}, element('i', {style: {background: stateColour(name)}}), spaced(name));
    const marks = ['✕ destroyed', '● kill', '◆ contact', '▾ launch', '☂ bail-out'];
    byId('legend').replaceChildren(
        ...marks.map((text) => element('span', {}, text)), ...[...names].sort().map(key));
  }

  /** @type {(flight: Flight, context: CanvasRenderingContext2D) => void} */
  drawMarks(flight, context) {
    const rows = new Map(this.ships.map((ship, row) => [ship.number, row]));
    Object.assign(context, {
      globalAlpha: 1,
      font: 'bold 11px sans-serif',
      textAlign: 'center',
      fillStyle: 'white',
      strokeStyle: 'black',
      lineWidth: 3,
    });
    /** @type {(text: string | undefined, t: number, number: number) => void} */
    const mark = (text, t, number) => {
      const row = rows.get(number);
      if (!text || row === undefined || t < this.axis.from || t > this.axis.to) return;
      context.strokeText(text, this.axis.x(t), (row + 0.5) * LANE_PX);
      context.fillText(text, this.axis.x(t), (row + 0.5) * LANE_PX);
    };
    for (const {kind, t, ship} of flight.events) mark(EVENT_MARKS[kind], t, ship);
    for (const {contacts, gone, number} of flight.ships) {
      for (const contact of contacts) mark('◆', contact.t, number);
      if (!gone?.destroyed) continue;
      mark('✕', gone.t, number);
      mark('●', gone.t, gone.by);
    }
  }

  /** @type {(flight: Flight, state: State) => void} */
  show(flight, {t, selected}) {
    const {from, to, width} = this.axis;
    if (this.hasNewShips(flight, flight.rosterEdition, inputOf('find').value, selected))
      this.list(flight, selected);
    if (this.hasNewPicture(this.ships, from, to, width, selected, flight.end | 0))
      this.draw(flight, selected);
    const buttons = /** @type {HTMLElement[]} */ ([...byId('ships').children]);
    this.ships.forEach((ship, i) => {
      buttons[i].setAttribute('aria-pressed', String(ship === selected));
      buttons[i].classList.toggle('absent', !ship.isThere(t));
      buttons[i].style.setProperty('--health', `${ship.isThere(t) ? ship.sampleAt(t).health : 0}%`);
    });
    if (!this.hasNewSelection(selected) || !selected) return;
    const [lanes, top] = [byId('lanes'), LANE_PX * this.ships.indexOf(selected)];
    lanes.scrollTop = clamp(lanes.scrollTop, top + LANE_PX - lanes.clientHeight, top);
  }
}
