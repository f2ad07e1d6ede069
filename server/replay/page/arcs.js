// Draws a pilot's danger arcs around its ship: green while they are watched, red once triggered.
/* global THREE, dangerColour */
/* exported showArcs */
'use strict';

const ARC_LEAST_PIXELS = 70;

/** The directions along an arc in a plane, or round the rim of a cone. */
function outline(axis, halfAngle, normal) {
  const steps = normal ? Math.ceil(halfAngle / 0.06) : 12;
  const side = new THREE.Vector3(axis.y - axis.z, axis.z - axis.x, axis.x - axis.y + 1e-3);
  const rim = axis.clone().applyAxisAngle(side.cross(axis).normalize(), halfAngle);
  return Array.from({length: 2 * steps + 1}, (_, i) => {
    const share = i / steps - 1;
    return normal ? axis.clone().applyAxisAngle(normal, share * halfAngle) :
                    rim.clone().applyAxisAngle(axis, share * Math.PI);
  });
}

function showArcs({arcs = [], normal}, centre, shipSize, ribbons) {
  const inner = Math.max(1.5 * shipSize, ARC_LEAST_PIXELS * ribbons.metresPerPixel(centre));
  arcs.forEach(([direction, degrees, triggered], i) => {
    // Flat arcs are spread over a few rings, so that those that overlap can be told apart.
    const radius = inner * (normal ? 1 + 0.08 * (i % 5) : 1);
    const points =
        outline(
            new THREE.Vector3(...direction).normalize(),
            THREE.Math.degToRad(Math.max(degrees, 0.5)), normal && new THREE.Vector3(...normal))
            .map((unit) => unit.multiplyScalar(radius).add(centre));
    const colour = dangerColour(triggered);
    ribbons.line(points, colour, normal ? 4 : 2, triggered ? 1 : 0.7);
    if (!triggered) return;
    for (const edge of [points[0], points[normal ? points.length - 1 : points.length >> 1]])
      ribbons.line([centre, edge], colour, 1, [0.1, 0.7]);
  });
}
