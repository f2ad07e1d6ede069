// The selected ship: what it is doing and why, its dangers and its controls.
'use strict';

const MAX_DANGERS = 4;

/** @type {Record<string, string>} */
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

/** @param {string} text */
const caveat = (text) => element('p', {className: 'note'}, text);

/** @param {Doing} doing */
function doingLines({state, reason, maneuver, maneuverReason}) {
  /** @type {(name: string, cause: string) => HTMLElement} */
  const line = (name, cause) => paragraph(
      element('span', {className: 'chip', style: {background: stateColour(name)}}, spaced(name)),
      `because ${cause}.`);
  return [line(state, reason), maneuver ? line(maneuver, maneuverReason) : ''];
}

/** @type {(flight: Flight, ship: Thing, why: Why) => Child[]} */
const weaponLines = (flight, ship, {weapons, holdFire, inferred}) => {
  if (ship.type.weapons.length === 0 || (inferred && !weapons)) return [];
  if (!weapons)
    return [paragraph(holdFire ? `It holds fire, because ${holdFire}.` : 'It is firing.')];
  return weapons.map(
      ([target, reason, left], i) => paragraph(
          element('b', {}, ship.type.weapons[i]), left < 100 ? ` (${left}% left)` : '',
          target ? `, on ${flight.nameOf(target)}` : '',
          reason ? `: held, because ${reason}.` : ': firing.'));
};

