const root = document.currentScript.parentElement;
const find = (selector) => root.querySelector(selector);
const { data, words } = JSON.parse(find("[type='application/json']").textContent);
const form = find("form"), switches = [...form.querySelectorAll("[type=checkbox]")];

const say = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

function element(tag, className, content, variables = {}) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...[content].flat());
  for (const [name, value] of Object.entries(variables)) made.style.setProperty(`--${name}`, value);
  return made;
}

// Numbers read as report/numbers.py writes them, where an exact half goes to the even digit.
function fixed(number, digits) {
  const isHalf = (number * 2 ** (digits + 1)) % 2 === 1, down = Math.floor(number * 10 ** digits);
  return (isHalf ? (down + (down % 2)) / 10 ** digits : number).toFixed(digits);
}

function amount(number, unit, bare = false) {
  const size = Math.abs(number), sign = number < 0 ? "−" : "";
  if (unit === "share") {
    if (size < 0.0005) return number > 0 ? words.nearlyNone : "0%";
    if (number >= 0.9995 && number <= 1) return number < 1 ? words.nearlyAll : "100%";
    return `${sign}${fixed(100 * size, 1)}%`;
  }
  const rounded = size < 0.01 ? size.toPrecision(1) : fixed(size, size >= 100 ? 0 : size >= 3 ? 1 : 2);
  const text = sign + Number(rounded).toLocaleString("en", { maximumFractionDigits: 12 });
  return unit === "minutes" && !bare ? say(words.minutes, { number: text }) : text;
}

function estimateText([value, ...ends], unit) {
  if (value !== null) return amount(value, unit);
  const [low, high] = ends.map((end) => end !== null && amount(end, unit));
  return say(low && high ? words.between : low ? words.more : high ? words.less : words.unknown, { low, high });
}

function intervalText([value, ...ends], unit) {
  const [low, high] = ends.map((end) => (end === null ? "?" : amount(end, unit, true)));
  return value === null || low === high ? "" : say(words.range, { low, high });
}

function drawHistogram(games, axis) {
  const { shares, apart } = games.bars(axis);
  const top = data.tops.find((top) => Math.max(...shares, ...Object.values(apart)) <= top) ?? 1;
  const height = Math.round(100 * top);
  find(".histogram").style.setProperty("--top", top);
  find(".scale").replaceChildren(...[`${height}%`, `${height / 2}%`, "0"].map((text) => element("span", "", text)));
  find("svg").setAttribute("viewBox", `0 -${height} ${axis.bars} ${height}`);
  find("path").setAttribute("d", shares.map((share, at) => (share ? `M${at}.05 0v-${fixed(100 * share, 2)}h.9V0` : "")).join(""));
  const goals = axis.goals.map(([at, text], nth) => element("i", at > 0.5 ? "goal late" : "goal", element("span", "", text), { at, nth }));
  find(".plot").replaceChildren(find("svg"), ...goals);
  const axisLabel = find(".ruler b");
  find(".ruler .plot").replaceChildren(...axis.ticks.map(([at, text]) => element("span", "", text, { at })), axisLabel);
  const described = shares.map((share, at) => share && `${at * axis.width}–${(at + 1) * axis.width}: ${amount(share, "share")}`);
  for (const [kind, share] of Object.entries(apart)) {
    const [bar, label] = root.querySelectorAll(`.apart.${kind}`);
    const isBound = kind === "unfinished" && games.isBound, text = amount(share, "share");
    const short = { [words.nearlyNone]: "<0.1%", [words.nearlyAll]: ">99.9%" }[text] ?? (isBound ? `≤${text}` : text);
    bar.hidden = label.hidden = kind === "time_limit" && !share;
    bar.style.setProperty("--share", share);
    bar.firstChild.textContent = short;
    label.textContent = axis.apart[kind];
    described.push(share && `${axis.apart[kind]}: ${short}`);
  }
  find("[role=img]").setAttribute("aria-label", `${axisLabel.textContent}. ${described.filter(Boolean).join("; ")}`);
}

