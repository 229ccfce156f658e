// The first page, when no config is open: go on with one that is here, or choose a game.

import { button, element, fill } from "./elements.js";
import { Refused, call } from "./server.js";
import { _ } from "./words.js";

/** @param {HTMLElement} main */
export async function offer(main) {
  const { configs, built_in, examples, in_python, place, folder } = await call("offers");
  const problem = element("div", { role: "alert" });
  const name = element("input", { value: folder, required: true });

  /** @param {string} what @param {object} given */
  async function go(what, given) {
    main.inert = true;
    try {
      await call(what, given);
      location.reload();
    } catch (error) {
      main.inert = false;
      if (!(error instanceof Refused)) throw error;
      fill(problem, element("p", { className: "fault" }, error.message));
      name.focus();
    }
  }

  const row = (/** @type {HTMLElement[]} */ buttons) => element("div", { className: "offers" }, ...buttons);
  const games = (/** @type {Record<string, string>} */ titles) =>
    row(Object.entries(titles).map(([game, title]) => button(title, () => go("begin", { game, folder: name.value.trim() }))));
  fill(
    main,
    configs.length > 0 && element("h2", {}, _("Go on with")),
    row(configs.map((/** @type {string} */ config) => button(config, () => go("choose", { config })))),
    element("h2", {}, _("Choose a game")),
    games(built_in),
    element("h2", {}, _("Or make your own game from an example")),
    games(examples),
    element("details", {}, element("summary", {}, _("Examples in Python")), games(in_python)),
    element("p", {}, element("label", {}, _("Your work goes in a new folder:"), " ", name), " ", element("span", { className: "quiet" }, _("in {place}", { place }))),
    problem,
  );
}
