// The colours of teams, states and dangers.
'use strict';

const TEAM_COLOURS = ['#4cc9f0', '#ff6b5e', '#7ddf64', '#ffa94d', '#c792ff', '#f783ac'];
/** @type {Record<string, string>} */
const STATE_COLOURS = {
  hold: '#71809a',
  go_to: '#58a6e8',
  patrol: '#46c2b0',
  follow: '#8f9cf5',
  escort: '#7fb0f0',
  guard: '#3fa98a',
  formation: '#a3aee0',
  leave_zone: '#d46a9f',
  search: '#d9d27e',
  attack: '#e9a15b',
  take_cover: '#6fcf7c',
  retrace: '#ff5fd0',
  recover: '#ff5fd0',
  await_terrain: '#d46a9f',
  evade: '#6fcf7c',
  break: '#9bd65a',
  pursue: '#5b84c9',
  reposition: '#55c7d8',
  break_out: '#9bd65a',
  jink: '#b48cf2',
  attack_run: '#f0794f',
  hold_and_fire: '#ef5875',
  circle_strafe: '#f2c14e',
  // On the ground: earth colours.
  parked: '#8d7b68',
  taxi: '#b39b7d',
  to_runway: '#b39b7d',
  to_parking: '#b39b7d',
  pull_off: '#b39b7d',
  line_up: '#d4bd9a',
  wait: '#71809a',
  // Leaving and coming back: blues, then teals.
  take_off: '#a5d8ff',
  run: '#a5d8ff',
  climb_out: '#74c0fc',
  form_up: '#a3aee0',
  control_area: '#3fa98a',
  dock: '#63e6be',
  flee: '#4fa3b8',
  return: '#4fa3b8',
  inbound: '#4fa3b8',
  join: '#3bc9db',
  downwind: '#66d9e8',
  base: '#99e9f2',
  land: '#63e6be',
  final: '#63e6be',
  flare: '#c3fae8',
  roll_out: '#38d9a9',
  go_around: '#d46a9f',
  // Attacking, in the air or on the ground: yellows to reds.
  strike: '#e9a15b',
  spacing: '#b5a65a',
  set_up: '#d9b96e',
  run_in: '#f0794f',
  strafe: '#ef5875',
  rockets: '#ff8787',
  level_bombing: '#f06595',
  dive_bombing: '#fa5252',
  pull_out: '#55c7d8',
  climb_to_target: '#7c9fe0',
  turn_and_shoot: '#ef5875',
  max_rate_turn: '#f0794f',
  sustained_turn: '#f2c14e',
  high_yo_yo: '#ffe066',
  low_yo_yo: '#e0a030',
  half_loop: '#ffa8a8',
  zoom_climb: '#ffd8a8',
  steep_climb: '#ffc078',
  combat_turn: '#ff922b',
  ascending_spiral: '#e6d690',
  descending_spiral: '#c98a5a',
  // Defending: greens and violets.
  weave: '#6fcf7c',
  dive: '#40b060',
  beam_defense: '#9bd65a',
  skid: '#c0eb75',
  split_s: '#9775fa',
  scissors: '#b48cf2',
  snap_roll: '#e599f7',
  // Emergencies.
  pull_up: '#ff5fd0',
  bail_out: '#ff5fd0',
};

/** @param {number} team */
function teamColour(team) {
  return team === 0 ? '#b4bfce' : TEAM_COLOURS[(team - 1) % TEAM_COLOURS.length];
}

/** @param {string} name */
function stateColour(name) {
  if (Object.hasOwn(STATE_COLOURS, name)) return STATE_COLOURS[name];
  const hue = [...name].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 360, 0);
  return `hsl(${hue}, 55%, 68%)`;
}

/** @param {number} severity Green at 0, and red at 1. */
function dangerColour(severity) {
  return `hsl(${Math.round(140 * (1 - severity))}, 85%, 55%)`;
}
