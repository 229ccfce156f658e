// Draws a game's board and panels, for a replay and for a game by hand.
// Jinja includes it in a replay, so no two opening braces may touch.

/** @typedef {number | number[]} Where a spot's number, or x and y */
/** @typedef { {texts: string[], shapes: any[], backdrop: number[][], spots: number[][], seats: string[]} } Picture */
/**
 * Its kind says which of these it has. `key` tells a panel from the others.
 * @typedef { {kind: string, key: string, label: string, items: string[], seat?: number, at: number[], to: number[], size: number[],
 *   spot?: number, isOnSpot: boolean, endsOnSpot: boolean, facing: ?number, look: string, span: ?number[], dashed: boolean, arrow: boolean, striped: boolean} } Shape
 */

const UNIT = 100;
const COLOURS = ["#56b4e9", "#e69f00", "#5fcfa8", "#e5a3c7", "#f0e442", "#f4875a", "#b3a6f2", "#bbb", "#b5d96b", "#9fe5ee", "#d2b48c", "#ffc9c9"];

/** @param {Picture} picture @param {Where} where */
const point = (picture, where) => (Array.isArray(where) ? where : picture.spots[where]).map((value) => value * UNIT);

/** @param {Picture} picture @param {number[][]} rows each a shape's number, and those of its texts @returns {Shape[]} */
export function shapesOf(picture, rows) {
  return [...picture.backdrop, ...rows].map(([id, ...items]) => {
    const shape = picture.shapes[id], label = picture.texts[shape.text] ?? String(shape.seat ?? "");
    const [at, to, size] = [shape.at ?? [0, 0], shape.to ?? shape.at ?? [0, 0], shape.size ?? [1, 1]].map((where) => point(picture, where));
    const [isOnSpot, endsOnSpot] = [shape.at, shape.to].map((where) => !Array.isArray(where));
    const key = String([shape.kind, shape.seat, shape.look, label]);
    return { ...shape, key, label, at, to, size, isOnSpot, endsOnSpot, items: items.map((item) => picture.texts[item]) };
  });
}

/** @param {Element} parent @param {string} tag @param {Record<string, unknown>} [attributes] @returns {any} */
function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** @param {HTMLElement} element @param {number} [seat] */
function coloured(element, seat) {
  if (seat) element.style.setProperty("--seat", COLOURS[(seat - 1) % COLOURS.length]);
  return element;
}

