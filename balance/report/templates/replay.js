"use strict";
const byId = (id) => document.getElementById(id);
const { texts, shapes, backdrop, spots, steps, seats, words } = JSON.parse(byId("data").textContent);
const UNIT = 100, STEP_MILLISECONDS = 1100, LAST = steps.length - 1;
const COLOURS = ["#56b4e9", "#e69f00", "#5fcfa8", "#e5a3c7", "#f0e442", "#f4875a", "#b3a6f2", "#bbb", "#b5d96b", "#9fe5ee", "#d2b48c", "#ffc9c9"];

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
const shapesAt = (step) => [...backdrop, ...scenes[step].slice(1)].map(([id, ...items]) => ({ ...shapes[id], id, items }));
const point = (at) => (Array.isArray(at) ? at : spots[at]).map((value) => value * UNIT);
const label = (shape) => texts[shape.text] ?? String(shape.seat ?? "");

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function coloured(element, seat) {
  if (seat) element.style.setProperty("--seat", COLOURS[(seat - 1) % COLOURS.length]);
  return element;
}

function write(parent, text, x, y, size, room) {
  const element = add(parent, "text", { x, y, "font-size": size }, text);
  if (text.length > 1 && element.getComputedTextLength() > room) {
    element.setAttribute("textLength", room);
    element.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

function line(parent, [x1, y1], [x2, y2], attributes) {
  add(parent, "line", { x1, y1, x2, y2, ...attributes });
}

// A short one keeps to the corner, clear of links.
function cellLabel(parent, text, x, y) {
  write(parent, text, text.length > 3 ? x : x - 26, y - 31, 28, text.length > 3 ? 92 : 42);
}

// What is left of a tile that was partly covered is not new.
function isPartOf(tile, old) {
  return old.kind === "Tile" && old.seat === tile.seat && old.text === tile.text
    && [0, 1].every((axis) => tile.at[axis] >= old.at[axis] && tile.at[axis] + tile.size[axis] <= old.at[axis] + old.size[axis]);
}

// In the order in which they are painted.
const DRAW = {
  Grid(group, { size: [columns, rows], items }) {
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        add(group, "rect", { x: x * UNIT - 50, y: y * UNIT - 50, width: UNIT, height: UNIT });
        if (items.length) cellLabel(group, texts[items[y * columns + x]], x * UNIT, y * UNIT);
        if (!items.length && !y) write(group, String(x), x * UNIT, -68, 26, 92);
        if (!items.length && !x) write(group, String(y), -68, y * UNIT, 26, 92);
      }
    }
  },
  Tile(group, shape, tokens) {
    const [x, y] = point(shape.at), [width, height] = point(shape.size);
    const gap = Math.min(4, width / 4, height / 4);
    const box = { x: x - 50 + gap, y: y - 50 + gap, width: width - 2 * gap, height: height - 2 * gap, rx: 8 };
    add(group, "rect", box);
    if (shape.striped) add(group, "rect", { ...box, class: "stripes" });
    const middle = [x - 50 + width / 2, y - 50 + height / 2];
    if (tokens.some((token) => String(point(token.at)) === String(middle))) write(group, label(shape), x - 31, y - 30, 26, 26);
    else write(group, label(shape), ...middle, 36, box.width);
  },
  Link(group, { at, to, dashed, arrow }) {
    const from = point(at), end = point(to), [dx, dy] = [end[0] - from[0], end[1] - from[1]];
    const pen = { ...(dashed && { "stroke-dasharray": "10 8" }), ...(arrow && { "marker-end": "url(#head)" }) };
    const [late, early] = [at, to].map((where) => (arrow && !Array.isArray(where) ? Math.min(0.48, 50 / Math.abs(dx), 25 / Math.abs(dy)) : 0));
    // Along a row of spots, an arrow passes below them.
    const below = late && early && !dy && Math.abs(dx) > 1.5 * UNIT;
    if (below) line(group, [from[0], from[1] + 32], [end[0], end[1] + 32], pen);
    else line(group, [from[0] + dx * late, from[1] + dy * late], [end[0] - dx * early, end[1] - dy * early], pen);
  },
  Spot(group, shape, tokens) {
    const [x, y] = point(shape.at), text = label(shape);
    const cut = text.length > 10 ? text.indexOf(" ", text.length / 3) : -1;
    group.classList.toggle("taken", tokens.some((token) => token.at === shape.spot));
    add(group, "rect", { x: x - 47, y: y - 22, width: 94, height: 44, rx: 10 });
    if (cut < 0) return write(group, text, x, y + 1, text.length <= 3 ? 26 : 21, 88);
    write(group, text.slice(0, cut), x, y - 9, 19, 88);
    write(group, text.slice(cut + 1), x, y + 10, 19, 88);
  },
  Token(group, shape, tokens) {
    const together = tokens.filter((token) => String(token.at) === String(shape.at)), onSpot = !Array.isArray(shape.at);
    const across = Math.min(together.length, onSpot ? 6 : 3), place = together.indexOf(shape);
    const radius = onSpot ? 17 : [30, 24, 18][across - 1], gap = Math.min(2 * radius, 150 / across);
    let [x, y] = point(shape.at);
    x += (place % across - (across - 1) / 2) * gap;
    y += Math.floor(place / across) * (onSpot ? 68 : gap) + (onSpot ? -33 : shape.facing === null ? 12 : 0);
    if (shape.facing !== null) {
      add(group, "path", { d: "M0-58 25-18H-25z", transform: `translate(${x} ${y}) rotate(${90 * shape.facing}) scale(${radius / 30})` });
    }
    add(group, "circle", { cx: x, cy: y, r: radius });
    write(group, label(shape), x, y, radius * (label(shape).length > 2 ? 0.62 : 1.35), 1.75 * radius);
  },
};

