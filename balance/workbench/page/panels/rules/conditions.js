// A rule's `if`, as lines that must all hold. A line compares one fact with an amount, or is a formula of its own.

import { _ } from "../../words.js";

/** @typedef {import("./fields.js").Row} Row */
/** @typedef {import("./form.js").RuleForm} RuleForm */

const [FORMULA, HOLDS, FAILS] = ["=formula", "holds", "fails"];

/** @param {RuleForm} form @param {string} name */
function called(form, name) {
  return form.words.functions.find((each) => each.name === name)?.word ?? name;
}

/** What a line can be about, each named by what a formula calls it. @param {RuleForm} form */
function subjects(form) {
  const plain = form.known().filter((each) => !each.is_call && !form.form.with?.some((/** @type {Row} */ row) => row.name === each.name));
  const die = { name: `${called(form, "DIE")}(6)`, meaning: _("A roll of a die"), is_switch: false };
  return [...plain.map((each) => ({ ...each, name: each.word })), die];
}

/** @param {string} formula @param {RuleForm} form @returns {Row[]} */
export function conditionsIn(formula, form) {
  const [, name = formula, sign = HOLDS, amount = ""] = formula.match(/^(\S+) (>=|<=|<>|=|>|<) ([^<>=]+)$/) ?? [];
  if (subjects(form).some((each) => each.name === name)) return [{ name, sign, amount }];
  return formula ? [{ name: FORMULA, amount: formula }] : [];
}

/** @param {Row} row @param {RuleForm} form */
function written({ name, sign, amount }, form) {
  if (name === FORMULA || !name) return amount;
  return sign === HOLDS ? name : sign === FAILS ? `${called(form, "NOT")}(${name})` : `${name} ${sign} ${amount}`;
}

/** @param {Row[]} rows @param {RuleForm} form */
export function joined(rows, form) {
  const parts = rows.map((row) => written(row, form)).filter((each) => each.trim());
  return parts.length > 1 ? `${called(form, "AND")}(${parts.join(", ")})` : parts.join("");
}

/** @param {RuleForm} form @param {Row} row @param {string} path */
export function conditionRow(form, row, path) {
  const signs = [
    { name: ">=", meaning: _("is at least") },
    { name: "<=", meaning: _("is at most") },
    { name: "=", meaning: _("is exactly") },
    { name: "<>", meaning: _("is not") },
    { name: ">", meaning: _("is more than") },
    { name: "<", meaning: _("is less than") },
    { name: HOLDS, meaning: _("is so") },
    { name: FAILS, meaning: _("is not so") },
  ];
  const all = subjects(form);
  /** @param {string} name */
  const take = (name) => {
    const sign = all.find((each) => each.name === name)?.is_switch ? HOLDS : ">=";
    Object.assign(row, name === FORMULA ? { name, amount: written(row, form) } : { name, sign, amount: "1" });
  };
  const isCompared = row.name && row.name !== FORMULA;
  return [
    form.choice(path, _("What the condition is about"), [...all, { name: FORMULA, meaning: _("A formula of my own") }], row.name, take),
    isCompared && form.choice(`${path}.sign`, _("Comparison"), signs, row.sign, (sign) => (row.sign = sign)),
    row.name === FORMULA && form.formula(`${path}.amount`, _("Formula"), row, "amount", false),
    isCompared && ![HOLDS, FAILS].includes(row.sign) && form.formula(`${path}.amount`, _("Compared with"), row, "amount", false),
  ];
}
