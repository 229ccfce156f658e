// A game by hand. The page keeps its table and her moves, and sends them each time.

import { drawBoard, drawLines, drawPanels, frameBoard, markPlaces, shapesOf } from "../../../report/templates/board.js";
import { button, element, fill } from "../elements.js";
import { onChange } from "../files.js";
import { Refused, ask, call, start } from "../server.js";
import { _ } from "../words.js";
import { offer } from "./play/choices.js";
import { tableFields } from "./play/table.js";

/** @typedef {import("./play/table.js").Table} Table */
/** @typedef {{table: Table, moves: string[], rulesKey?: string}} Game */
/**
 * @typedef {{offered: import("./play/table.js").Offered, table: Table, notes: string[], fault?: string, rules_key: string, moves: string[],
 *   picture: import("../../../report/templates/board.js").Picture, rows: number[][], house_rules: string[], question: ?string,
 *   story: {heading: string, lines: {text: string, is_rule: boolean}[]}[], choices: import("./play/choices.js").Choice[],
 *   closing: string[], has_won: boolean, has_secrets: boolean, caveat: string}} Answer
 */

/** @param {HTMLElement} body */
export function mount(body) {
  /** @type {Game} */
  let game = { table: {}, moves: [] };
  /** Her moves that are legal under today's rules. The rest are kept until she makes another, in case she undoes the edit. */
  let legal = game.moves;
  /** @type {import("../../../report/templates/board.js").Shape[]} */
  let before = [];
  let storageKey = "", isStale = false, asked = 0, drawn = "";

  const fields = tableFields((change) => begin(change));
  const notes = element("div", { role: "status" });
  const board = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [name, value] of Object.entries({ class: "board", role: "img", "aria-label": _("The board") })) board.setAttribute(name, value);
  const lines = element("div"), panels = element("div", { className: "panels" }), prompt = element("div", { className: "prompt" });
  const choices = element("div", { className: "choices", role: "group", "aria-label": _("Your move") });
  const story = element("div", { className: "story", "aria-live": "polite" }), caveat = element("p", { className: "quiet" });
  const takeBack = button(_("Take back"), () => play({ ...game, moves: legal.slice(0, -1) }));
  const newGame = button(_("New game"), () => begin({ number: Number(game.table.number ?? 0) + 1 }));
  const rule = element("select", { "aria-label": _("The rule to wait for") });
  const playOn = button(_("Play on until my rule acts"), () => play({ ...game, moves: legal }, { until: rule.value }));
  const waiting = element("span", { className: "waiting", hidden: true }, playOn, rule);
  const table = element(
    "div",
    { className: "playing" },
    element("div", { className: "acting" }, prompt, choices, element("div", { className: "tools" }, takeBack, newGame, waiting), story),
    element("div", { className: "seeing" }, board, lines, panels, caveat),
  );
  fill(body, fields.root, notes, table);

  /** @param {Table} change */
  function begin(change) {
    const chosen = { ...game.table, ...change };
    if (Number(chosen.seat) > Number(chosen.players)) chosen.seat = chosen.players;
    before = [];
    play({ table: chosen, moves: [] });
  }

  /** @param {...(string | Node | false)} said */
  function say(...said) {
    fill(notes, ...said.map((each) => each && element("p", { className: "note" }, each)));
  }

  /** @param {object} given @param {number} number @returns {Promise<?Answer>} */
  async function answerTo(given, number) {
    const quick = await ask("play", given);
    if (!quick?.is_slow || number !== asked) return quick;
    const news = element("span", {}, _("The other players are getting ready…"));
    say(element("span", {}, news, " ", element("progress", { "aria-label": _("Please wait") }), " ", button(_("Stop"), () => call("stop"))));
    const work = await start("play_patiently", given, (now) => (news.textContent = now.notes.at(-1) ?? news.textContent));
    if (work.error) throw new Refused(work.error);
    return work.result;
  }

  /** @param {Game} wanted @param {object} [more] */
  async function play(wanted, more = {}) {
    const number = ++asked, hadFocus = table.contains(document.activeElement);
    [isStale, table.ariaBusy] = [false, "true"];
    try {
      const answer = await answerTo({ table: wanted.table, moves: wanted.moves, ...more }, number);
      if (number !== asked) return;
      if (answer) show(answer, wanted, "until" in more);
      else say(element("span", {}, _("This was stopped."), " ", button(_("Try again"), () => play(wanted, more))));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(notes, element("p", { className: "fault" }, error.message));
    } finally {
      if (number === asked) table.ariaBusy = null;
    }
    const isFocusLost = document.activeElement === document.body || document.activeElement?.matches(":disabled");
    if (hadFocus && isFocusLost) (choices.querySelector("button") ?? newGame).focus({ preventScroll: true });
  }

  /** @param {Answer} answer @param {Game} wanted @param {boolean} hasPlayedOn */
  function show(answer, wanted, hasPlayedOn) {
    legal = answer.moves ?? wanted.moves;
    const isCut = !hasPlayedOn && legal.length < wanted.moves.length;
    const isChanged = wanted.moves.length > 0 && wanted.rulesKey !== answer.rules_key;
    game = { table: answer.table, moves: isCut ? wanted.moves : legal, rulesKey: answer.rules_key };
    localStorage.setItem(storageKey, JSON.stringify(game));
    fields.show(answer.offered, answer.table);
    takeBack.disabled = !legal.length;
    if (answer.fault) {
      drawn = "";
      for (const part of [prompt, choices, story]) fill(part);
      return fill(notes, element("p", { className: "fault" }, answer.fault));
    }
    const counts = { kept: legal.length, all: wanted.moves.length };
    const cut = _("The rules have changed. The game was played again up to your first move that is no longer allowed. Moves kept: {kept} of {all}.", counts);
    say(...answer.notes, isCut ? cut : isChanged && _("The rules have changed. The game was played again with your moves."));
    if (drawn === (drawn = JSON.stringify({ ...answer, notes: [] }))) return;
    showTable(answer);
    showTurn(answer);
  }

  /** @param {Answer} answer */
  function showTable({ picture, rows: [ranks, ...rows], table: { seat } }) {
    const now = shapesOf(picture, rows), old = before.length ? before : now;
    frameBoard(board, picture);
    drawBoard(board, now, old);
    drawLines(lines, now);
    drawPanels(panels, now, old, { seats: picture.seats, ranks: ranks.map((rank) => _("Rank {rank}", { rank })), moving: Number(seat) });
    before = now;
  }

  /** @param {Answer} answer */
  function showTurn(answer) {
    const isOver = answer.closing.length > 0;
    const title = isOver ? (answer.has_won ? _("You win!") : _("The game is over")) : _("Your move, player {seat}", { seat: answer.table.seat });
    const question = answer.question && element("p", { className: "rule" }, answer.question);
    fill(prompt, element("h2", {}, title), question, ...answer.closing.map((line) => element("p", {}, line)));
    offer(choices, answer.choices, {
      make: (name) => table.ariaBusy || play({ ...game, moves: [...legal, name] }),
      mark: (places) => markPlaces(board, answer.picture, places),
    });
    if (isOver && answer.has_secrets) fill(choices, button(_("Show what was hidden"), () => play(game, { shows_all: true })));
    const turns = answer.story.flatMap(({ heading, lines: told }) => [
      element("h3", {}, heading),
      element("ul", {}, ...told.map(({ text, is_rule }) => element("li", { className: is_rule ? "rule" : "" }, text))),
    ]);
    fill(story, turns.length > 0 && element("h2", {}, legal.length ? _("Since your last move") : _("So far")), ...turns);
    const chosen = answer.house_rules.includes(rule.value) ? rule.value : answer.house_rules.at(-1);
    fill(rule, ...answer.house_rules.map((name) => element("option", { value: name, selected: name === chosen }, name)));
    [waiting.hidden, rule.hidden] = [isOver || !answer.house_rules.length, answer.house_rules.length < 2];
    caveat.textContent = answer.caveat;
  }

  const refresh = () => isStale && !body.hidden && play(game);
  onChange(({ config, fault }) => {
    if (storageKey !== (storageKey = `balance play ${config}`)) game = JSON.parse(localStorage.getItem(storageKey) ?? "null") ?? game;
    isStale = !fault;
    table.inert = fields.root.inert = Boolean(fault);
    refresh();
  });
  addEventListener("play-variant", (event) => begin({ variant: /** @type {CustomEvent} */ (event).detail }));
  new MutationObserver(refresh).observe(body, { attributeFilter: ["hidden"] });
}
