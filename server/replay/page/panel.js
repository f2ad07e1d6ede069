// The selected ship: what it is doing and why, its controls, its scores and its dangers.
/* global byId, dangerColour, element, latest, spaced, stateColour, teamColour */
/* exported showPanel */
'use strict';

function section(title, ...children) {
  return [element('h2', {}, title), ...children];
}

function paragraph(...children) {
  return element('p', {}, ...children);
}

function caveat(text) {
  return element('p', {className: 'note'}, text);
}

const RESPONSES = {
  ordinary: 'An arc has triggered: it takes the nearest gap.',
  drastic: 'A collision is close: it only gets clear.',
  slow_down: 'It has to slow down.',
  nose_down: 'It is running out of speed: it lowers the nose.',
  give_way: 'It would pass too near to a ship: it gives way.',
  pull_up: 'The ground is as near as it dares: it pulls away.',
  outrun_missile: 'A missile is coming from far off: it turns away.',
  beam_missile: 'It cannot outrun a missile: it keeps it abeam.',
  evade_missile: 'It moves across a missile’s path.',
};

function weaponLines(flight, {weapons, holdFire, inferred, wanted}) {
  if (inferred && !wanted) return [];
  if (!weapons) return [holdFire ? `It holds fire, because ${holdFire}.` : 'It is firing.'];
  return weapons.map(([target, reason], i) => {
    const name = `Weapon ${i}${target ? `, on ${flight.nameOf(target)},` : ''}`;
    return reason ? `${name} holds, because ${reason}.` : `${name} is firing.`;
  });
}

function stateSection(flight, state, why) {
  const line = (name, reason) => paragraph(
      element('span', {className: 'chip', style: {background: stateColour(name)}}, spaced(name)),
      `because ${reason}.`);
  return section(
      'Doing', line(state.state, state.reason),
      state.maneuver ? line(state.maneuver, state.maneuverReason) : '',
      ...weaponLines(flight, why).map((text) => paragraph(text)));
}

function controlsSection({stick: [throttle, right, up, roll, pitch, yaw], boost, fire}) {
  const pad = (label, x, y) => element(
      'div', {className: 'dim'},
      element(
          'div', {className: 'pad'},
          element('b', {style: {left: `${50 + x / 2}%`, top: `${50 - y / 2}%`}})),
      label);
  const bar = (label, value) =>
      [element('div', {className: 'dim'}, `${label} ${(value / 100).toFixed(2)}`),
       element('div', {className: 'bar'}, element('b', {
                 style: {left: `${50 + Math.min(value, 0) / 2}%`, width: `${Math.abs(value) / 2}%`}
               })),
  ];
  const lamp = (label, on) => element('span', {className: on ? 'lamp on' : 'lamp'}, label);
  return section(
      'Controls',
      element(
          'div', {className: 'controls'}, pad('yaw, pitch', yaw, pitch), pad('strafe', right, up),
          element(
              'div', {}, ...bar('throttle', throttle), ...bar('roll', roll), lamp('BOOST', boost),
              lamp('FIRE', fire))));
}

function targetsSection(flight, {targets = [], target, role, targetReason}) {
  if (targets.length === 0) return section('Target scores', paragraph('It knows of no enemy.'));
  const points = (hundredths) => hundredths ? (hundredths / 100).toFixed(2) : '·';
  const names = [...new Set(targets.flatMap(
      ([, , , terms]) => terms.filter(([, value]) => value).map(([name]) => name)))];
  const head = element(
      'tr', {},
      ...['', ...names, 'total'].map(
          (name) => element('th', {}, element('span', {}, spaced(name)))));
  const rows = targets.map(([number, total, filter, terms]) => {
    const cells = filter ? [Object.assign(
                               element('td', {className: 'dim'}, `ruled out: ${spaced(filter)}`),
                               {colSpan: names.length + 1})] :
                           [...names.map((name) => new Map(terms).get(name)), total].map(
                               (value) => element('td', {}, points(value)));
    return element(
        'tr', {className: number === target ? 'target' : ''},
        element('td', {}, flight.nameOf(number)), ...cells);
  });
  return section(
      'Target scores',
      element(
          'div', {className: 'scores'}, element('table', {}, names.length ? head : '', ...rows)),
      paragraph(`${role ? `Role: ${spaced(role)}. ` : ''}It has ${
          target ? 'this' : 'no'} target because ${targetReason}.`));
}