/** @type {(ship: Thing, pose: Pose, why: Why | undefined) => Child[]} */
const controlsSection = (ship, {stick, mode}, why) => {
  /** @type {(label: string, x: number, y: number) => HTMLElement} */
  const pad = (label, x, y) => {
    const dot = element('b', {style: {left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%`}});
    return element('div', {className: 'dim'}, element('div', {className: 'pad'}, dot), label);
  };
  /** @type {(label: string, value: number) => HTMLElement[]} */
  const bar = (label, value) => {
    const style = {left: `${50 + 50 * Math.min(value, 0)}%`, width: `${50 * Math.abs(value)}%`};
    return [
      element('div', {className: 'dim'}, `${label} ${value.toFixed(2)}`),
      element('div', {className: 'bar'}, element('b', {style})),
    ];
  };
  /** @type {(label: string, isOn: boolean) => HTMLElement} */
  const lamp = (label, isOn) => element('span', {className: isOn ? 'lamp on' : 'lamp'}, label);
  const systems =
      (why?.systems ??
       []).map(([name, value]) => lamp(value % 100 ? `${name} ${value}%` : name, value > 0));
  const parts = ship.isAircraft ?
      [
        pad('roll, pitch', stick.roll, stick.pitch),
        element(
            'div', {}, ...bar('throttle', stick.throttle), ...bar('rudder', stick.yaw), ...systems,
            lamp('fire', mode.fire)),
      ] :
      [
        pad('yaw, pitch', stick.yaw, stick.pitch),
        pad('strafe', stick.right, stick.up),
        element(
            'div', {}, ...bar('throttle', stick.throttle), ...bar('roll', stick.roll),
            lamp('boost', mode.boost), lamp('fire', mode.fire)),
      ];
  return section('Controls', element('div', {className: 'controls'}, ...parts));
};

/** @type {(flight: Flight, why: Why) => Child[]} The worst danger comes first. */
const avoidanceSection = (flight, {wanted, chosen, turnBlocked, response, dangers = []}) => {
  const answer = Object.hasOwn(RESPONSES, response) ? paragraph(RESPONSES[response]) : '';
  if (!wanted) return section('Avoidance', answer || paragraph('It responds to no danger.'));
  const [wish, choice] = [wanted, chosen ?? wanted].map((tenths) => point(tenths, 10));
  const off =
      wish.length() * choice.length() > 0 ? Math.round(wish.angleTo(choice) * 180 / Math.PI) : 0;
  const worst = [...dangers].sort((a, b) => b[4] - a[4] || a[2] - b[2] || a[3] - b[3]);
  return section(
      'Avoidance',
      paragraph(
          element('i', {className: 'wanted'}), `wants ${wish.length().toFixed(0)} m/s\u2003`,
          element('i', {className: 'chosen'}),
          `chose ${choice.length().toFixed(0)} m/s${off ? `, ${off}° off` : ''}`),
      answer, turnBlocked ? paragraph('The hull has no room to turn.') : '',
      ...worst.slice(0, MAX_DANGERS).map(([number, , gap, tenths, severity]) => {
        const outcome = gap < 0 ? 'a hit' : `${(gap / 10).toFixed(1)} m clear`;
        return element(
            'p', {className: 'hazard'},
            element('i', {style: {background: dangerColour(severity / 100)}}),
            `${number ? flight.nameOf(number) : 'The level'}: ${outcome} in ${
                (tenths / 10).toFixed(1)} s`);
      }),
      worst.length > MAX_DANGERS ?
          element('p', {className: 'dim'}, `And ${worst.length - MAX_DANGERS} lesser dangers.`) :
          '');
};

/** @type {(flight: Flight, ship: Thing, kind: string, t: number) => string | undefined} */
const storyOf = (flight, ship, kind, t) => {
  const entry = flight.events.find((one) => one.ship === ship.number && one.kind === kind);
  return entry && entry.t <= t ? `At ${entry.t.toFixed(1)} s: ${entry.text}.` : undefined;
};

/** @type {(flight: Flight, ship: Thing, pose: Pose, why: Why | undefined) => HTMLElement} */
const figuresOf = (flight, ship, pose, why) => {
  const figures =
      [why?.airspeed === undefined ? `${pose.speed.toFixed(0)} m/s` :
                                     `airspeed ${why.airspeed} m/s`];
  if (ship.isAircraft) {
    const over = why?.height === undefined ? '' : ` (${why.height} over the ground)`;
    figures.push(`height ${(pose.position.z + flight.originHeight).toFixed(0)} m${over}`);
  }
  if (why?.load) {
    const [load, most] = why.load.map((tenths) => tenths / 10);
    figures.push(`${load.toFixed(1)} g${most < 1 ? '' : ` (it could pull ${most.toFixed(1)})`}`);
  }
  return paragraph([...figures, `${pose.health}% health`].join(' · '));
};

/** @type {(flight: Flight, ship: Thing, t: number, isLive: boolean) => Child[]} */
const describe = (flight, ship, t, isLive) => {
  if (t < ship.t || ship.poses.length === 0)
    return [paragraph(`It appears at ${ship.t.toFixed(1)} s.`)];
  const bailOut = storyOf(flight, ship, 'bail_out', t);
  if (ship.gone && t >= ship.gone.t) {
    const end =
        storyOf(flight, ship, 'kill', t) ?? `It was removed at ${ship.gone.t.toFixed(1)} s.`;
    return [paragraph(bailOut ?? ''), paragraph(end)];
  }
  const [pose, why, doing] = [ship.sampleAt(t), ship.whyAt(t), latest(ship.states, t)?.doing];
  const figures = figuresOf(flight, ship, pose, why);
  if (bailOut && doing?.state === 'bail_out')
    return [figures, paragraph(bailOut), paragraph('Nobody is flying it.')];
  if (!pose.mode.piloted)
    return [figures, paragraph('The host flies it, so no pilot has reasons to give.')];
  const doings = doing?.state ?
      section('Doing', ...doingLines({...doing, reason: namingLeader(flight, why, doing.reason)})) :
      [];
  const controls = controlsSection(ship, pose, why);
  if (!why) {
    const missing = isLive ? 'In a large world, a ship has its detail only while it is selected.' :
                             'Its reasons at this time can no longer be recomputed.';
    return [figures, ...doings, caveat(missing), ...controls];
  }
  const head = [
    figures, why.inferred ? caveat('Inferred by this build, so perhaps not as flown.') : '',
    ...doings, ...weaponLines(flight, ship, why)
  ];
  if (why.wanted) {
    return [
      ...head, ...avoidanceSection(flight, why), ...controls,
      ...optionsSection('Avoidance weighed', why.avoidance),
      ...optionsSection('Foresight weighed', why.foresight), ...targetsSection(flight, why),
      ...learntSection(why)
    ];
  }
  const brief = [...head, ...controls, ...section('Target', targetLine(flight, why))];
  if (why.inferred) return brief;
  return [
    ...brief, ...avoidanceSection(flight, why),
    caveat('These decisions are as recorded. This build cannot recompute their detail.')
  ];
};

class Panel {
  /** @param {boolean} isLive */
  constructor(isLive) {
    this.isLive = isLive;
    this.hasChanged = watcher();
  }

  /** @type {(flight: Flight, state: State) => void} */
  show(flight, {t, selected: ship}) {
    const facts = ship ?
        [
          ship.isThere(t), ...[ship.poses, ship.states, ship.whys].map((items) => indexAt(items, t))
        ] :
        [];
    if (!this.hasChanged(flight, flight.start, ship, flight.ships.length > 0, ...facts)) return;
    if (!ship) {
      const text = flight.ships.length ? 'Pick a ship by its name.' : 'There are no ships to show.';
      return byId('panel').replaceChildren(paragraph(text));
    }
    byId('panel').replaceChildren(
        element('h1', {style: {color: teamColour(ship.team)}}, ship.name),
        element(
            'div', {className: 'dim'}, `id ${ship.id} · team ${ship.team} · ${ship.type.vehicle}`),
        ...describe(flight, ship, t, this.isLive));
  }
}
