// The selected ship's speed, height and stick against time.
'use strict';

const PLOT_PX = 48;

/** @typedef {{name: string, colour: string, of: (pose: Pose) => number}} Curve */
/** @typedef {{unit: string, digits: number, range?: number[], curves: Curve[]}} Plot */

/** @type {(flight: Flight) => Plot[]} */
const plotsOf = (flight) => {
  /** @type {(name: 'pitch' | 'roll' | 'yaw' | 'throttle', colour: string) => Curve} */
  const stick = (name, colour) => ({name, colour, of: (pose) => pose.stick[name]});
  const height = (/** @type {Pose} */ pose) => pose.position.z + flight.originHeight;
  return [
    {
      unit: ' m/s',
      digits: 0,
      curves: [{name: 'speed', colour: '#4cc9f0', of: (pose) => pose.speed}]
    },
    {unit: ' m', digits: 0, curves: [{name: 'height', colour: '#7ddf64', of: height}]},
    {
      unit: '',
      digits: 2,
      range: [-1, 1],
      curves: [
        stick('throttle', '#8d9db8'), stick('yaw', '#c792ff'), stick('roll', '#ff6b5e'),
        stick('pitch', '#ffd83d')
      ],
    },
  ];
};

class Plots {
  /** @param {TimeAxis} axis */
  constructor(axis) {
    this.axis = axis;
    this.hasChanged = watcher();
  }

  /** @type {(plots: Plot[], ship: Thing | undefined) => void} */
  draw(plots, ship) {
    const {axis} = this;
    const context = sized(byId('plots'), PLOT_PX * plots.length);
    const all = ship?.poses ?? [];
    const poses = all.slice(Math.max(indexAt(all, axis.from), 0), indexAt(all, axis.to) + 2);
    if (poses.length === 0) return;
    plots.forEach(({range, curves, unit}, row) => {
      const [low, high] = range ??
          poses.map(curves[0].of)
              .reduce(
                  ([a, b], value) => [Math.min(a, value), Math.max(b, value)],
                  [Infinity, -Infinity]);
      const y = (/** @type {number} */ value) =>
          PLOT_PX * (row + 1) - 5 - (PLOT_PX - 10) * (value - low) / Math.max(high - low, 1);
      context.fillStyle = '#121b2b';
      context.fillRect(0, PLOT_PX * row + 1, axis.width, PLOT_PX - 2);
      for (const curve of curves) {
        context.strokeStyle = curve.colour;
        context.beginPath();
        for (const pose of poses) context.lineTo(axis.x(pose.t), y(curve.of(pose)));
        context.stroke();
      }
      context.fillStyle = '#8d9db8';
      context.fillText(`${high.toFixed(0)}${unit}`, 3, PLOT_PX * row + 8);
      context.fillText(`${low.toFixed(0)}${unit}`, 3, PLOT_PX * (row + 1) - 8);
    });
  }

  /** @type {(flight: Flight, state: State) => void} */
  show(flight, {t, selected}) {
    const {from, to, width} = this.axis;
    const plots = plotsOf(flight);
    if (this.hasChanged(selected, from, to, width, flight.end | 0)) this.draw(plots, selected);
    const pose = selected?.isThere(t) ? selected.sampleAt(t) : undefined;
    byId('readings').replaceChildren(...plots.map(({curves, unit, digits}) => {
      const reading = (/** @type {Curve} */ {name, colour, of}) => element(
          'div', {style: {color: colour}},
          `${name} ${pose ? of(pose).toFixed(digits) + unit : ''}`);
      return element('div', {}, ...curves.map(reading));
    }));
  }
}
