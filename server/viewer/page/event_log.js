// What was said, ordered and done, to search and to jump through.
'use strict';

const LOG_PAGE = 200;

class EventLog {
  /**
   * @param {(entry: LogEntry) => void} jump
   * @param {() => void} redraw
   */
  constructor(jump, redraw) {
    this.jump = jump;
    /** @type {LogEntry[]} */
    this.found = [];
    /** @type {LogEntry | undefined} The one that was jumped to, of those at one time. */
    this.picked = undefined;
    this.current = -1;
    this.first = 0;
    this.hasNewSearch = watcher();
    this.hasNewRows = watcher();
    this.hasNewCurrent = watcher();
    byId('search').oninput = byId('kinds').oninput = redraw;
    byId('earlier').onclick = () => this.go(this.current - 1);
    byId('later').onclick = () => this.go(this.current + 1);
    byId('search').onkeydown = (event) => {
      if (event.key === 'Enter') this.go(this.current + (event.shiftKey ? -1 : 1));
    };
  }

  /** @param {number} index */
  go(index) {
    this.picked = this.found[clamp(index, 0, this.found.length - 1)];
    if (this.picked) this.jump(this.picked);
  }

  /** @type {(flight: Flight, state: State) => void} */
  show({events}, {t}) {
    const [query, kind] = [inputOf('search').value.toLowerCase(), inputOf('kinds').value];
    if (this.hasNewSearch(events, events[0], events.length, query, kind)) {
      const words = query.split(/\s+/);
      this.found = events.filter((entry) => {
        const text = entry.text.toLowerCase();
        return (!kind || entry.kind === kind) && words.every((word) => text.includes(word));
      });
      byId('count').textContent = `${this.found.length} of ${events.length} events`;
    }
    const isPicked = this.picked && Math.abs(t - this.picked.t) < 0.011;
    const picked = isPicked && this.picked ? this.found.indexOf(this.picked) : -1;
    this.current = picked >= 0 ? picked : indexAt(this.found, t);
    // A long log shows the pages round the present one.
    this.first = LOG_PAGE * Math.max(Math.floor(this.current / LOG_PAGE) - 1, 0);
    const list = byId('log');
    if (this.hasNewRows(this.found, this.first)) {
      list.replaceChildren(
          ...this.found.slice(this.first, this.first + 3 * LOG_PAGE).map((entry, i) => {
            const row = element(
                'button', {className: entry.kind}, element('time', {}, entry.t.toFixed(1)),
                element('span', {}, entry.text));
            row.onclick = () => this.go(this.first + i);
            return row;
          }));
    }
    if (!this.hasNewCurrent(this.found, this.current)) return;
    const rows = /** @type {HTMLElement[]} */ ([...list.children]);
    rows.forEach(
        (row, i) => row.setAttribute('aria-pressed', String(this.first + i === this.current)));
    const row = rows[this.current - this.first];
    if (row) {
      list.scrollTop = clamp(
          list.scrollTop, row.offsetTop + 3 * row.offsetHeight - list.clientHeight, row.offsetTop);
    }
  }
}