function drawBoard(now, before) {
  const root = byId("shapes"), tokens = now.filter((shape) => shape.kind === "Token");
  root.replaceChildren();
  for (const [kind, draw] of Object.entries(DRAW)) {
    if (kind === "Spot") drawTrails(root, tokens, before);
    if (kind === "Token") root.append(...root.querySelectorAll(".Link:has([marker-end])")); // over the spots that they cross
    for (const shape of now.filter((each) => each.kind === kind)) {
      const isNew = kind === "Tile" && !before.some((old) => isPartOf(shape, old));
      draw(coloured(add(root, "g", { class: isNew ? "Tile new" : kind }), shape.seat), shape, tokens);
    }
  }
}

// Only where it is plain which token has moved.
function drawTrails(root, tokens, before) {
  for (const token of tokens) {
    const alike = (other) => other.kind === "Token" && other.seat === token.seat && other.text === token.text;
    const was = before.filter(alike);
    if (was.length === 1 && tokens.filter(alike).length === 1 && String(was[0].at) !== String(token.at)) {
      line(root, point(was[0].at), point(token.at), { class: "trail" });
    }
  }
}

function drawPanel(parent, panel, before) {
  if (panel.look === "lines") {
    return add(byId("lines"), "pre", { tabindex: 0 }, [label(panel), ...panel.items.map((item) => texts[item])].join("\n").replace(/^\n/, ""));
  }
  const element = add(parent, "div", { class: `panel ${panel.look}` });
  const old = [...(before.find((shape) => shape.id === panel.id)?.items ?? [])];
  add(element, "b", {}, label(panel));
  for (const item of panel.items) {
    const place = panel.look === "cards" ? old.indexOf(item) : 0; // cards move along a hand, and numbers keep their places
    const isNew = place < 0 || old.splice(place, 1)[0] !== item;
    add(element, "span", isNew ? { class: "new" } : {}, texts[item]);
  }
  if (!panel.items.length) element.append("—");
  else if (panel.span) add(element, "meter", { min: panel.span[0], max: panel.span[1], value: texts[panel.items[0]], "aria-label": label(panel) });
}

function drawPanels(step, now, before) {
  const root = byId("panels"), ranks = scenes[step][0];
  root.replaceChildren();
  byId("lines").replaceChildren();
  const table = add(root, "section", { class: "table" });
  const ofSeat = seats.map((name, index) => {
    const section = coloured(add(root, "section", steps[step].seat === index + 1 ? { class: "moving" } : {}), index + 1);
    const heading = add(section, "h3");
    add(heading, "span", { class: "badge", "aria-hidden": true }, index + 1);
    heading.append(texts[name]);
    if (ranks.length > 1) add(heading, "small", {}, words.rank.replace("#", ranks[index]));
    return section;
  });
  for (const panel of now.filter((shape) => shape.kind === "Panel")) drawPanel(ofSeat[panel.seat - 1] ?? table, panel, before);
  if (!table.children.length) table.remove();
}

function frameBoard() {
  const onBoard = shapes.filter((shape) => shape.kind in DRAW);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const shape of onBoard) {
    const [width, height] = point(shape.size ?? [1, 1]), edge = shape.kind === "Grid" ? 85 : 54;
    for (const [x, y] of [point(shape.at), point(shape.to ?? shape.at)]) {
      [left, top] = [Math.min(left, x - edge), Math.min(top, y - edge)];
      [right, bottom] = [Math.max(right, x + width - 42), Math.max(bottom, y + height - 42)];
    }
  }
  if (onBoard.length) byId("board").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  else byId("board").style.display = "none";
  document.querySelector("main").classList.toggle("pictured", onBoard.length > 0 || shapes.some((shape) => shape.look === "lines"));
}

let shown = 0, timer = null;

function show(step) {
  shown = Math.max(0, Math.min(LAST, step));
  const now = shapesAt(shown), before = shapesAt(Math.max(0, shown - 1)), heading = texts[steps[shown].heading];
  drawBoard(now, before);
  drawPanels(shown, now, before);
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
frameBoard();
show(0);
document.fonts.ready.then(() => show(shown)); // labels are fitted to their boxes
