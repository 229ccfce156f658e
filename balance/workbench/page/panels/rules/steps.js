// What a rule or an event card does: effects, each with its amount and whom it hits.

import { element } from "../../elements.js";
import { _ } from "../../words.js";

/** @typedef {import("./fields.js").Row} Row */

/** @param {import("./form.js").RuleForm} form @param {Row} owner of the steps @param {string} at their path */
export function stepRows(form, owner, at) {
  const { words, moment } = form;
  const counters = [...words.counters, ...form.counters].map(({ name, word }) => ({ name, word, meaning: _("Change the counter “{name}”", { name: word }) }));
  /** @type {import("../../completing.js").Word[]} */
  const effects = [...words.effects, ...counters];
  /** @type {Record<string, string>} */
  const labels = { who: _("Who"), from: _("From"), to: _("To"), until: _("Again until"), where: _("Only those for whom"), of: _("Of the kind"), ending: _("The ending's name") };

  /** With players that this moment has. @param {Row} row @param {string} name */
  function begin(row, name) {
    const effect = effects.find((each) => each.name === name);
    for (const key of Object.keys(labels)) delete row[key];
    row.name = name;
    row.amount = effect?.amount ?? `${effect?.word} + 1`;
    if (effect?.sides?.includes("to")) Object.assign(row, moment?.of_table ? { from: "leader", to: "last" } : { to: moment?.rival ? "rival" : "chosen" });
    else if (moment?.of_table && effect?.sides?.length) row.who = "everyone";
  }

  /** @param {Row} row @param {string} path */
  function draw(row, path) {
    const effect = effects.find(({ name }) => name === row.name);
    const what = form.choice(path, _("Effect"), effects.filter(({ name }) => name !== "cancel" || moment?.can_be_cancelled || name === row.name), row.name, (name) => begin(row, name));
    if (!row.name) return [what];
    const sides = effect?.sides ?? ["who"];
    const piles = effect?.more?.length ? words.piles : [];
    /** @param {string} key */
    const side = (key) => {
      const usual = !sides.includes(key) ? _("as usual") : words.players[key === "to" ? 1 : 0].meaning;
      const options = [{ name: "", meaning: usual }, ...[...words.players, ...(key === "who" ? [] : piles)].filter((each) => each.meaning !== usual || each.name === row[key])];
      return form.choice(`${path}.${key}`, labels[key], options, row[key], (name) => (row[key] = name), true);
    };
    const amount = form.formula(`${path}.amount`, !effect?.sides ? _("becomes") : effect.amount === "1" ? _("How many") : _("Which"), row, "amount");
    const shown = [...sides, ...(effect?.more ?? [])];
    const more = [...new Set(["until", "where", "of", ...Object.keys(row).filter((key) => key in labels)])].filter((key) => !shown.includes(key));
    const fields = more.map((key) => (["who", "from", "to"].includes(key) ? side(key) : form.formula(`${path}.${key}`, labels[key], row, key)));
    const isBare = effect?.is_switch && row.amount === "true";
    const folded = form.folded(`${path}.more`, _("More"), more.some((key) => row[key]), element("div", { className: "row" }, isBare && amount, ...fields));
    return [what, !isBare && amount, ...shown.map(side), folded];
  }

  return form.rows(at, (owner.do ??= []), draw, _("Add an effect"));
}