/** @param {Element} parent @param {string} text @param {number} x @param {number} y @param {number} size @param {number} room */
function write(parent, text, x, y, size, room) {
  const element = add(parent, "text", { x, y, "font-size": size }, text);
  if (text.length > 1 && element.getComputedTextLength() > room) {
    element.setAttribute("textLength", room);
    element.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

/** @param {Element} parent @param {number[]} from @param {number[]} to @param {Record<string, unknown>} attributes */
function line(parent, [x1, y1], [x2, y2], attributes) {
  add(parent, "line", { x1, y1, x2, y2, ...attributes });
}

/** A short one keeps to the corner, clear of links. @param {Element} parent @param {string} text @param {number} x @param {number} y */
function cellLabel(parent, text, x, y) {
  write(parent, text, text.length > 3 ? x : x - 26, y - 31, 28, text.length > 3 ? 92 : 42);
}

/** What is left of a tile that was partly covered is not new. @param {Shape} tile @param {Shape} old */
function isPartOf(tile, old) {
  return old.key === tile.key
    && [0, 1].every((axis) => tile.at[axis] >= old.at[axis] && tile.at[axis] + tile.size[axis] <= old.at[axis] + old.size[axis]);
}

/** In the order in which they are painted. @type {Record<string, (group: Element, shape: Shape, tokens: Shape[]) => void>} */
const DRAW = {
  Grid(group, { size, items }) {
    const [columns, rows] = size.map((length) => length / UNIT);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        add(group, "rect", { x: x * UNIT - 50, y: y * UNIT - 50, width: UNIT, height: UNIT });
        if (items.length) cellLabel(group, items[y * columns + x], x * UNIT, y * UNIT);
        if (!items.length && !y) write(group, String(x), x * UNIT, -68, 26, 92);
        if (!items.length && !x) write(group, String(y), -68, y * UNIT, 26, 92);
      }
    }
  },
  Tile(group, shape, tokens) {
    const [x, y] = shape.at, [width, height] = shape.size;
    const gap = Math.min(4, width / 4, height / 4);
    const box = { x: x - 50 + gap, y: y - 50 + gap, width: width - 2 * gap, height: height - 2 * gap, rx: 8 };
    add(group, "rect", box);
    if (shape.striped) add(group, "rect", { ...box, class: "stripes" });
    const middle = [x - 50 + width / 2, y - 50 + height / 2];
    if (tokens.some((token) => String(token.at) === String(middle))) write(group, shape.label, x - 31, y - 30, 26, 26);
    else write(group, shape.label, middle[0], middle[1], 36, box.width);
  },
  Link(group, { at: from, to: end, isOnSpot, endsOnSpot, dashed, arrow }) {
    const [dx, dy] = [end[0] - from[0], end[1] - from[1]];
    const pen = { ...(dashed && { "stroke-dasharray": "10 8" }), ...(arrow && { "marker-end": "url(#head)" }) };
    const [late, early] = [isOnSpot, endsOnSpot].map((isSpot) => (arrow && isSpot ? Math.min(0.48, 50 / Math.abs(dx), 25 / Math.abs(dy)) : 0));
    // Along a row of spots, an arrow passes below them.
    const below = late && early && !dy && Math.abs(dx) > 1.5 * UNIT;
    if (below) line(group, [from[0], from[1] + 32], [end[0], end[1] + 32], pen);
    else line(group, [from[0] + dx * late, from[1] + dy * late], [end[0] - dx * early, end[1] - dy * early], pen);
  },
  Spot(group, shape, tokens) {
    const [x, y] = shape.at, text = shape.label;
    const cut = text.length > 10 ? text.indexOf(" ", text.length / 3) : -1;
    group.classList.toggle("taken", tokens.some((token) => token.isOnSpot && String(token.at) === String(shape.at)));
    add(group, "rect", { x: x - 47, y: y - 22, width: 94, height: 44, rx: 10 });
    if (cut < 0) return write(group, text, x, y + 1, text.length <= 3 ? 26 : 21, 88);
    write(group, text.slice(0, cut), x, y - 9, 19, 88);
    write(group, text.slice(cut + 1), x, y + 10, 19, 88);
  },
  Token(group, shape, tokens) {
    const together = tokens.filter((token) => String(token.at) === String(shape.at)), onSpot = shape.isOnSpot;
    const across = Math.min(together.length, onSpot ? 6 : 3), place = together.indexOf(shape);
    const radius = onSpot ? 17 : [30, 24, 18][across - 1], gap = Math.min(2 * radius, 150 / across);
    let [x, y] = shape.at;
    x += (place % across - (across - 1) / 2) * gap;
    y += Math.floor(place / across) * (onSpot ? 68 : gap) + (onSpot ? -33 : shape.facing === null ? 12 : 0);
    if (shape.facing !== null) {
      add(group, "path", { d: "M0-58 25-18H-25z", transform: `translate(${x} ${y}) rotate(${90 * shape.facing}) scale(${radius / 30})` });
    }
    add(group, "circle", { cx: x, cy: y, r: radius });
    write(group, shape.label, x, y, radius * (shape.label.length > 2 ? 0.62 : 1.35), 1.75 * radius);
  },
};

