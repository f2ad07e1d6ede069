// The address, which follows the view and may be typed: #t=12.5&ship=3&camera=chase&tab=events.
'use strict';

const CAMERAS = ['overview', 'orbit', 'chase'];
// Browsers refuse a page that rewrites its address much more often.
const LINK_EVERY_MS = 400;

const linkNow = () => new URLSearchParams(location.hash.slice(1));

/**
 * By its id or its name. An id may have had several lives.
 * @type {(flight: Flight, word: string, t: number, life?: number) => Thing | undefined}
 */
const shipCalled = (flight, word, t, life = 0) => {
  const byNumber = flight.ships.filter(({id}) => id === word);
  const lives = byNumber.length ? byNumber : flight.ships.filter(({name}) => name === word);
  return lives[life - 1] ?? lives.filter((ship) => ship.t <= t).pop() ?? lives[0];
};

/** @type {(flight: Flight, isLive: boolean) => Partial<State>} It notes what it cannot use. */
const readLink = (flight, isLive) => {
  const link = linkNow();
  const [time, word, camera] = ['t', 'ship', 'camera'].map((key) => link.get(key) ?? '');
  const faults = [];
  const asked = time ? Number(time) : isLive ? flight.end : flight.start;
  const t = clamp(Number.isNaN(asked) ? flight.start : asked, flight.start, flight.end);
  if (isLive && asked < flight.start) {
    faults.push('What happened before this page began to watch is not kept.');
  } else if (!(Math.abs(t - asked) < 0.1)) {
    const span = `${flight.start.toFixed(1)} to ${flight.end.toFixed(1)} s`;
    faults.push(`There is no time “${time}”: this runs from ${span}.`);
  }
  const selected = word ? shipCalled(flight, word, t, Number(link.get('life'))) : flight.roster[0];
  if (word && !selected) faults.push(`There is no ship “${word}”.`);
  if (camera && !CAMERAS.includes(camera))
    faults.push(`There is no camera “${camera}”; use ${CAMERAS.join(', ')}.`);
  note('link', faults.join(' '));
  inputOf('search').value = link.get('search') ?? '';
  return {
    t,
    selected,
    camera: CAMERAS.includes(camera) ? camera : CAMERAS[0],
    tab: link.get('tab') === 'events' ? 'events' : 'pilot',
    playing: false,
    following: isLive && !(Math.abs(t - asked) < 0.1 && time),
  };
};

class Link {
  constructor() {
    this.wanted = '';
    // While another world is on its way, the address is that one's.
    this.isHeld = false;
    this.timer = 0;
    // Any other address has been typed, and is about to be obeyed.
    this.known = location.hash;
    addEventListener('hashchange', () => this.known = location.hash);
  }

  /** @type {(flight: Flight, state: State, world: number) => void} */
  follow(flight, {t, selected, camera, tab, following}, world) {
    if (this.isHeld) return;
    const link = new URLSearchParams();
    if (world) link.set('world', String(world));
    if (!following) link.set('t', String(Number(t.toFixed(2))));
    if (selected) link.set('ship', selected.id);
    if (selected && shipCalled(flight, selected.id, t) !== selected)
      link.set(
          'life', String(flight.ships.filter(({id}) => id === selected.id).indexOf(selected) + 1));
    if (camera !== CAMERAS[0]) link.set('camera', camera);
    if (tab !== 'pilot') link.set('tab', tab);
    if (inputOf('search').value) link.set('search', inputOf('search').value);
    this.wanted = `#${link}`;
    if (!this.timer) this.write();
  }

  write() {
    this.timer = 0;
    if (this.isHeld || !this.wanted || this.wanted === this.known) return;
    if (location.hash !== this.known) return;
    history.replaceState(null, '', this.wanted);
    this.known = location.hash;
    this.timer = setTimeout(() => this.write(), LINK_EVERY_MS);
  }
}