function avoidanceSection(flight, {wanted, chosen, turnBlocked, response, dangers = []}) {
  const speed = (tenths) => Math.hypot(...tenths) / 10;
  const cosine = wanted.reduce((sum, value, i) => sum + value * chosen[i], 0) /
      (100 * speed(wanted) * speed(chosen));
  const off = Math.round(Math.acos(Math.min(cosine, 1)) * 180 / Math.PI);
  const swatch = (className, style) => element('i', {className, style});
  return section(
      'Avoidance',
      paragraph(
          swatch('wanted'), `wants ${speed(wanted).toFixed(0)} m/s\u2003`, swatch('chosen'),
          `chose ${speed(chosen).toFixed(0)} m/s${off ? `, ${off}° off` : ''}`),
      RESPONSES[response] ? paragraph(RESPONSES[response]) : '',
      turnBlocked ? paragraph('The hull has no room to turn.') : '',
      ...dangers.map(
          ([number, , gap, tenths, severity]) => paragraph(
              swatch('', {background: dangerColour(severity / 100)}),
              `${number ? flight.nameOf(number) : 'The level'}: ${
                  gap < 0 ?
                      'a hit' :
                      `${(gap / 10).toFixed(1)} m clear`} in ${(tenths / 10).toFixed(1)} s`)));
}

/** For when the detail cannot be recomputed. */
function briefSections(flight, {target, targetReason, role, response, inferred}) {
  const choice = target ? `Its target is ${flight.nameOf(target)}` : 'It has no target';
  const targeting = section(
      'Target', paragraph(`${choice}${targetReason ? `, because ${targetReason}` : ''}.`),
      role ? paragraph(`Role: ${spaced(role)}.`) : '');
  if (inferred) return targeting;
  return [
    ...targeting,
    ...section('Avoidance', paragraph(RESPONSES[response] || 'It responds to no danger.')),
    caveat('These decisions are as recorded. This build cannot recompute their detail.'),
  ];
}

function absence(flight, ship, t) {
  if (t < ship.t) return `It appears at ${ship.t.toFixed(1)} s.`;
  const by = ship.gone.by ? ` by ${flight.nameOf(ship.gone.by)}` : '';
  return `It was ${ship.gone.destroyed ? `destroyed${by}` : 'removed'} at ${
      ship.gone.t.toFixed(1)} s.`;
}

function describe(flight, ship, t) {
  if (!ship.isThere(t)) return [paragraph(absence(flight, ship, t))];
  const {sample} = ship.poseAt(t);
  const why = ship.whyAt(t);
  const figures = paragraph(`${(sample.speed / 10).toFixed(0)} m/s · ${sample.health}% health`);
  if (!sample.stick) return [figures, paragraph('No pilot is flying it.')];
  const state = latest(ship.states, t);
  if (!why || !state?.state) {
    return [
      figures, caveat('Its reasons at this time can no longer be recomputed.'),
      ...controlsSection(sample)
    ];
  }
  return [
    figures, why.inferred ? caveat('Inferred by this build, so perhaps not as flown.') : '',
    ...stateSection(flight, state, why), ...controlsSection(sample),
    ...(why.wanted ? [...targetsSection(flight, why), ...avoidanceSection(flight, why)] :
                     briefSections(flight, why))
  ];
}

function showPanel(flight, {t, selected: ship}) {
  if (!ship) return byId('panel').replaceChildren(paragraph('This flight has no ships.'));
  byId('panel').replaceChildren(
      element('h1', {style: {color: teamColour(ship.team)}}, ship.name),
      element('div', {className: 'dim'}, `id ${ship.id} · team ${ship.team} · ${ship.vehicle}`),
      ...describe(flight, ship, t));
}