/** @param {Element} board an svg @param {Shape[]} now @param {Shape[]} before */
export function drawBoard(board, now, before) {
  board.replaceChildren();
  const defs = add(board, "defs"), root = add(board, "g"), tokens = now.filter((shape) => shape.kind === "Token");
  const stripes = add(defs, "pattern", { id: "stripes", width: 16, height: 16, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" });
  add(stripes, "rect", { width: 7, height: 16, fill: "#fff", opacity: 0.65 });
  const head = add(defs, "marker", { id: "head", viewBox: "0 0 10 10", refX: 8, refY: 5, markerWidth: 4, markerHeight: 4, orient: "auto" });
  add(head, "path", { d: "M0 0 10 5 0 10z", fill: "#444" });
  for (const [kind, draw] of Object.entries(DRAW)) {
    if (kind === "Spot") drawTrails(root, tokens, before);
    if (kind === "Token") root.append(...root.querySelectorAll(".Link:has([marker-end])")); // over the spots that they cross
    for (const shape of now.filter((each) => each.kind === kind)) {
      const isNew = kind === "Tile" && !before.some((old) => isPartOf(shape, old));
      draw(coloured(add(root, "g", { class: isNew ? "Tile new" : kind }), shape.seat), shape, tokens);
    }
  }
}

/** Only where it is plain which token has moved. @param {Element} root @param {Shape[]} tokens @param {Shape[]} before */
function drawTrails(root, tokens, before) {
  for (const token of tokens) {
    const alike = (/** @type {Shape} */ other) => other.key === token.key;
    const was = before.filter(alike);
    if (was.length === 1 && tokens.filter(alike).length === 1 && String(was[0].at) !== String(token.at)) {
      line(root, was[0].at, token.at, { class: "trail" });
    }
  }
}

/** A frame round each place, in place of any before. @param {Element} board @param {Picture} picture @param {Where[]} places */
export function markPlaces(board, picture, places) {
  board.querySelector(".marks")?.remove();
  const marks = add(board, "g", { class: "marks" });
  for (const place of places) {
    const [x, y] = point(picture, place), height = Array.isArray(place) ? 96 : 58;
    add(marks, "rect", { x: x - 50, y: y - height / 2, width: 100, height, rx: 12 });
  }
}

/** @param {Element} parent @param {Shape} panel @param {Shape[]} before */
function drawPanel(parent, panel, before) {
  const element = add(parent, "div", { class: `panel ${panel.look}` });
  const old = [...(before.find((shape) => shape.key === panel.key)?.items ?? [])];
  add(element, "b", {}, panel.label);
  for (const item of panel.items) {
    const place = panel.look === "cards" ? old.indexOf(item) : 0; // cards move along a hand, and numbers keep their places
    const isNew = place < 0 || old.splice(place, 1)[0] !== item;
    add(element, "span", isNew ? { class: "new" } : {}, item);
  }
  if (!panel.items.length) element.append("—");
  else if (panel.span) add(element, "meter", { min: panel.span[0], max: panel.span[1], value: panel.items[0], "aria-label": panel.label });
}

/**
 * @param {Element} root @param {Shape[]} now @param {Shape[]} before
 * @param { {seats: string[], ranks: string[], moving: number} } players the seat that moves is from 1
 */
export function drawPanels(root, now, before, { seats, ranks, moving }) {
  root.replaceChildren();
  const table = add(root, "section", { class: "table" });
  const ofSeat = seats.map((name, index) => {
    const section = coloured(add(root, "section", moving === index + 1 ? { class: "moving" } : {}), index + 1);
    const heading = add(section, "h3");
    add(heading, "span", { class: "badge", "aria-hidden": true }, String(index + 1));
    heading.append(name);
    if (ranks.length > 1) add(heading, "small", {}, ranks[index]);
    return section;
  });
  for (const panel of now.filter((shape) => shape.kind === "Panel" && shape.look !== "lines")) {
    drawPanel(ofSeat[(panel.seat ?? 0) - 1] ?? table, panel, before);
  }
  if (!table.children.length) table.remove();
}

/** @param {Element} root @param {Shape[]} now */
export function drawLines(root, now) {
  root.replaceChildren();
  for (const { label, items } of now.filter((shape) => shape.look === "lines")) {
    add(root, "pre", { tabindex: 0 }, [label, ...items].join("\n").replace(/^\n/, ""));
  }
}

/** Fits the board to all the picture's shapes. Gives whether there is a board or a text in its place. @param {SVGElement} board @param {Picture} picture */
export function frameBoard(board, picture) {
  const shapes = shapesOf(picture, picture.shapes.map((_shape, id) => [id])), onBoard = shapes.filter((shape) => shape.kind in DRAW);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { kind, at, to, size: [width, height] } of onBoard) {
    const edge = kind === "Grid" ? 85 : 54;
    for (const [x, y] of [at, to]) {
      [left, top] = [Math.min(left, x - edge), Math.min(top, y - edge)];
      [right, bottom] = [Math.max(right, x + width - 42), Math.max(bottom, y + height - 42)];
    }
  }
  if (onBoard.length) board.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  board.style.display = onBoard.length ? "" : "none";
  return onBoard.length > 0 || shapes.some((shape) => shape.look === "lines");
}
