// Draws what the selected pilot is thinking. Arrows are as long as one second of flight.
'use strict';

const ARC_LEAST_PIXELS = 70;

/**
 * The directions along an arc in a plane, or round the rim of a cone.
 * @type {(axis: Vector, halfAngle: number, normal?: Vector) => Vector[]}
 */
const outline = (axis, halfAngle, normal) => {
  const steps = normal ? Math.ceil(halfAngle / 0.06) : 12;
  const side = new THREE.Vector3(axis.y - axis.z, axis.z - axis.x, axis.x - axis.y + 1e-3);
  const rim = axis.clone().applyAxisAngle(side.cross(axis).normalize(), halfAngle);
  return Array.from({length: 2 * steps + 1}, (_, i) => {
    const share = i / steps - 1;
    return normal ? axis.clone().applyAxisAngle(normal, share * halfAngle) :
                    rim.clone().applyAxisAngle(axis, share * Math.PI);
  });
};

/**
 * Green while they are watched, and red once triggered.
 * @param {Why} why
 * @param {Vector} centre
 * @param {number} shipSize
 * @param {Ribbons} ribbons
 */
function showArcs({arcs = [], normal}, centre, shipSize, ribbons) {
  const inner = Math.max(1.5 * shipSize, ARC_LEAST_PIXELS * ribbons.metresPerPixel(centre));
  arcs.forEach(([direction, degrees, triggered], i) => {
    // Flat arcs are spread over a few rings, so that those that overlap can be told apart.
    const radius = inner * (normal ? 1 + 0.08 * (i % 5) : 1);
    const halfAngle = THREE.Math.degToRad(Math.max(degrees, 0.5));
    const points = outline(point(direction).normalize(), halfAngle, normal && point(normal, 1))
                       .map((unit) => unit.multiplyScalar(radius).add(centre));
    const colour = dangerColour(triggered);
    ribbons.line(points, colour, normal ? 4 : 2, triggered ? 1 : 0.7);
    if (!triggered) return;
    for (const edge of [points[0], points[normal ? points.length - 1 : points.length >> 1]])
      ribbons.line([centre, edge], colour, 1, [0.1, 0.7]);
  });
}

/** @type {(target: Thing | undefined, t: number, ribbons: Ribbons) => void} */
const showTarget = (target, t, ribbons) => {
  if (!target?.isThere(t)) return;
  const at = target.positionAt(t);
  ribbons.ring(
      at, Math.max(0.7 * target.size.length(), 14 * ribbons.metresPerPixel(at)), 'white', 1.5, 0.8);
};

/** @type {(flight: Flight, ship: Thing, t: number, ribbons: Ribbons) => void} */
const showThoughts = (flight, ship, t, ribbons) => {
  const why = ship.whyAt(t);
  if (!why) return;
  const position = ship.positionAt(t);
  if (why.route) ribbons.line(why.route.map((place) => point(place)), '#cfd9ea', 2, [0.8, 0.35]);
  if (why.height) {
    const foot = position.clone().setZ(position.z - why.height);
    ribbons.line([position, foot], '#cfd9ea', 1, 0.45);
    ribbons.mark(foot, 3, '#cfd9ea', 2, 0.7);
  }
  showArcs(why, position, ship.size.length(), ribbons);
  showTarget(flight.things.get(why.target), t, ribbons);
  for (const [, place, , , severity] of why.dangers ?? []) {
    const colour = dangerColour(severity / 100);
    ribbons.line([position, point(place)], colour, 1.5, [0.1, 0.7]);
    ribbons.mark(point(place), 5 + 0.06 * severity, colour, 3.5);
  }
  for (const [, isChosen, , , velocity] of why.avoidance ?? []) {
    if (velocity && !isChosen) ribbons.arrow(position, point(velocity, 10), '#8d9db8', 1.5);
  }
  if (!why.wanted) return;
  ribbons.arrow(position, point(why.wanted, 10), '#3d8bff', 7);
  ribbons.arrow(position, point(why.chosen ?? why.wanted, 10), '#ffd83d', 3);
};
