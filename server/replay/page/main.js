// Joins the parts of the page to one state: the time, the selected ship and the camera.
/* global Flight, Timeline, View, byId, element, showPanel, teamColour */
'use strict';

const STEP_S = 0.1;

function note(text) {
  byId('notes').append(element('p', {}, text));
}

class Debrief {
  constructor(flight) {
    this.flight = flight;
    const ships = [...flight.ships.values()];
    // Such as #t=12.5&ship=3&camera=chase.
    const link = new URLSearchParams(location.hash.slice(1));
    this.state = {
      t: this.clamped(link.has('t') ? Number(link.get('t')) : flight.start),
      camera: ['orbit', 'chase'].includes(link.get('camera')) ? link.get('camera') : 'overview',
      playing: false,
    };
    const named = ships.filter((ship) => ship.id === link.get('ship'));
    this.state.selected = named.find((ship) => ship.isThere(this.state.t)) || named[0] || ships[0];

    const select = (ship) => this.set({selected: ship});
    this.timeline = new Timeline(flight, (t) => this.seek(t), select);
    this.buttons = ships.map((ship) => {
      const button = element('button', {style: {'--team': teamColour(ship.team)}}, ship.name);
      button.onclick = () => select(ship);
      byId('ships').append(button);
      return {ship, button};
    });
    try {
      this.view = new View(flight, select, () => this.set({}));
    } catch (error) {
      note(`The 3D view cannot be shown: ${error.message}`);
    }
    this.listen();
    this.set({});
  }

  clamped(t) {
    return Math.min(Math.max(Number.isNaN(t) ? -Infinity : t, this.flight.start), this.flight.end);
  }

  seek(t) {
    this.set({t: this.clamped(t)});
  }

  togglePlay() {
    this.playedAt = performance.now();
    if (this.state.t >= this.flight.end) this.seek(this.flight.start);
    this.set({playing: !this.state.playing});
  }

  listen() {
    Object.assign(byId('scrub'), {min: this.flight.start, max: this.flight.end});
    byId('scrub').oninput = (event) => this.seek(Number(event.target.value));
    byId('play').onclick = () => this.togglePlay();
    for (const button of byId('cameras').children)
      button.onclick = () => this.set({camera: button.dataset.camera});
    addEventListener('resize', () => this.set({}));
    addEventListener('keydown', (event) => {
      const step = {ArrowLeft: -STEP_S, ArrowRight: STEP_S}[event.key];
      if (step) {
        this.seek(this.state.t + step * (event.shiftKey ? 10 : 1));
      } else if (event.key === ' ') {
        this.togglePlay();
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  set(changes) {
    Object.assign(this.state, changes);
    if (!this.frame) this.frame = requestAnimationFrame(() => this.show());
  }

  advance() {
    const now = performance.now();
    const t = this.clamped(
        this.state.t + Math.min(now - this.playedAt, 500) / 1000 * Number(byId('speed').value));
    this.playedAt = now;
    this.set({t, playing: t < this.flight.end});
  }

  show() {
    const {state, flight} = this;
    this.frame = null;
    if (state.playing) this.advance();
    byId('play').textContent = state.playing ? 'Pause' : 'Play';
    byId('scrub').value = state.t;
    byId('clock').textContent = `${state.t.toFixed(1)} / ${flight.end.toFixed(1)} s`;
    for (const button of byId('cameras').children)
      button.setAttribute('aria-pressed', button.dataset.camera === state.camera);
    for (const {ship, button} of this.buttons) {
      const there = ship.isThere(state.t);
      button.setAttribute('aria-pressed', ship === state.selected);
      button.classList.toggle('absent', !there);
      button.style.setProperty('--health', `${there ? ship.poseAt(state.t).sample.health : 0}%`);
    }
    this.timeline.show(state);
    showPanel(flight, state);
    if (this.view) this.view.show(state);
  }
}

Flight.load(document.querySelectorAll('script.flight'))
    .then((flight) => {
      document.title = `${flight.title} · Sortie debrief`;
      byId('title').textContent = flight.title;
      flight.notes.forEach(note);
      return new Debrief(flight);
    })
    .catch((error) => note(`This debrief cannot be shown: ${error.message}`));
