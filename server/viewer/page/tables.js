// The panel's tables: target scores, the options that were weighed, and what has been learnt.
'use strict';

const SCORED_COLUMNS = 4;

/** @type {(title: string, ...children: Child[]) => Child[]} */
const section = (title, ...children) => [element('h2', {}, title), ...children];
/** @type {(...children: Child[]) => HTMLElement} */
const paragraph = (...children) => element('p', {}, ...children);
/** @param {number} hundredths */
const decimal = (hundredths) => hundredths ? (hundredths / 100).toFixed(2) : '·';

/** @type {(className: string, head: string[], rows: string[][]) => HTMLElement} */
const table = (className, head, rows) => {
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element('table', {className}, row('th', head), ...rows.map((cells) => row('td', cells)));
};

/** @type {(flight: Flight, why: Why | undefined, reason: string) => string} */
const namingLeader = (flight, why, reason) => reason.replace(
    /its (squad's )?leader/g, (words) => why?.leader ? flight.nameOf(why.leader) : words);

/** @type {(flight: Flight, why: Why) => HTMLElement} */
const targetLine = (flight, why) => paragraph(
    why.target ? `Its target is ${flight.nameOf(why.target)}` : 'It has no target',
    why.targetReason ? `, because ${namingLeader(flight, why, why.targetReason)}.` : '.',
    why.role ? ` Role: ${spaced(why.role)}.` : '');

/** @type {(flight: Flight, why: Why) => Child[]} A row for each term, so that none is cut off. */
const targetsSection = (flight, why) => {
  const {targets = [], ruledOut = [], terms = [], target} = why;
  if (!target && targets.length + ruledOut.length === 0)
    return section('Target', paragraph('It knows of no enemy.'));
  const ranked = [...targets].sort((a, b) => Number(b[0] === target) - Number(a[0] === target));
  const [shown, rest] = [ranked.slice(0, SCORED_COLUMNS), ranked.slice(SCORED_COLUMNS)];
  const scores = table('scores', ['', ...shown.map(([number]) => flight.nameOf(number))], [
    ['total', ...shown.map(([, total]) => decimal(total))],
    ...terms.map((name, i) => [spaced(name), ...shown.map(([, , values]) => decimal(values[i]))]),
  ]);
  const others = rest.map(([number, total]) => `${flight.nameOf(number)} ${decimal(total)}`);
  const filters = [...new Set(ruledOut.map(([, filter]) => filter))].map((filter) => {
    const names = ruledOut.filter((row) => row[1] === filter).map(([ship]) => flight.nameOf(ship));
    return element('p', {className: 'dim'}, `Ruled out, ${spaced(filter)}: ${names.join(', ')}.`);
  });
  return section(
      'Target', targetLine(flight, why), shown.length ? scores : '',
      others.length ? element('p', {className: 'dim'}, `Also: ${others.join(', ')}.`) : '',
      ...filters);
};

/** @type {(title: string, options: Weighed[] | undefined) => Child[]} */
const optionsSection = (title, options) => {
  if (!options) return [];
  const terms = options[0][3].map(([name]) => spaced(name));
  const node = table(
      'options', ['', 'cost', ...terms],
      options.map(
          ([name, , cost,
            values]) => [name, decimal(cost), ...values.map(([, value]) => decimal(value))]));
  options.forEach(
      ([, isChosen], i) => node.children[i + 1].classList.toggle('taken', isChosen > 0));
  return section(title, node);
};

/** @param {Why} why */
function learntSection({learnt, speeds}) {
  if (!learnt && !speeds) return [];
  const rows = (learnt ?? []).map(([field, ...values]) => [field.replace(/^\w+\./, ''), ...values]);
  return section(
      'Its craft',
      speeds ? paragraph(`Here it stalls at ${speeds[0]} m/s, turns best at ${
                   speeds[1]} and climbs best at ${speeds[2]}.`) :
               '',
      learnt ? table('learnt', ['', 'sheet', 'learnt'], rows) : '');
}