// Returns whether a figure needs the note on games that were cut off.
function drawFigures(games, figures) {
  const verdictCell = (verdict) => element("td", `verdict ${verdict}`, data.verdicts[verdict]);
  const found = figures.map(({ metric }) => games.figure(metric)), verdicts = [];
  const rows = figures.map(({ label, unit, goal }, at) => {
    const { estimate, isRough, asCut, ofFirst } = found[at] ?? {};
    const number = estimate ? estimateText(estimate, unit) : words.untraced;
    const text = (isRough && /^\d/.test(number) ? say(words.about, { number }) : number) + (asCut ? " *" : "") + (ofFirst ? " †" : "");
    const cells = [element("td", "", label), element("td", "figure", [text, element("small", "", estimate ? intervalText(estimate, unit) : "")])];
    if (goal) verdicts.push(estimate ? verdictOn(estimate, goal) : "undecidable");
    return element("tr", "", goal ? [...cells, verdictCell(verdicts.at(-1))] : cells);
  });
  if (verdicts.length > 1) {
    const worst = data.bestFirst.findLast((verdict) => verdicts.includes(verdict));
    rows.push(element("tr", "", [element("td", "", element("b", "", words.allGoals)), element("td", "", ""), verdictCell(worst)]));
  }
  find("tbody").replaceChildren(...rows);
  return found.some((figure) => figure?.asCut);
}

// The switches show the two variants that they run between, and say nothing of any other.
function chosenGames(table) {
  const list = form.elements.variant;
  if (switches.length) {
    find("fieldset").disabled = list.options[data.variants.length].disabled = !table.mixes;
    if (!table.mixes && list.selectedIndex === data.variants.length) list.selectedIndex = data.ends[1];
  }
  const isMix = list.selectedIndex === data.variants.length, end = data.ends.indexOf(list.selectedIndex);
  for (const box of switches) {
    box.indeterminate = !isMix && end < 0;
    if (!isMix) box.checked = end === 1;
  }
  if (!isMix) return table.variants[list.selectedIndex];
  return table.mixes.played[table.mixes.places[switches.reduce((bits, box, at) => bits | (box.checked << at), 0)]];
}

function redraw() {
  const table = data.tables[form.elements.table.selectedIndex], played = chosenGames(table), slider = form.elements.pace;
  slider.disabled = played.feels_the_pace;
  const stop = slider.disabled ? data.paces.indexOf(1) : slider.valueAsNumber, pace = data.paces[stop];
  const games = new Repaced(played, pace, data);
  slider.setAttribute("aria-valuetext", (find(".pace b").textContent = `× ${pace}`));
  find("figcaption").textContent = say(words.title, { number: pace, table: table.name });
  find(".series b").textContent = form.elements.variant.selectedOptions[0].textContent;
  find("svg").setAttribute("fill", data.colours[form.elements.variant.selectedIndex]);
  const median = games.figure("minutes_median");
  find(".series span").textContent = say(words.median, { number: estimateText(median.estimate, "minutes") }) + (median.ofFirst ? " †" : "");
  drawHistogram(games, data.axes[table.axes[stop]]);
  const remarks = [
    drawFigures(games, table.figures) && words.asCut,
    games.all && say(words.ofFirst, { first: amount(games.games, "count"), all: amount(games.all.games, "count"), number: games.all.horizon }),
    games.isBound ? say(words.faster, { number: amount(games.followedFor, "count") }) : games.unfinished > 0 && words.horizon,
    played.feels_the_pace && words.clocked,
    switches.length > 0 && !table.mixes && words.noMixes,
  ];
  find(".remarks").replaceChildren(...remarks.filter(Boolean).map((text) => element("p", "quiet", text)));
}

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function start() {
  for (const table of data.tables) {
    table.variants = await unpacked(table.variants);
    if (table.mixes) table.mixes.played = await unpacked(table.mixes.played);
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (switches.includes(target)) form.elements.variant.selectedIndex = data.variants.length;
    redraw();
  });
  redraw();
  form.hidden = find(".outcome").hidden = false;
  find(".waiting").remove();
}

start();
