// The deck, the map, a game's tables and the playtests: one at a time, saved as she goes.

import { button, element, fill } from "../elements.js";
import { look, onChange } from "../files.js";
import { Refused, ask, call } from "../server.js";
import { _ } from "../words.js";
import { Grid } from "./tables/grid.js";

/**
 * @typedef {{file: string, path: string, version: string, rows: import("./tables/grid.js").Row[], header: number,
 *   read_only: string, is_named: boolean, is_playtests: boolean, usual: string[][]}} Shown
 */

/** @param {HTMLElement} body */
export function mount(body) {
  const [choices, about, problem] = [element("div", { className: "choices" }), element("p", { className: "quiet" }), element("div", { role: "alert" })];
  const place = element("div");
  fill(body, choices, about, problem, place);
  /** @type {?{shown: Shown, grid: Grid}} */
  let open = null;
  /** @type {?import("../server.js").Fault} */
  let fault = null;
  let queue = Promise.resolve();

  /** One thing at a time, so that each save knows the version that the last one made. @param {() => Promise<void>} act */
  const inTurn = (act) => (queue = queue.then(act).catch(say));

  /** @param {unknown} error */
  function say(error) {
    if (!(error instanceof Refused)) return void Promise.reject(error);
    const reload = open?.grid.isChanged && button(_("Drop my change"), () => inTurn(() => load(open?.shown.file, true)));
    fill(problem, element("p", { className: "fault" }, error.message, " ", reload));
  }

  /** @param {string} [file] @param {boolean} [drops] what is not saved */
  async function load(file, drops = false) {
    /** @type {{tables: {file: string, title: string}[], shown: ?Shown}} */
    const { tables, shown } = await ask("tables", { file: file ?? "" });
    if (open?.grid.isChanged && !drops) return;
    const hadFocus = choices.contains(document.activeElement);
    fill(choices, ...tables.map((table) => {
      const isAlone = tables.filter((other) => other.title === table.title).length === 1;
      const choose = () => inTurn(() => save().then(() => load(table.file)));
      return button((isAlone && table.title) || table.file, choose, { "aria-pressed": table.file === shown?.file });
    }));
    if (hadFocus) /** @type {?HTMLElement} */ (choices.querySelector("[aria-pressed=true]"))?.focus();
    fill(problem);
    if (!shown) return (open = null), fill(about), fill(place);
    describe(shown);
    if (!drops && open?.shown.file === shown.file && open.shown.version === shown.version) {
      open.shown = shown;
      open.grid.suggest(shown.usual);
    } else {
      const focus = open?.shown.file === shown.file && open.grid.focused;
      open = { shown, grid: new Grid(shown, shown.is_playtests ? _("Add a game") : _("Add a row"), () => inTurn(save)) };
      fill(place, open.grid.element);
      if (focus) open.grid.focus(...focus);
    }
    mark();
  }

  /** @param {Shown} shown */
  function describe({ path, read_only, is_named, is_playtests, rows }) {
    const use = (/** @type {string} */ label) => !is_named && !read_only && button(label, () => inTurn(() => save(true)));
    fill(
      about,
      read_only && element("strong", {}, read_only, " "),
      is_playtests && `${_("Enter the games that were really played. They correct the minutes.")} `,
      path && _("What you save in Excel is picked up: {path}", { path }),
      !is_playtests && !is_named && _("This is the built-in table. Your first change makes a copy of your own."),
      " ",
      is_playtests ? rows.length > 1 && use(_("Use these games")) : use(_("Make a copy for Excel")),
    );
  }

  async function save(evenIfSame = false) {
    if (!open || !(open.grid.isChanged || evenIfSame)) return;
    const { grid, shown } = open;
    const { rows, wereSaved } = grid.toSave();
    const versions = await call("save", { name: "table", arguments: { file: shown.file, version: shown.version, rows } });
    shown.version = versions[shown.file];
    wereSaved();
    fill(problem);
    await look();
  }

  function mark() {
    const isHere = fault?.file?.replaceAll("\\", "/") === open?.shown.file;
    open?.grid.mark(isHere ? fault : null);
  }

  const refresh = () => body.hidden || inTurn(() => load(open?.shown.file ?? fault?.file ?? ""));
  onChange((known) => {
    fault = known.fault;
    refresh();
  });
  addEventListener("hashchange", () => setTimeout(refresh));
  addEventListener("beforeunload", (event) => open?.grid.isChanged && event.preventDefault());
}
