// A lane for each ship, coloured by what it was doing, with its contacts and its end.
/* global byId, element, latest, spaced, stateColour, teamColour */
/* exported Timeline */
'use strict';

const GUTTER_PX = 14;
const MAX_CANVAS_PX = 8000;

class Timeline {
  constructor(flight, seek, select) {
    this.flight = flight;
    this.ships = [...flight.ships.values()];
    this.lane = Math.min(
        Math.max(5, Math.min(16, Math.floor(140 / this.ships.length))),
        MAX_CANVAS_PX / this.ships.length);
    this.canvas = byId('timeline');
    const shipAt = (event) => this.ships[Math.floor(event.offsetY / this.lane)];
    const timeAt = (event) => flight.start +
        (flight.end - flight.start) * (event.offsetX - GUTTER_PX) / (this.width - 2 * GUTTER_PX);
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      if (shipAt(event)) select(shipAt(event));
      seek(timeAt(event));
    };
    this.canvas.onpointermove = (event) => {
      if (event.buttons) seek(timeAt(event));
      const state = shipAt(event) && latest(shipAt(event).states, timeAt(event));
      this.canvas.title =
          state?.state ? `${shipAt(event).name}: ${spaced(state.maneuver || state.state)}` : '';
    };

    const names = new Set(
        this.ships.flatMap((ship) => ship.states.map((state) => state.maneuver || state.state)));
    names.delete('');
    byId('legend').append(
        ...[...names].map(
            (name) => element(
                'span', {}, element('i', {style: {background: stateColour(name)}}), spaced(name))),
        element('span', {}, '✕ destroyed'), element('span', {}, '● kill'),
        element('span', {}, '◆ contact'));
  }

  x(t) {
    const {start, end} = this.flight;
    return GUTTER_PX + (this.width - 2 * GUTTER_PX) * (t - start) / Math.max(end - start, 1e-3);
  }

  drawLane(context, ship, top, strength) {
    const bar = (from, to, colour) => {
      context.fillStyle = colour;
      context.fillRect(from, top + 0.1 * this.lane, to - from, 0.8 * this.lane);
    };
    const end = ship.gone ? ship.gone.t : this.flight.end;
    const known =
        ship.whys.length ? Math.min(end, ship.whys[ship.whys.length - 1].t + 0.1) : ship.t;
    bar(0, GUTTER_PX / 2, teamColour(ship.team));
    context.globalAlpha = strength;
    bar(this.x(ship.t), this.x(end), '#2b3850');
    ship.states.forEach((state, i) => {
      if (!state.state) return;
      const until = i + 1 < ship.states.length ? ship.states[i + 1].t : known;
      bar(this.x(state.t), this.x(Math.max(until, state.t)),
          stateColour(state.maneuver || state.state));
    });
    context.globalAlpha = 1;
  }

  drawMarks(context) {
    const rows = new Map(this.ships.map((ship, row) => [ship.ship, row]));
    Object.assign(context, {
      font: 'bold 11px sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: 'white',
      strokeStyle: 'black',
      lineWidth: 3
    });
    const mark = (text, t, number) => {
      const place = [this.x(t), (rows.get(number) + 0.5) * this.lane];
      context.strokeText(text, ...place);
      context.fillText(text, ...place);
    };
    for (const ship of this.ships) {
      for (const contact of ship.contacts) mark('◆', contact.t, ship.ship);
      if (!ship.gone || !ship.gone.destroyed) continue;
      mark('✕', ship.gone.t, ship.ship);
      if (rows.has(ship.gone.by)) mark('●', ship.gone.t, ship.gone.by);
    }
  }

  show({t, selected}) {
    const height = this.lane * this.ships.length;
    if (this.width !== this.canvas.clientWidth || this.selected !== selected) {
      Object.assign(this, {width: this.canvas.clientWidth, selected});
      Object.assign(
          this.canvas, {width: this.width * devicePixelRatio, height: height * devicePixelRatio});
      this.canvas.style.height = byId('cursor').style.height = `${height}px`;
      const context = this.canvas.getContext('2d');
      context.scale(devicePixelRatio, devicePixelRatio);
      this.ships.forEach(
          (ship, row) =>
              this.drawLane(context, ship, row * this.lane, ship === selected ? 1 : 0.55));
      this.drawMarks(context);
    }
    byId('cursor').style.left = `${this.x(t) - 1}px`;
  }
}
