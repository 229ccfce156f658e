// One rule set: its name, its rules, what it changes, and folded away, all that it could change.

import { button, element } from "../../elements.js";
import { _ } from "../../words.js";
import { Fields, arrange } from "./field.js";

/** @typedef {import("./field.js").Field} Field */
/** @typedef {import("./field.js").Shown} Shown */
/** @typedef {{lesson: Shown[], seated: string, tables: Shown[], variants: string[], baseline: string, variant: string, preset: Shown, rules: Shown[], options: Shown[]}} Form */

export const EVERY_VARIANT = "every_variant";

/** @param {string} variant @param {(act: string, set: {variant: string}, fields?: Field[]) => void} save */
export function ruleSet(variant, save) {
  const isShared = variant === EVERY_VARIANT;
  const head = new Fields((field) => save(field.shown.name === "name" ? "rename" : "preset", set, [field]));
  const fields = new Fields(
    (field) => save("option", set, [field]),
    (field) => (field.forget(), save("back", set, [field])),
  );
  const [names, rules, first, others] = ["names", "", "", ""].map((className) => element("div", { className }));
  const baseline = button(_("Compare the others with this"), () => save("baseline", set));
  const remove = button(_("Remove"), () => save("remove", set));
  const acts = element("p", { className: "acts" }, button(_("Make a copy"), () => save("copy", set)), remove, baseline);
  const fault = element("p", { className: "fault", role: "alert", hidden: true });
  const rulesTitle = element("h3", {}, _("Rules"));
  const firstTitle = element("h3", {}, isShared ? _("Your pace and your box") : _("Changed from the box"));
  const search = element("input", { type: "search", oninput: sift, "aria-label": _("Find an option"), placeholder: _("Find an option") });
  const nothing = element("p", { className: "quiet", hidden: true }, _("No other option has these words."));
  const folded = element("details", {}, element("summary", {}, _("Other options")), search, others, nothing);
  const intro = isShared && element("p", { className: "quiet" }, _("What you set here holds in every rule set, and counts as the box."));
  const body = element("div", { className: "rule-set" }, intro || names, !isShared && acts, fault, rulesTitle, rules, firstTitle, first, folded);
  /** @type {Set<string>} An option stays where she found it while she works on this rule set. */
  const onTop = new Set();
  /** @type {Field[]} */
  let sifted = [];

  function sift() {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { row, shown } of sifted) {
      const text = `${shown.name} ${shown.label} ${shown.meaning}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    nothing.hidden = sifted.some(({ row }) => !row.hidden);
  }

  /** @param {Shown} rule */
  function ruleRows({ numbers = [], ...rule }) {
    const rows = numbers.map((number) => fields.field(number).row);
    for (const row of rows) Object.assign(row, { hidden: !rule.value }).classList.add("of-a-rule");
    return [fields.field(rule).row, ...rows];
  }

  /** @param {Form} form */
  function show(form) {
    const name = head.field({ name: "name", label: _("Name"), control: "text", value: form.variant });
    arrange(names, [name.row, ...(form.preset.choices?.[1] ? [head.field(form.preset).row] : [])]);
    [baseline.disabled, remove.disabled] = [form.baseline === form.variant, form.variants.length < 2];
    arrange(rules, form.rules.flatMap(ruleRows));
    const all = form.options.map((option) => fields.field(option));
    for (const { shown, isTouched } of all) if (!isTouched && (shown.is_changed || (isShared && shown.is_pace))) onTop.add(shown.name);
    const top = all.filter((field) => onTop.has(field.shown.name));
    sifted = all.filter((field) => !top.includes(field));
    arrange(first, top.map(({ row }) => Object.assign(row, { hidden: false })));
    arrange(others, sifted.map(({ row }) => row));
    [rulesTitle.hidden, firstTitle.hidden] = [!form.rules.length, !top.length];
    sift();
  }

  /** @type {{variant: string, body: HTMLElement, fault: HTMLElement, show: typeof show, focusName: () => void}} */
  const set = { variant, body, fault, show, focusName: () => names.querySelector("input")?.select() };
  return set;
}
