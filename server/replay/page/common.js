// Colours and small helpers that the whole page shares.
/* exported teamColour, stateColour, dangerColour, spaced, byId, element */
'use strict';

const TEAM_COLOURS = ['#4cc9f0', '#ff6b5e', '#7ddf64', '#ffa94d', '#c792ff', '#f783ac'];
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
  evade: '#6fcf7c',
  break: '#9bd65a',
  pursue: '#5b84c9',
  reposition: '#55c7d8',
  break_out: '#9bd65a',
  jink: '#b48cf2',
  attack_run: '#f0794f',
  hold_and_fire: '#ef5875',
  circle_strafe: '#f2c14e',
};

function teamColour(team) {
  return team === 0 ? '#b4bfce' : TEAM_COLOURS[(team - 1) % TEAM_COLOURS.length];
}

function stateColour(name) {
  return STATE_COLOURS[name] || '#c3cbd9';
}

/** Green at a severity of 0, and red at 1. */
function dangerColour(severity) {
  return `hsl(${Math.round(140 * (1 - severity))}, 85%, 55%)`;
}

function spaced(name) {
  return name.replace(/_/g, ' ');
}

function byId(id) {
  return document.getElementById(id);
}

/** Children that are strings become text, never markup. */
function element(tag, {className = '', style = {}}, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...children);
  return node;
}
