// Her rules, and the cookbook's that fit this game. Choosing one opens it as a draft.

import { button, element, fill } from "../elements.js";
import { onChange } from "../files.js";
import { Refused, ask } from "../server.js";
import { _ } from "../words.js";
import { Draft, rewrite } from "./rules/draft.js";

/** @typedef {import("./rules/draft.js").Rule} Rule */

/** @param {HTMLElement} body */
export function mount(body) {
  /** @type {import("./rules/draft.js").Shelf | undefined} */
  let shelf;
  /** @type {Draft | undefined} */
  let draft;
  let [config, isStale, shown] = ["", false, ""];

  const news = element("p", { className: "news", role: "status", tabIndex: -1 });
  const [hers, recipes] = [element("ul"), element("ul")];
  const cookbook = element("details", {}, element("summary", {}, _("Start from a rule in the cookbook")), recipes);
  const invent = button(_("New rule"), () => open({ name: "", form: {} }, true), { className: "primary", disabled: true });
  const list = element("div", { className: "list" }, news, hers, element("p", {}, invent), cookbook);
  fill(body, list);

  /** @param {Rule} rule @param {boolean} isNew */
  function open(rule, isNew) {
    if (!shelf) return;
    draft = new Draft(shelf, structuredClone(rule), isNew, close);
    fill(body, draft.dom);
    body.closest("main")?.scrollTo(0, 0);
    draft.focus();
  }

  /** @param {{name: string, variant: ?string}} [saved] */
  function close(saved) {
    draft = undefined;
    fill(body, list);
    fill(news, saved && _("“{name}” is saved.", { name: saved.name }), saved && " ", saved?.variant && toPlay(saved.variant));
    (saved ? news : invent).focus();
  }

  /** @param {string} variant */
  function toPlay(variant) {
    const onclick = () => dispatchEvent(new CustomEvent("play-variant", { detail: variant }));
    return element("a", { href: "#play", onclick }, _("Play a game with it"));
  }

  /** @param {Rule} rule */
  async function remove({ name }) {
    try {
      await rewrite(config, "without_rule", { name });
      fill(news, _("“{name}” is removed. Undo brings it back.", { name }));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(news, _("“{name}” was not removed, because something else needs it: {reason}", { name, reason: error.message }));
    }
    news.focus();
  }

  /** @param {Rule} rule @param {...import("../elements.js").Content} buttons */
  function item({ name, words, on_in }, ...buttons) {
    const where = on_in?.length ? _("On in: {variants}", { variants: on_in.join(_(", ")) }) : _("No variant has it on.");
    const about = [element("b", {}, name), element("p", {}, words), words && on_in && element("p", { className: "quiet" }, where)];
    return element("li", { role: "group", "aria-label": name }, element("div", {}, ...about), ...buttons);
  }

  async function refresh() {
    if (!isStale || location.hash !== "#rules") return;
    isStale = false;
    try {
      const found = { config, ...(await ask("rules")), ...(await ask("rule_offers")) };
      shelf = Object.assign(shelf ?? found, found);
      invent.disabled = false;
      draft?.check();
      if (shown === (shown = JSON.stringify([found.rules, found.recipes]))) return;
      /** @param {Rule} rule */
      const own = (rule) => item(rule, button(_("Change"), () => open(rule, false)), button(_("Remove"), () => remove(rule)));
      fill(hers, ...found.rules.map(own));
      fill(recipes, ...found.recipes.map((/** @type {Rule} */ rule) => item(rule, button(_("Start from this"), () => open(rule, true)))));
      cookbook.hidden = !found.recipes.length;
    } catch (error) {
      if (!(error instanceof Refused)) throw error; // the frame tells what is wrong with the config
    }
  }

  cookbook.hidden = true;
  onChange((known) => (([config, isStale] = [known.config, true]), refresh()));
  addEventListener("hashchange", refresh);
  addEventListener("beforeunload", (event) => draft?.isChanged && event.preventDefault());
}
