// Her class, and the rule sets to compare.

import { button, element, fill } from "../elements.js";
import { onChange } from "../files.js";
import { Refused, ask } from "../server.js";
import { _ } from "../words.js";
import { Fields, arrange } from "./class/field.js";
import { EVERY_VARIANT, ruleSet } from "./class/rule_set.js";
import { inTurn, saved } from "./class/saving.js";

/** @typedef {import("./class/field.js").Field} Field */

/** @param {HTMLElement} body */
export function mount(body) {
  /** @type {import("../files.js").Known | undefined} */
  let known;
  /** @type {ReturnType<typeof ruleSet> | undefined} */
  let set;
  let wanted = "";

  // The class's numbers must fit each other, so one that was refused is tried again with the next.
  const ofTheClass = new Fields((last) => {
    const unsaved = [...ofTheClass.kept.values()].filter((field) => field.unsaved && field !== last && field.row.isConnected);
    if (set) save("lesson", set, [...unsaved, last]);
  });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  const [lesson, tables, chooser, shown] = ["lesson", "", "chooser", ""].map((className) => element("div", { className }));
  const seated = element("p", { className: "quiet" });
  const add = button(_("+ Add"), () => set && save("add", set), { "aria-label": _("Add a rule set") });
  const toText = element("a", { href: "#text" }, _("Mend it under Text."));
  const invalid = element("p", { hidden: true }, _("The config has a mistake, so this form cannot be used."), " ", toText);
  const form = element(
    "fieldset",
    { hidden: true },
    element("h2", {}, _("Your class")),
    lesson,
    seated,
    element("details", {}, element("summary", {}, _("Table sizes, and how they play")), tables),
    element("h2", {}, _("Rule sets to compare")),
    chooser,
    shown,
  );
  fill(body, invalid, form);

  /** @param {string} act @param {{variant: string}} from @param {Field[]} fields */
  function save(act, from, fields = []) {
    inTurn(async () => {
      if (!known || !set) return;
      const { refused, variant = "" } = await saved(known.config, act, from.variant, fields);
      set.fault.hidden = !refused || fields.length > 0;
      fill(set.fault, refused && _("Not saved. {reason}", { reason: refused }));
      const isNew = !refused && (act === "add" || act === "copy");
      if (isNew || (!refused && wanted === from.variant)) wanted = variant;
      if (!refused && act === "rename") from.variant = variant;
      await draw();
      if (isNew) set.focusName();
      else if (!refused && (act === "remove" || act === "baseline")) buttons.get(wanted)?.focus();
    });
  }

  /** @param {string} name @param {string} baseline */
  function chooserButton(name, baseline) {
    const choose = () => inTurn(() => ((wanted = name), draw()));
    const made = buttons.get(name) ?? button("", choose, { className: name === EVERY_VARIANT ? "shared" : "" });
    buttons.set(name, Object.assign(made, { ariaPressed: String(name === wanted) }));
    fill(made, name === EVERY_VARIANT ? _("For every rule set") : name, name === baseline && element("small", {}, ` ${_("(baseline)")}`));
    return made;
  }

  async function draw() {
    if (!known || body.hidden) return;
    form.disabled = Boolean(known.fault);
    invalid.hidden = !known.fault || Boolean(known.fault.needs_trust);
    if (known.fault) return;
    /** @type {import("./class/rule_set.js").Form} */
    let given;
    try {
      given = await ask("form", { variant: wanted });
    } catch (error) {
      if (error instanceof Refused && error.fault.problem) return; // the file has just changed, and that is told next
      throw error;
    }
    wanted = given.variant;
    arrange(lesson, given.lesson.map((each) => ofTheClass.field(each).row));
    arrange(tables, given.tables.map((each) => ofTheClass.field(each).row));
    fill(seated, given.seated);
    const [shared, ...own] = [EVERY_VARIANT, ...given.variants].map((name) => chooserButton(name, given.baseline));
    arrange(chooser, [...own, add, shared]);
    if (set?.variant !== wanted) fill(shown, (set = ruleSet(wanted, save)).body);
    set.show(given);
    form.hidden = false;
  }

  onChange((now) => ((known = now), inTurn(draw)));
  new MutationObserver(() => inTurn(draw)).observe(body, { attributeFilter: ["hidden"] });
}
