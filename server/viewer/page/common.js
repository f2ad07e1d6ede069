// Small helpers that the whole page shares.
'use strict';

/** @param {string} name */
const spaced = (name) => name.replace(/_/g, ' ');
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const inputOf = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(values: Triple, divisor?: number) => Vector} From centimetres, by default. */
const point = ([x, y, z], divisor = 100) => new THREE.Vector3(x, y, z).divideScalar(divisor);

/**
 * Children that are strings become text, never markup.
 * @param {string} tag
 * @param {{className?: string, style?: Record<string, string>}} settings
 * @param {...Child} children
 */
function element(tag, {className = '', style = {}}, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...children);
  return node;
}

/** @type {Map<string, HTMLElement>} */
const notes = new Map();

/** @type {(topic: string, text: string) => void} Each topic has one note, or with no text none. */
const note = (topic, text) => {
  if ((notes.get(topic)?.textContent ?? '') === text) return;
  text ? notes.set(topic, element('p', {}, text)) : notes.delete(topic);
  byId('notes').replaceChildren(...notes.values());
};

/** @type {(items: Timed[], t: number) => number} That of the last at or before t, or -1. */
const indexAt = (items, t) => {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    items[middle].t <= t ? low = middle + 1 : high = middle;
  }
  return low - 1;
};

/** @type {<Item extends Timed>(items: Item[], t: number) => Item | undefined} */
const latest = (items, t) => items[indexAt(items, t)];

/** @type {(items: Timed[], t: number) => void} Keeps the one that holds at t. */
const dropBefore = (items, t) => void items.splice(0, Math.max(indexAt(items, t), 0));

/** Tells whether any of its arguments has changed since the last call. */
function watcher() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */...now) => {
    const changed = now.length !== last.length || now.some((value, i) => value !== last[i]);
    last = now;
    return changed;
  };
}

/** @type {(canvas: HTMLElement, height: number) => CanvasRenderingContext2D} Also clears it. */
const sized = (node, height) => {
  const canvas = /** @type {HTMLCanvasElement} */ (node);
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, {font: '10px sans-serif', textBaseline: 'middle'});
};
