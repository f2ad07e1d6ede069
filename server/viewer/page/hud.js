// What a player sees over the view: the sight, the lead, the way to the enemy, and the radio.
'use strict';

const SIGHT_M = 250;
const HEARD_S = 6;

/** @type {(ship: Thing, t: number) => Vector} */
const velocityOf = (ship, t) => ship.positionAt(t).sub(ship.positionAt(t - 0.1)).divideScalar(0.1);

class Hud {
  constructor() {
    /** @type {Standing | undefined} */
    this.standing = undefined;
    this.hasHeardMore = watcher();
  }

  /** @type {(at: Vector, ribbons: Ribbons) => void} From the middle, if it is out of view. */
  pointTo(at, {camera}) {
    const seen = at.clone().applyMatrix4(camera.matrixWorldInverse);
    if (at.clone().project(camera).toArray().every((value) => Math.abs(value) < 1)) return;
    byId('pointer').hidden = false;
    byId('pointer').style.transform =
        `rotate(${Math.atan2(-seen.y, seen.x)}rad) translateX(30vmin)`;
  }

  /** @type {(flight: Flight, state: State, ribbons: Ribbons) => void} */
  show(flight, {t, selected: ship}, ribbons) {
    const {standing} = this;
    byId('pointer').hidden = true;
    if (!standing || !ship?.isThere(t)) return void (byId('gauges').textContent = '');
    // So that no wall dims it.
    const inFront = (/** @type {Vector} */ place) => place.clone()
                                                         .sub(ribbons.camera.position)
                                                         .setLength(4 * ribbons.camera.near)
                                                         .add(ribbons.camera.position);
    const [at, pose] = [ship.positionAt(t), ship.sampleAt(t)];
    const target = shipCalled(flight, standing.target, t);
    const range = target?.isThere(t) ? target.positionAt(t).distanceTo(at) : undefined;
    const nose = new THREE.Vector3(range ?? SIGHT_M, 0, 0).applyQuaternion(ship.orientationAt(t));
    for (const pixels of [1, 11]) ribbons.mark(inFront(at.clone().add(nose)), pixels, '#7dff9b', 2);
    if (target && range) {
      const drift = velocityOf(target, t).addScaledVector(
          velocityOf(ship, t), standing.roundsInherit ? -1 : 0);
      const lead = target.positionAt(t).addScaledVector(drift, range / standing.roundMps);
      showTarget(target, t, ribbons);
      ribbons.line([target.positionAt(t), lead], '#ffd83d', 1, 0.6);
      ribbons.mark(inFront(lead), 4, '#ffd83d', 3);
      this.pointTo(target.positionAt(t), ribbons);
    }
    const flying = standing.aircraft ?
        [
          `${(at.z + flight.originHeight).toFixed(0)} m up`,
          `throttle ${(100 * standing.throttle).toFixed(0)}%`
        ] :
        [];
    byId('gauges').textContent = [
      `${pose.speed.toFixed(0)} m/s`, ...flying, `${pose.health}% health`,
      ...(target && range ? [`${target.name} at ${range.toFixed(0)} m`] : [])
    ].join(' · ');
    const heard = flight.events.slice(indexAt(flight.events, t - HEARD_S) + 1)
                      .filter(
                          ({kind, ship: number}) => kind === 'kill' ||
                              (['radio', 'order'].includes(kind) &&
                               flight.things.get(number)?.team === ship.team))
                      .slice(-5);
    if (this.hasHeardMore(...heard))
      byId('radio').replaceChildren(...heard.map(({text}) => paragraph(text)));
  }
}
