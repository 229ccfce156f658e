// One field of the form. It outlives every redrawing, so that what she is typing, and her focus, stay.

import { button, element, fill } from "../../elements.js";
import { _ } from "../../words.js";

/** @typedef {string | boolean | string[]} Value */
/**
 * @typedef {object} Shown
 * @property {string} name @property {string} label @property {Value} value
 * @property {"switch" | "choice" | "number" | "text" | "checks" | "fixed"} control
 * @property {string[][]} [choices] each with its value, its label and its meaning
 * @property {number} [low] @property {number} [high] @property {string} [allowed] @property {string} [unset]
 * @property {string} [meaning] @property {string} [box] @property {Shown[]} [numbers]
 * @property {boolean} [is_changed] @property {boolean} [has_way_back] @property {boolean} [is_idle]
 * @property {boolean} [is_table] @property {boolean} [is_pace]
 */

let made = 0;

export class Field {
  isTyping = false;
  /** @type {{value: Value} | undefined} What she last entered, until the file has it. */
  unsaved;
  isTouched = false;

  /** @param {Shown} shown @param {(field: Field) => void} save @param {(field: Field) => void} [goBack] */
  constructor(shown, save, goBack) {
    const id = `field-${made++}`;
    this.shown = shown;
    this.control = control(shown, id);
    this.control.setAttribute("aria-describedby", `${id}-fault ${id}-meaning`);
    this.control.addEventListener("input", () => (this.isTyping = this.isTouched = true));
    this.control.addEventListener("blur", () => (this.isTyping = false));
    this.control.addEventListener("change", () => {
      [this.isTyping, this.unsaved] = [false, { value: this.value }];
      save(this);
    });
    this.control.addEventListener("keydown", ({ key }) => key === "Escape" && this.forget());
    this.meaning = element("p", { id: `${id}-meaning`, className: "quiet" });
    this.fault = element("p", { id: `${id}-fault`, className: "fault", role: "alert", hidden: true });
    this.box = element("span", { className: "quiet box" });
    this.back = button("", () => (this.control.focus(), goBack?.(this)), { className: "box" });
    const label = element("label", { htmlFor: id, id: `${id}-label` }, shown.label);
    const words = shown.control === "text" && element("datalist", { id: `${id}-words` }, ...options(shown));
    const line = shown.control === "switch" ? [this.control, label] : [label, this.control];
    const top = element("div", {}, ...line, words, this.box, this.back);
    this.row = element("div", { className: `field ${shown.control}` }, top, this.meaning, this.fault);
    this.show(shown);
  }

  /** @returns {Value} */
  get value() {
    const { control } = this;
    if (control instanceof HTMLSelectElement) return control.value;
    if (control instanceof HTMLInputElement && control.validity.badInput) return "?"; // the browser withholds it
    if (control instanceof HTMLInputElement) return control.type === "checkbox" ? control.checked : control.value;
    return [...control.querySelectorAll("input")].filter((each) => each.checked).map((each) => each.value);
  }

  /** @param {Shown} shown */
  show(shown) {
    const { control } = this;
    const { value, box = "" } = (this.shown = shown);
    const notes = [shown.meaning, shown.is_idle && _("It has no effect with the other options.")];
    if (shown.control === "fixed") notes.push(shown.is_table ? _("Edit it under Tables.") : _("Change it under Text."));
    fill(this.meaning, notes.filter(Boolean).join(document.documentElement.lang === "en" ? " " : ""));
    this.row.classList.toggle("changed", Boolean(shown.is_changed && box));
    this.back.hidden = !(box && shown.has_way_back && shown.is_changed);
    this.box.hidden = !box || !this.back.hidden;
    fill(this.back, _("Back to the box: {value}", { value: box }));
    fill(this.box, _("Box: {value}", { value: box }));
    if (this.isTyping || this.unsaved) return;
    if (Array.isArray(value)) for (const each of control.querySelectorAll("input")) each.checked = value.includes(each.value);
    else if (typeof value === "boolean") Object.assign(control, { checked: value });
    else if (Reflect.get(control, "value") !== value) Object.assign(control, { value });
    Object.assign(control, { placeholder: shown.unset ?? "" });
  }

  /** @param {string} [message] why it is not saved */
  refuse(message = "") {
    this.fault.hidden = !message;
    fill(this.fault, message && _("Not saved. {reason}", { reason: message }));
    this.control.ariaInvalid = message ? "true" : null;
  }

  /** Shows the file's value again. */
  forget() {
    [this.isTyping, this.unsaved] = [false, undefined];
    this.refuse();
    this.show(this.shown);
  }
}

/** @param {Shown} shown */
function options({ choices = [] }) {
  return choices.map(([value, label]) => element("option", { value }, label));
}

/** @param {Shown} shown @param {string} id @returns {HTMLElement} */
function control(shown, id) {
  const { low = "", high = "", choices = [], allowed = "" } = shown;
  if (shown.control === "fixed") return element("output", { id });
  if (shown.control === "switch") return element("input", { id, type: "checkbox" });
  if (shown.control === "choice") return element("select", { id }, ...options(shown));
  if (shown.control === "checks") {
    const checks = choices.map(([value, label, meaning]) => {
      const told = meaning && element("span", { className: "quiet" }, ` ${meaning}`);
      return element("label", {}, element("input", { type: "checkbox", value }), label, told);
    });
    return element("div", { role: "group", "aria-labelledby": `${id}-label` }, ...checks);
  }
  const typed = element("input", { id, title: allowed, autocomplete: "off" });
  if (shown.control === "number") return Object.assign(typed, { type: "number", step: "any", min: low, max: high });
  typed.setAttribute("list", `${id}-words`);
  return typed;
}

/** The fields of one part of the form. */
export class Fields {
  /** @type {Map<string, Field>} */
  kept = new Map();

  /** @param {(field: Field) => void} save @param {(field: Field) => void} [goBack] */
  constructor(save, goBack) {
    this.save = save;
    this.goBack = goBack;
  }

  /** @param {Shown} shown */
  field(shown) {
    /** @param {Shown} each */
    const shape = (each) => JSON.stringify([each.label, each.control, each.choices]);
    let field = this.kept.get(shown.name);
    if (field && shape(field.shown) === shape(shown)) field.show(shown);
    else this.kept.set(shown.name, (field = new Field(shown, this.save, this.goBack)));
    return field;
  }
}

/** Like `fill`, but what is already in its place is not touched, and keeps the focus. @param {Element} parent @param {Element[]} rows */
export function arrange(parent, rows) {
  for (const old of [...parent.children]) if (!rows.includes(old)) old.remove();
  rows.forEach((row, at) => parent.children[at] === row || parent.insertBefore(row, parent.children[at] ?? null));
}
