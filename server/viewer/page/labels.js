// Names in the view. One that would cover a more important one is left out.
'use strict';

const MAX_LABELS = 40;
const LABEL_HEIGHT_PX = 15;
const LABEL_LETTER_PX = 7.5;
const WIDEST_LABEL_PX = 140;

/** @typedef {{text: string, at: Vector, colour: string, rank: number, ship?: Thing}} Label */

class Labels {
  /** @param {(ship: Thing) => void} select */
  constructor(select) {
    this.select = select;
    /** @type {Label[]} */
    this.offered = [];
    this.nodes = Array.from({length: MAX_LABELS}, () => element('span', {}));
    byId('labels').replaceChildren(...this.nodes);
  }

  /** @param {Label} label The lowest rank goes first, and then the first offered. */
  offer(label) {
    this.offered.push(label);
  }

  /** @type {(camera: Three, width: number, height: number) => void} */
  show(camera, width, height) {
    /** @type {{x: number, y: number, wide: number}[]} */
    const taken = [];
    for (const {text, at, colour, ship} of this.offered.sort((a, b) => a.rank - b.rank)) {
      if (taken.length === MAX_LABELS) break;
      const seen = at.clone().project(camera);
      const wide = Math.min(LABEL_LETTER_PX * text.length, WIDEST_LABEL_PX) + 4;
      const [x, y] = [width * (1 + seen.x) / 2, height * (1 - seen.y) / 2];
      const covers = (/** @type {typeof taken[0]} */ other) =>
          Math.abs(other.x - x) < (other.wide + wide) / 2 &&
          Math.abs(other.y - y) < LABEL_HEIGHT_PX;
      if (!seen.toArray().every((value) => Math.abs(value) <= 1) || taken.some(covers)) continue;
      const node = this.nodes[taken.push({x, y, wide}) - 1];
      if (node.textContent !== text) node.textContent = text;
      node.style.cssText = `left: ${x}px; top: ${y}px; color: ${colour}`;
      node.onclick = () => ship && this.select(ship);
    }
    this.nodes.forEach((node, i) => node.hidden = i >= taken.length);
    this.offered = [];
  }
}
