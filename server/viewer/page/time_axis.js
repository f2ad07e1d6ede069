// The stretch of time that the lanes and the plots show, and its scale.
'use strict';

const GUTTER_PX = 8;
const SHORTEST_SPAN_S = 1;

class TimeAxis {
  /**
   * @param {(t: number) => void} seek
   * @param {() => void} redraw
   */
  constructor(seek, redraw) {
    this.from = 0;
    this.to = 1;
    this.width = 1;
    this.spanS = Infinity;
    this.t = 0;
    this.hasChanged = watcher();
    const zoom = (/** @type {number} */ factor) => {
      const share = clamp((this.t - this.from) / (this.to - this.from), 0, 1);
      this.spanS = Math.max((this.to - this.from) * factor, SHORTEST_SPAN_S);
      this.from = this.t - share * this.spanS;
      redraw();
    };
    byId('zoom-in').onclick = () => zoom(0.5);
    byId('zoom-out').onclick = () => zoom(2);
    for (const id of ['axis', 'timeline', 'plots']) {
      const canvas = byId(id);
      canvas.addEventListener('pointerdown', (event) => {
        canvas.setPointerCapture(event.pointerId);
        seek(this.timeAt(event.offsetX));
      });
      canvas.addEventListener('pointermove', (event) => {
        if (event.buttons) seek(this.timeAt(event.offsetX));
      });
      canvas.addEventListener('wheel', (event) => {
        if (id !== 'axis' && !event.ctrlKey) return;
        event.preventDefault();
        zoom(event.deltaY > 0 ? 1.25 : 0.8);
      }, {passive: false});
    }
  }

  /** @param {number} t */
  x(t) {
    return GUTTER_PX + (this.width - 2 * GUTTER_PX) * (t - this.from) / (this.to - this.from);
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + (this.to - this.from) * (x - GUTTER_PX) / (this.width - 2 * GUTTER_PX);
  }

  /** @type {(flight: Flight, t: number) => void} */
  show({start, end}, t) {
    // A live world's end is rounded, so that all is drawn again only a few times a second.
    const last = Math.max(Math.ceil(end * 4) / 4, start + 0.25);
    if (this.spanS >= last - start) this.spanS = Infinity;
    const spanS = Math.min(this.spanS, last - start);
    if (t < this.from || t > this.from + spanS) this.from = t - spanS / 2;
    this.from = clamp(this.from, start, last - spanS);
    Object.assign(this, {to: this.from + spanS, t, width: byId('axis').clientWidth});
    byId('cursor').style.marginLeft = `${this.x(t) - 1}px`;
    if (!this.hasChanged(this.from, this.to, this.width)) return;

    const context = sized(byId('axis'), 20);
    const least = 70 * spanS / this.width;
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    context.fillStyle = '#8d9db8';
    for (let i = Math.ceil(this.from / step), n = 0; i * step <= this.to && n < 100; ++i, ++n) {
      context.fillRect(this.x(i * step), 4, 1, 16);
      context.fillText(`${Number((i * step).toFixed(3))} s`, this.x(i * step) + 4, 10);
    }
  }
}
