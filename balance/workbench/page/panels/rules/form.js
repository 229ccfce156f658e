// When, if and what, chosen from the words that this game has.

import { element } from "../../elements.js";
import { _ } from "../../words.js";
import { conditionRow, conditionsIn, joined } from "./conditions.js";
import { Fields } from "./fields.js";
import { stepRows } from "./steps.js";

/** @typedef {import("./fields.js").Row} Row */

const OF_A_KIND = ["when", "card", "events", "set", "do"];

/** @param {string} title @param {...import("../../elements.js").Content} contents */
function part(title, ...contents) {
  return element("div", { className: "part", role: "group", "aria-label": title }, element("b", {}, title), element("div", {}, ...contents));
}

export class RuleForm extends Fields {
  /** What another kind of rule has no use for, in case she comes back. @type {Row} */
  #aside = {};

  /** @param {Row} form @param {import("./draft.js").Shelf} shelf @param {() => void} changed */
  constructor(form, shelf, changed) {
    super(form, shelf, changed);
    this.conditions = conditionsIn(form.if ?? "", this);
    this.draw();
  }

  get #kind() {
    const { form } = this;
    return "card" in form ? "card" : form.events ? "events" : (form.when ?? (form.set ? "set" : ""));
  }

  /** @param {string} kind */
  #become(kind) {
    const { form } = this;
    const [aside, kept] = [Object.assign(this.#aside, form), this.#kind !== "set" && form.set ? { set: form.set } : {}];
    for (const key of OF_A_KIND) delete form[key];
    const steps = aside.do ?? [{ name: "", amount: "" }];
    if (kind === "set") form.set = aside.set ?? [{ name: "", amount: "" }];
    else if (kind === "card") Object.assign(form, kept, { card: aside.card ?? "4", do: steps });
    else if (kind === "events") Object.assign(form, kept, { when: "round_start", events: aside.events ?? [this.#event(1)] });
    else Object.assign(form, kept, { when: kind, do: steps });
  }

  /** @param {number} count */
  #event(count) {
    return { name: _("event {count}", { count }), count: "1", do: [{ name: "", amount: "" }] };
  }

  /** Without the lines in which nothing is chosen yet. */
  chosen() {
    /** @param {Row} row @returns {Row} */
    const tidy = (row) => Object.fromEntries(Object.entries(row).map(([key, each]) => [key, Array.isArray(each) ? each.filter((line) => line.name || line.amount || line.count).map(tidy) : each]));
    return tidy({ ...this.form, if: joined(this.conditions, this) });
  }

  get isBegun() {
    const form = this.chosen();
    return Boolean(form.card || form.seconds || ["do", "set", "events", "counters", "table_counters"].some((key) => form[key]?.length));
  }

  get moment() {
    return this.words.moments.find(({ name }) => name === this.form.when);
  }

  /** The game's, and those of any rule. */
  get counters() {
    const own = [...(this.form.counters ?? []), ...(this.form.table_counters ?? [])].map((row) => row.name).filter(Boolean);
    return [...new Set([...this.shelf.counters, ...own])].map((name) => ({ name, word: name, meaning: _("The counter “{name}”", { name }) }));
  }

  known() {
    const values = this.words.values.filter(({ name }) => this.form.set?.some((/** @type {Row} */ row) => row.name === name));
    const details = [this.moment, ...values].flatMap((point) => point?.knows ?? []);
    const facts = this.words.facts.filter((fact) => !fact.is_detail || details.includes(fact.name));
    const numbers = (this.form.with ?? []).map((/** @type {Row} */ { name, amount }) => ({ name, word: name, meaning: amount }));
    const usual = values.filter(({ name }) => !facts.some((fact) => fact.name === name));
    return [...facts.filter((fact) => fact.is_detail), ...usual, ...facts.filter((fact) => !fact.is_detail), ...this.counters, ...numbers];
  }

  parts() {
    const { form } = this;
    const numbers = form.with?.length > 0 && this.#named("with", _("Value"), _("Add a number"));
    const conditions = this.rows("if", this.conditions, (row, path) => conditionRow(this, row, path), _("Add a condition"));
    const words = () => element("div", { className: "row" }, this.plain("text", _("In your own words, for the rule sheet"), form, "text", { className: "long" }));
    return [
      part(_("When"), this.#when()),
      this.#kind && part(_("If"), conditions),
      this.#kind && part(_("What"), form.set && this.#values(), form.events && this.#events(), (form.do || !(form.set || form.events)) && stepRows(this, form, "do")),
      numbers && part(_("Numbers"), numbers),
      this.folded("more", _("Limit, choice, counters and wording"), ["limit", "optional", "counters", "table_counters", "text", "seconds"].some((key) => form[key]?.length), ...this.#more(), words()),
    ];
  }

  #when() {
    const { form, words } = this;
    const kinds = [
      ...words.moments,
      ...(words.takes_cards ? [{ name: "card", meaning: _("When a new card is played") }] : []),
      { name: "events", meaning: _("When a card is turned from a new deck of events") },
      { name: "set", meaning: _("Always: change a number of the game") },
    ];
    const kind = this.#kind;
    const moments = kind === "card" ? [{ name: "", meaning: _("As his turn") }, ...words.moments.filter((each) => !each.of_table)] : words.moments;
    const hasMoment = kind === "card" || kind === "events";
    return element(
      "div",
      { className: "row" },
      this.choice(hasMoment ? "kind" : "when", _("When"), kinds, kind, (name) => (this.#become(name), queueMicrotask(() => this.dom.querySelector("select")?.focus()))),
      kind === "card" && this.plain("card", _("Copies"), form, "card", { size: 3 }),
      hasMoment && this.choice("when", _("Its moment"), moments, form.when, (name) => (form.when = name), true),
    );
  }

  #values() {
    /** @param {Row} row @param {string} path */
    const draw = (row, path) => [
      this.choice(path, _("The number to change"), this.words.values, row.name, (name) => {
        const value = this.words.values.find((each) => each.name === name);
        Object.assign(row, { name, amount: value?.is_switch ? this.words.others[1].word : `${value?.word} + 1` });
      }),
      row.name && this.formula(`${path}.amount`, _("becomes"), row, "amount"),
    ];
    return this.rows("set", this.form.set, draw, _("Change another number"));
  }

  #events() {
    /** @param {Row} row @param {string} path */
    const draw = (row, path) => [
      this.plain(path, _("Card"), row, "name"),
      this.plain(`${path}.count`, _("Copies"), row, "count", { size: 3 }),
      "text" in row && this.plain(`${path}.text`, _("Its words"), row, "text", { className: "long" }),
      element("div", { className: "inner" }, stepRows(this, row, `${path}.do`)),
    ];
    return this.rows("events", this.form.events, draw, _("Add an event card"), () => this.#event(this.form.events.length + 1));
  }

  /** A new name is followed into the formulas that use it. @param {string} key @param {string} label @param {string} adding */
  #named(key, label, adding) {
    /** @param {Row} row @param {string} path */
    const draw = (row, path) => {
      const before = row.name;
      const onchange = () => {
        if (!/^[\p{L}_][\p{L}\d_]*$/u.test(before) || !row.name) return this.drawSoon();
        const word = new RegExp(`(?<![\\p{L}\\d_"])${before}(?![\\p{L}\\d_"(])`, "gu");
        /** @param {Row} each */
        const follow = (each) => {
          for (const [at, value] of Object.entries(each)) {
            if (Array.isArray(value)) value.forEach(follow);
            else if (at === "text") each.text = value.replaceAll(`{${before}}`, `{${row.name}}`);
            else if (["amount", "until", "where", "seconds"].includes(at)) each[at] = value.replace(word, row.name);
            else if (at === "name" && value === before && key !== "with") each.name = row.name;
          }
        };
        [this.form, ...this.conditions].forEach(follow);
        this.drawSoon();
      };
      return [this.plain(path, _("Name"), row, "name", { size: 12, onchange }), this.plain(`${path}.amount`, label, row, "amount", { size: 5 })];
    };
    return this.rows(key, (this.form[key] ??= []), draw, adding, () => ({ name: "", amount: "0" }));
  }

  #more() {
    const { form } = this;
    const periods = [
      { name: "per_game", meaning: _("times a game, for each player") },
      { name: "per_round", meaning: _("times a round, for each player") },
      { name: "per_turn", meaning: _("times a turn, for each player") },
      { name: "table", meaning: _("times a game, for the whole table") },
    ];
    /** @param {Row} row @param {string} path */
    const limit = (row, path) => [
      this.formula(path, _("At most"), row, "amount"),
      this.choice(`${path}.name`, _("How the limit counts"), periods, row.name, (name) => (row.name = name)),
    ];
    const onchange = () => ((form.optional = optional.checked ? "true" : ""), this.changed());
    const optional = element("input", { type: "checkbox", checked: Boolean(form.optional), onchange });
    return [
      element("p", { "data-path": "optional" }, element("label", {}, optional, " ", _("The player may choose whether to use it"))),
      this.rows("limit", (form.limit ??= []), limit, _("Add a limit"), () => ({ name: "per_game", amount: "1" })),
      this.#named("counters", _("Each player starts with"), _("Add a counter for each player")),
      this.#named("table_counters", _("The table starts with"), _("Add a counter for the table")),
      element("div", { className: "row" }, this.formula("seconds", _("Seconds that it takes"), form, "seconds")),
    ];
  }
}
