// The fields of a rule's form. Each has a path, such as do.0.amount, by which a mistake finds it.

import { inFormula } from "../../completing.js";
import { Editor } from "../../editor.js";
import { button, element } from "../../elements.js";
import { _ } from "../../words.js";

/** @typedef {Record<string, any>} Row a form, or a row of it, as commands/rule_forms.py has them */
/** @typedef {import("../../completing.js").Word} Word */
/** @typedef {{name: string, meaning: string}} Option */

const A_CLICK = 200; // milliseconds

export class Fields {
  dom = element("div");
  /** @type {Map<string, Editor>} */
  #editors = new Map();
  #message = element("p", { className: "fault", id: "rule-fault", role: "alert" });

  /** @param {Row} form @param {import("./draft.js").Shelf} shelf @param {() => void} changed */
  constructor(form, shelf, changed) {
    this.form = form;
    this.shelf = shelf;
    this.changed = changed;
  }

  get words() {
    return this.shelf.words;
  }

  /** @returns {import("../../elements.js").Content[]} */
  parts() {
    return [];
  }

  /** The names that a formula may read here. @returns {Word[]} */
  known() {
    return [];
  }

  /** @param {string} path @returns {?HTMLElement} */
  #at(path) {
    return this.dom.querySelector(`[data-path="${CSS.escape(path)}"]`);
  }

  /** @param {string} [path] where the focus goes */
  draw(path) {
    const open = [...this.dom.querySelectorAll("details")].filter((each) => each.open).map((each) => each.dataset.path ?? "");
    for (const editor of this.#editors.values()) editor.view.destroy();
    this.#editors.clear();
    this.dom.replaceChildren(...this.parts().flatMap((each) => (each ? [each] : [])));
    for (const each of open) this.#at(each)?.setAttribute("open", "");
    if (path === undefined) return;
    const field = this.#at(path);
    /** @type {?HTMLElement | undefined} */ (field?.querySelector("select, input, .cm-content, button") ?? field)?.focus();
    this.changed();
  }

  /** Once the focus has moved to wherever she is going. */
  drawSoon() {
    setTimeout(() => {
      this.draw(document.activeElement?.closest("[data-path]")?.getAttribute("data-path") ?? undefined);
      this.changed();
    }, A_CLICK);
  }

  /** Whether there is such a field. @param {?string} [path] none clears the mark @param {string} [problem] */
  mark(path, problem) {
    for (const each of this.dom.querySelectorAll(".wrong")) each.classList.remove("wrong");
    const isWithin = (/** @type {string} */ at) => at === path || (path === "if" && at.startsWith("if."));
    for (const [at, editor] of this.#editors) editor.mark(isWithin(at) ? problem : undefined);
    const field = path ? (this.#at(path) ?? this.#at(path.replace(/\.\w+$/, ""))) : null;
    if (!field) return this.#message.remove(), false;
    field.classList.add("wrong");
    field.closest("details")?.setAttribute("open", "");
    this.#message.textContent = problem ?? "";
    (field.closest(".row") ?? field).after(this.#message);
    return true;
  }

  /** @param {string} path @param {string} label @param {HTMLElement} control */
  #field(path, label, control) {
    return element("span", { className: "field", "data-path": path }, label && element("span", { ariaHidden: "true" }, label), control);
  }

  /**
   * @param {string} path @param {string} label @param {Option[]} options @param {string | undefined} value @param {(name: string) => void} take
   * @param {boolean} [isLabelShown]
   */
  choice(path, label, options, value = "", take, isLabelShown = false) {
    const all = options.some(({ name }) => name === value) ? options : [{ name: value, meaning: value || _("Choose…") }, ...options];
    const made = all.map(({ name, meaning }) => element("option", { value: name, selected: name === value }, meaning));
    const select = element("select", { "aria-label": label, onchange: () => (take(select.value), this.draw(path)) }, ...made);
    return this.#field(path, isLabelShown ? label : "", select);
  }

  /** @param {string} path @param {string} label @param {Row} row @param {string} key @param {Record<string, any>} [given] */
  plain(path, label, row, key, given = {}) {
    const oninput = () => ((row[key] = input.value), this.changed());
    const input = element("input", { value: row[key] ?? "", "aria-label": label, oninput, ...given });
    return this.#field(path, label, input);
  }

  /** @param {string} path @param {string} label @param {Row} row @param {string} key @param {boolean} [isLabelShown] */
  formula(path, label, row, key, isLabelShown = true) {
    const number = /(?<![\p{L}\d_."])\d+(\.\d+)?%?(?![\p{L}\d_"])/gu;
    const vary = button(_("Vary"), () => {
      const numbers = [...row[key].matchAll(number)];
      const found = numbers.find((each) => each.index + each[0].length >= editor.view.state.selection.main.from) ?? numbers.at(-1);
      const names = (this.form.with ??= []).map((/** @type {Row} */ each) => each.name);
      let count = 1;
      while (names.includes(_("number{count}", { count }))) count++;
      const name = _("number{count}", { count });
      this.form.with.push({ name, amount: found[0] });
      row[key] = row[key].slice(0, found.index) + name + row[key].slice(found.index + found[0].length);
      this.draw(`with.${names.length}`);
    }, { className: "small", title: _("Give this number a name, so that variants can try other values.") });
    const offer = () => (vary.hidden = (row[key] ?? "").search(number) < 0);
    const editor = new Editor({
      text: row[key] ?? "",
      label,
      isFormula: true,
      complete: (context) => inFormula(context, this.words, this.known()),
      onInput: (text) => ((row[key] = text.replaceAll("\n", " ")), offer(), this.changed()),
    });
    this.#editors.set(path, editor);
    offer();
    const field = this.#field(path, isLabelShown ? label : "", editor.view.dom);
    field.append(vary);
    return field;
  }

  /**
   * Rows that she can add to and take from.
   * @param {string} path @param {Row[]} rows @param {(row: Row, path: string) => import("../../elements.js").Content[]} draw
   * @param {string} adding the button's label @param {() => Row} [fresh]
   */
  rows(path, rows, draw, adding, fresh = () => ({ name: "", amount: "" })) {
    const drawn = rows.map((row, at) => {
      const remove = button("×", () => (rows.splice(at, 1), this.draw(`${path}.add`)), { className: "small", "aria-label": _("Remove this line") });
      const fields = element("div", { className: "row" }, ...draw(row, `${path}.${at}`));
      return element("div", { className: "line" }, element("div", {}, fields), remove);
    });
    const add = button(adding, () => this.draw(`${path}.${rows.push(fresh()) - 1}`), { className: "small", "data-path": `${path}.add` });
    return element("div", { "data-path": path }, ...drawn, add);
  }

  /** @param {string} path @param {string} title @param {boolean} open @param {...import("../../elements.js").Content} contents */
  folded(path, title, open, ...contents) {
    return element("details", { "data-path": path, open }, element("summary", {}, title), ...contents);
  }
}
