// A page with data in it is a debrief. Without, it has come from a server, and watches that.
'use strict';

const dataNodes = document.querySelectorAll('script.flight');
const viewer = new Viewer(dataNodes.length === 0);

async function showDebrief() {
  const flight = viewer.flight = await Flight.load(dataNodes);
  document.title = `${flight.title} · Sortie debrief`;
  byId('title').textContent = flight.title;
  note('recording', flight.notes.join(' '));
  viewer.obeyLink();
  addEventListener('hashchange', () => viewer.obeyLink());
}

function showLive() {
  const live = new Live(viewer);
  const seat = linkNow().get('play');
  byId('title').textContent = '';
  if (seat) {
    viewer.play = new Play(viewer, live, seat);
  } else {
    addEventListener('hashchange', () => live.obeyLink());
  }
  live.connect();
}

if (viewer.isLive) {
  showLive();
} else {
  showDebrief().catch(
      (error) => note('recording', `This debrief cannot be shown: ${error.message}`));
}
