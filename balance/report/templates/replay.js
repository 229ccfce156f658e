// It follows board.js, in one module.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent), { texts, steps, words } = data;
const picture = { ...data, seats: data.seats.map((name) => texts[name]) };
const STEP_MILLISECONDS = 1100, LAST = steps.length - 1;

// Steps share the rows that did not change.
const scenes = [];
for (const step of steps) {
  const rows = (scenes.at(-1) ?? []).slice(0, step.rows);
  rows[0] ??= [];
  for (const [row, start, gone, ...come] of step.changes) {
    rows[row] = [...(rows[row] ?? [])];
    rows[row].splice(start, gone, ...come);
  }
  scenes.push(rows);
}
const shapesAt = (step) => shapesOf(picture, scenes[step].slice(1));

let shown = 0, timer = null;

function show(step) {
  shown = Math.max(0, Math.min(LAST, step));
  const now = shapesAt(shown), before = shapesAt(Math.max(0, shown - 1)), heading = texts[steps[shown].heading];
  const ranks = scenes[shown][0].map((rank) => words.rank.replace("#", rank));
  drawBoard(byId("board"), now, before);
  drawLines(byId("lines"), now);
  drawPanels(byId("panels"), now, before, { seats: picture.seats, ranks, moving: steps[shown].seat });
  byId("heading").textContent = heading;
  byId("told").replaceChildren();
  for (const sentence of steps[shown].told) add(byId("told"), "li", {}, texts[sentence]);
  byId("closing").hidden = shown < LAST;
  byId("count").textContent = `${shown} / ${LAST}`;
  byId("slider").value = shown;
  byId("slider").setAttribute("aria-valuetext", heading);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => { show(shown + 1); if (shown === LAST) setPlaying(false); }, STEP_MILLISECONDS) : null;
  byId("play").textContent = playing ? words.pause : words.play;
}

function go(step) {
  setPlaying(false);
  show(step);
}

const TARGETS = { first: () => 0, back: () => shown - 1, next: () => shown + 1, last: () => LAST };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, target] of Object.entries(TARGETS)) byId(id).onclick = () => go(target());
byId("play").onclick = () => {
  if (!timer) show(shown === LAST ? 0 : shown + 1);
  setPlaying(!timer && shown < LAST);
};
byId("slider").max = LAST;
byId("slider").oninput = (event) => go(Number(event.target.value));
document.onkeydown = (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("pre")) return;
  event.preventDefault();
  go(TARGETS[KEYS[event.key]]());
};
document.querySelector("main").classList.toggle("pictured", frameBoard(byId("board"), picture));
show(Number(location.hash.slice(1)) || 0); // a link may name a turn
document.fonts.ready.then(() => show(shown)); // labels are fitted to their boxes
