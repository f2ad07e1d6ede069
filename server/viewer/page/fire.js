// Draws rounds, bombs and rockets, and where the last two fell.
'use strict';

const SPARK_S = 0.2;
const TRACER_S = 0.05;
const MAX_TRACERS = 600;
const MAX_CRATERS = 200;

/** @type {(flight: Flight, t: number, ribbons: Ribbons) => void} */
const showRounds = (flight, t, ribbons) => {
  const rounds = flight.roundsNear(t).filter(({ended, hit}) => t < ended + (hit ? SPARK_S : 0));
  for (const round of rounds.slice(-MAX_TRACERS)) {
    const at = (/** @type {number} */ time) =>
        point(round.from).addScaledVector(point(round.velocity, 10), Math.max(time - round.t, 0));
    if (t < round.ended) {
      const glow = new THREE.Color(teamColour(round.team)).lerp(new THREE.Color('white'), 0.65);
      ribbons.line([at(t - TRACER_S), at(t)], glow, [0.5, 3], [0.1, 1]);
    } else {
      const age = (t - round.ended) / SPARK_S;
      ribbons.mark(at(round.ended), 3 + 9 * age, '#fff1c9', 2, 1 - age);
    }
  }
};

/** @type {(flight: Flight, t: number, ribbons: Ribbons) => void} */
const showStores = (flight, t, ribbons) => {
  for (const store of flight.stores.slice(0, indexAt(flight.stores, t) + 1).slice(-MAX_CRATERS)) {
    /** @type {Triple[]} */
    const path = store.path;
    const flownS = Math.max(t - store.released, 0);
    if (flownS < store.flight) {
      const step = Math.min(Math.floor(flownS / store.step), path.length - 2);
      const leftS = Math.min(store.step, store.flight - step * store.step);
      const at =
          point(path[step]).lerp(point(path[step + 1]), (flownS - step * store.step) / leftS);
      const trail = [...path.slice(0, step + 1).map((place) => point(place)), at];
      ribbons.line(trail, store.bomb ? '#ffd8a8' : '#e8edf5', [1, 2.5], [0.15, 0.9]);
      ribbons.mark(at, store.bomb ? 4 : 2.5, teamColour(store.team), 4);
    } else if (store.lands) {
      const at = point(path[path.length - 1]);
      const radius = Math.max(store.bomb ? store.blast : 4, 4 * ribbons.metresPerPixel(at));
      const rim = Array.from({length: 17}, (_, i) => {
        const angle = i * Math.PI / 8;
        return new THREE.Vector3(Math.cos(angle), Math.sin(angle), 0.05).setLength(radius).add(at);
      });
      ribbons.line(rim, '#ff8a3d', 2, 0.8);
      showBlast(ribbons, at, 1.5 * radius, flownS - store.flight);
    }
  }
};
