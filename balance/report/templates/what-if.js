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

const decimals = (size) => (size >= 100 ? 0 : size >= 3 ? 1 : 2);

// Its size with more decimals, if the usual ones would round it on to one of a goal's bounds, off one or past one.
function finer(number, unit, goal) {
  const scale = unit === "share" ? 100 : 1, usual = unit === "share" ? 1 : decimals(Math.abs(number)), most = 8;
  const sides = (digits) => goal.map((end) => end === null || Math.sign(fixed(scale * number, digits) - fixed(scale * end, most))).join();
  let digits = usual;
  while (sides(digits) !== sides(most)) digits++;
  return digits === usual ? "" : Number(fixed(scale * Math.abs(number), digits)).toLocaleString("en", { minimumFractionDigits: digits });
}

function amount(number, unit, goal = null, bare = false) {
  const size = Math.abs(number), sign = number < 0 ? "−" : "", fine = finer(number, unit, goal ?? []);
  if (unit === "share") {
    if (fine) return `${sign}${fine}%`;
    if (size < 0.0005) return number > 0 ? words.nearlyNone : "0%";
    if (number >= 0.9995 && number <= 1) return number < 1 ? words.nearlyAll : "100%";
    return `${sign}${fixed(100 * size, 1)}%`;
  }
  const rounded = size < 0.01 ? size.toPrecision(1) : fixed(size, decimals(size));
  const text = sign + (fine || Number(rounded).toLocaleString("en", { maximumFractionDigits: 12 }));
  return unit === "minutes" && !bare ? say(words.minutes, { number: text }) : text;
}

function estimateText([value, ...ends], unit, goal) {
  if (value !== null) return amount(value, unit, goal);
  const [low, high] = ends.map((end) => end !== null && amount(end, unit, goal));
  return say(low && high ? words.between : low ? words.more : high ? words.less : words.unknown, { low, high });
}

function intervalText([value, ...ends], unit, goal) {
  const [low, high] = ends.map((end) => (end === null ? "?" : amount(end, unit, goal, true)));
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

function drawFigures(figures, found, doubts) {
  const verdictCell = ({ verdict, doubted }) => element("td", `verdict ${doubted ? "too_close" : verdict}`, doubted ?? data.verdicts[verdict]);
  const verdicts = [];
  const rows = figures.map(({ metric, label, unit, goal }, at) => {
    const { estimate, isRough, asCut, ofFirst } = found[at] ?? {};
    const number = estimate ? estimateText(estimate, unit, goal) : words.untraced;
    const text = (isRough && /^\d/.test(number) ? say(words.about, { number }) : number) + (asCut ? " *" : "") + (ofFirst ? " ‡" : "");
    const cells = [element("td", "", label), element("td", "figure", [text, element("small", "", estimate ? intervalText(estimate, unit, goal) : "")])];
    if (!goal) return element("tr", "", verdicts.length ? [...cells, element("td", "", "")] : cells);
    const verdict = estimate ? verdictOn(estimate, goal) : "undecidable";
    verdicts.push({ verdict, doubted: doubts[metric]?.[verdict] });
    return element("tr", "", [...cells, verdictCell(verdicts.at(-1))]);
  });
  if (verdicts.length > 1) {
    const deciding = data.bestFirst.map((name) => verdicts.filter(({ verdict }) => verdict === name)).findLast((some) => some.length);
    const stands = deciding[0].verdict === "missed"; // one miss that is in no doubt is enough
    const worst = deciding.find(({ doubted }) => stands === !doubted) ?? deciding[0];
    rows.push(element("tr", "", [element("td", "", element("b", "", words.allGoals)), element("td", "", ""), verdictCell(worst)]));
  }
  find("tbody").replaceChildren(...rows);
}

// The switches show the two variants that they run between, and say nothing of any other.
function settleSwitches(table) {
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
}

// The games at a table, with the variants that they are or lie between. A page may lack a mix's.
function chosen(table) {
  const variant = form.elements.variant.selectedIndex;
  if (variant < data.variants.length) return { played: table.variants[variant], variants: [variant] };
  const bits = switches.reduce((bits, box, at) => bits | (box.checked << at), 0);
  const variants = data.ends.filter((_, end) => switches.some((box) => box.checked === (end === 1)));
  return { played: table.mixes?.played[table.mixes.places[bits]], variants };
}

// The lengths are kept to the quarter minute, so the run's own figure stands for its own lesson.
function classFigure(table, pace, minutes) {
  const own = chosen(table).played.estimates.class_finishes;
  if (own && pace === 1 && minutes === data.lesson.minutes - data.lesson.setUp) return { estimate: own };
  const isKnown = ([at]) => chosen(data.tables[at]).played && (pace === 1 || !chosen(data.tables[at]).played.feels_the_pace);
  if (!table.classes.length || !table.classes.flat().every(isKnown)) return { estimate: [null, null, null] };
  const one = (there) => {
    const { played, variants } = chosen(there), limits = variants.map((variant) => there.limits[variant]);
    return new Repaced(played, pace, { ...data, sizes: table.classes.flat().length }).overWithin(minutes, played.feels_the_pace ? limits : [null]);
  };
  return allOver(table.classes.map((mix) => mix.map(([at, count]) => [one(data.tables[at]), count])));
}

function redraw() {
  const table = data.tables[form.elements.table.selectedIndex], slider = form.elements.pace;
  settleSwitches(table);
  const { played, variants } = chosen(table);
  slider.disabled = played.feels_the_pace;
  const stop = slider.disabled ? data.paces.indexOf(1) : slider.valueAsNumber, pace = data.paces[stop];
  const games = new Repaced(played, pace, data);
  slider.setAttribute("aria-valuetext", (find(".pace b").textContent = `× ${pace}`));
  find("figcaption").textContent = say(words.title, { number: pace, table: table.name });
  find(".series b").textContent = form.elements.variant.selectedOptions[0].textContent;
  find("svg").setAttribute("fill", data.colours[form.elements.variant.selectedIndex]);
  const median = games.figure("minutes_median");
  find(".series span").textContent = say(words.median, { number: estimateText(median.estimate, "minutes") }) + (median.ofFirst ? " ‡" : "");
  drawHistogram(games, data.axes[table.axes[stop]]);
  const minutes = Math.floor(form.elements.lesson.value - Math.max(0, form.elements.setUp.value));
  const ofClass = minutes > 0 ? classFigure(table, pace, minutes) : { estimate: [null, null, null] };
  const found = table.figures.map(({ metric }) => (metric === "class_finishes" ? ofClass : games.figure(metric)));
  const doubts = variants.length === 1 ? { ...table.doubts[variants[0]] } : {};
  if (minutes !== data.lesson.minutes - data.lesson.setUp) delete doubts.class_finishes;
  drawFigures(table.figures, found, doubts);
  const remarks = [
    minutes <= 0 && words.noTime,
    pace === 1 && words.refuted,
    found.some((figure) => figure?.asCut) && words.asCut,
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
