// Draws the ships, their trails and rounds, and what the selected pilot is thinking.
/* global THREE, point, showArcs, teamColour, dangerColour, element */
/* exported Fleet */
'use strict';

const TRAIL_S = 6;
const BLAST_S = 1.2;
const SPARK_S = 0.2;
const TRACER_S = 0.05;
const LEAST_SHIP_PIXELS = 16;
const MAX_LABELS = 60;

/** A dart that fills a box of size 1. */
function makeHull() {
  const [nose, top, keel, tail] = [[0.5, 0, 0], [-0.2, 0, 0.5], [-0.2, 0, -0.5], [-0.32, 0, 0]];
  const corners = [0.5, -0.5].flatMap((side) => {
    const [root, tip] = [[-0.05, 0.3 * side, 0], [-0.5, side, 0]];
    return [top, keel].flatMap(
        (ridge) => [nose, root, ridge, root, tip, ridge, tip, tail, ridge].flat());
  });
  return new THREE.BufferGeometry().setAttribute(
      'position', new THREE.Float32BufferAttribute(corners, 3));
}

class Fleet {
  constructor(flight, scene, labels, select) {
    const hull = makeHull();
    this.flight = flight;
    this.models = [...flight.ships.values()].map((ship) => {
      const colour = teamColour(ship.team);
      const side = THREE.DoubleSide;
      const mesh = new THREE.Mesh(
          hull,
          new THREE.MeshPhongMaterial(
              {color: colour, emissive: colour, emissiveIntensity: 0.35, flatShading: true, side}));
      mesh.add(new THREE.Mesh(hull, new THREE.MeshBasicMaterial({
        color: colour,
        transparent: true,
        opacity: 0.2,
        depthWrite: false,
        depthFunc: THREE.GreaterDepth,
        side
      })));
      scene.add(mesh);
      const label = element('span', {style: {color: colour}}, ship.name);
      label.onclick = () => select(ship);
      labels.append(label);
      return {ship, colour, mesh, label};
    });
  }

  show(t, selected, ribbons, camera) {
    let labelled = 0;
    for (const {ship, colour, mesh, label} of this.models) {
      mesh.visible = ship.isThere(t);
      label.hidden = true;
      const since = ship.gone ? t - ship.gone.t : 0;
      if (t < ship.t || since > TRAIL_S) continue;
      const {position, orientation} = ship.poseAt(t);
      ribbons.line(ship.trail(t - TRAIL_S, t), colour, [1, ship === selected ? 4.5 : 3], [0, 0.85]);
      if (ship.gone && ship.gone.destroyed && since >= 0 && since < BLAST_S) {
        for (const [reach, tint] of [[2.4, '#ff8a3d'], [1.3, '#fff1c9']]) {
          ribbons.ring(
              position, ship.size.x * reach * Math.sqrt(since / BLAST_S), tint, 6,
              1 - since / BLAST_S);
        }
      }
      if (!mesh.visible) continue;
      mesh.position.copy(position);
      mesh.quaternion.copy(orientation);
      mesh.scale.copy(ship.size).multiplyScalar(
          Math.max(1, LEAST_SHIP_PIXELS * ribbons.metresPerPixel(position) / ship.size.length()));
      const onScreen = position.clone().project(camera);
      label.hidden = onScreen.toArray().some((value) => Math.abs(value) > 1) ||
          (ship !== selected && ++labelled > MAX_LABELS);
      label.style.left = `${50 + 50 * onScreen.x}%`;
      label.style.top = `${50 - 50 * onScreen.y}%`;
    }
    this.showRounds(t, ribbons);
    if (selected && selected.whyAt(t)) this.showThoughts(t, selected, ribbons);
  }

  showRounds(t, ribbons) {
    for (const round of this.flight.roundsNear(t)) {
      const [fired, ended] = [round.fired / 1000, round.ended / 1000];
      const at = (time) =>
          point(round.from).lerp(point(round.to), Math.max(0, (time - fired) / (ended - fired)));
      if (t >= fired && t < ended) {
        const glow = new THREE.Color(teamColour(round.team)).lerp(new THREE.Color('white'), 0.65);
        ribbons.line([at(t - TRACER_S), at(t)], glow, [0.5, 3], [0.1, 1]);
      } else if (round.hit && t >= ended && t < ended + SPARK_S) {
        const age = (t - ended) / SPARK_S;
        ribbons.ring(
            point(round.to), (3 + 9 * age) * ribbons.metresPerPixel(point(round.to)), '#fff1c9', 2,
            1 - age);
      }
    }
  }

  /** The arrows are as long as one second of flight. */
  showThoughts(t, ship, ribbons) {
    const why = ship.whyAt(t);
    const {position} = ship.poseAt(t);
    const velocity = (tenths) => new THREE.Vector3(...tenths).divideScalar(10);
    if (why.route) ribbons.line(why.route.map(point), '#cfd9ea', 2, [0.8, 0.35]);
    showArcs(why, position, ship.size.length(), ribbons);
    const target = this.flight.things.get(why.target);
    if (target && target.isThere(t)) {
      const mark = target.poseAt(t).position;
      ribbons.ring(
          mark, Math.max(0.7 * target.size.length(), 14 * ribbons.metresPerPixel(mark)), 'white',
          1.5, 0.8);
    }
    for (const [, place, , , severity] of why.dangers || []) {
      const colour = dangerColour(severity / 100);
      ribbons.line([position, point(place)], colour, 1.5, [0.1, 0.7]);
      ribbons.ring(
          point(place), (5 + 0.06 * severity) * ribbons.metresPerPixel(point(place)), colour, 3.5);
    }
    if (!why.wanted) return;
    ribbons.arrow(position, velocity(why.wanted), '#3d8bff', 7);
    ribbons.arrow(position, velocity(why.chosen), '#ffd83d', 3);
  }
}
