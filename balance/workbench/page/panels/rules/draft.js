// A rule that is not saved yet: its form or its text, and under it how it is understood.

import { inYaml } from "../../completing.js";
import { Editor } from "../../editor.js";
import { button, element, fill } from "../../elements.js";
import { look } from "../../files.js";
import { Refused, ask, call } from "../../server.js";
import { _ } from "../../words.js";
import { RuleForm } from "./form.js";

/** @typedef {{name: string, form: ?import("./fields.js").Row, source?: ?string, words?: string, on_in?: string[]}} Rule */
/**
 * @typedef {object} Shelf what the panel knows, which it keeps up to date
 * @property {string} config @property {Rule[]} rules @property {string[]} variants @property {string} baseline @property {string[]} counters
 * @property {import("../../completing.js").Words} words @property {Parameters<typeof inYaml>[1]} completions
 */

const [BEFORE_READING, BEFORE_EXAMPLE] = [250, 500]; // milliseconds without a change

/** Writes the text that an ask gives. @param {string} file @param {string} name @param {object} given */
export async function rewrite(file, name, given) {
  const { version } = await call("read", { file });
  const found = await ask(name, given);
  await call("write", { file, version, text: found.text });
  look();
  return found;
}

export class Draft {
  isChanged = false;
  #asked = 0; // so that a late answer is not shown
  /** @type {RuleForm | Editor} */
  #input;
  #place = element("div");
  #words = element("p", { className: "words" });
  #example = element("p", { className: "quiet example" });
  #fault = element("p", { className: "fault", hidden: true });
  #adds = element("input", { type: "checkbox" });

  /** @param {Shelf} shelf @param {Rule} rule @param {boolean} isNew @param {(saved?: any) => void} close */
  constructor(shelf, rule, isNew, close) {
    this.shelf = shelf;
    this.was = isNew ? "" : rule.name;
    this.source = rule.source;
    this.close = close;
    const changed = (this.changed = () => ((this.isChanged = true), this.check()));
    this.name = element("input", { value: rule.name, maxLength: 60, oninput: changed });
    const options = shelf.variants.map((name) => element("option", { value: name, selected: name === shelf.baseline }, name));
    this.base = element("select", { onchange: changed, "aria-label": _("The variant that it builds on") }, ...options);
    this.toText = button(_("Edit as text"), () => this.#toText());
    this.#input = rule.form ? new RuleForm(rule.form, shelf, changed) : this.#editor(rule.source ?? "");
    if (this.#input instanceof RuleForm) fill(this.#place, this.#input.dom);
    this.#adds.checked = !rule.on_in?.length && options.length > 0;
    const adding = element("p", { hidden: !this.#adds.checked }, element("label", {}, this.#adds, " ", _("Add a variant with it on, built on")), " ", this.base);
    this.isOn = !this.#adds.checked;
    this.saving = button(_("Save the rule"), () => this.#save(), { className: "primary" });
    this.dom = element(
      "div",
      { className: "draft" },
      element("label", { className: "part" }, element("b", {}, _("Name")), this.name),
      this.#place,
      adding,
      element(
        "footer",
        {},
        element("div", { className: "understood", role: "status", tabIndex: 0 }, this.#fault, this.#words, this.#example),
        element("div", { className: "row" }, this.saving, button(_("Cancel"), () => (this.#asked++, close())), this.toText),
      ),
    );
    this.check();
  }

  focus() {
    this.name.focus();
  }

  /** @param {string} text */
  #editor(text) {
    /** @type {import("../../vendor/codemirror.js").CompletionSource} */
    const complete = (context) => inYaml(context, this.shelf.completions, ["house_rules", "it"]);
    const editor = new Editor({ text, label: _("The rule as text"), complete, onInput: this.changed });
    fill(this.#place, editor.view.dom);
    this.toText.hidden = true;
    return editor;
  }

  async #toText() {
    await this.#showingFault(async () => {
      const isEmpty = this.#input instanceof RuleForm && !this.#input.isBegun;
      (this.#input = this.#editor(isEmpty ? "" : await ask("rule_text", this.#given()))).view.focus();
      this.check();
    });
  }

  #given(name = this.name.value.trim() || _("new rule")) {
    const rule = this.#input instanceof Editor ? { source: this.#input.text } : { form: this.#input.chosen() };
    return { draft: { name, was: this.was, base: this.isOn ? "" : this.base.value, adds_variant: this.#adds.checked, ...rule } };
  }

  /** @param {() => Promise<unknown>} work @param {() => boolean} [isWanted] */
  async #showingFault(work, isWanted = () => true) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (isWanted()) this.#show(error.fault);
    }
  }

  /** @param {import("../../server.js").Fault} [fault] */
  #show(fault) {
    const own = fault?.file ? undefined : fault;
    this.name.ariaInvalid = own?.key === "name" ? "true" : null;
    let isPlaced = false;
    if (this.#input instanceof Editor) this.#input.mark(own?.line ? own.problem : undefined, own?.line);
    else isPlaced = this.#input.mark(own?.key, own?.problem);
    this.#fault.hidden = !fault;
    this.#fault.textContent = isPlaced ? _("Mend the marked field.") : (own?.problem ?? fault?.message ?? "");
    if (fault) this.#words.textContent = this.#example.textContent = "";
  }

  async check() {
    const number = ++this.#asked;
    const isWanted = () => number === this.#asked;
    /** @param {number} wait */
    const isQuiet = (wait) => new Promise((done) => setTimeout(done, wait)).then(isWanted);
    this.#example.textContent = "";
    if (this.#input instanceof RuleForm ? !this.#input.isBegun : !this.#input.text.trim()) {
      this.#show();
      this.#words.textContent = _("Choose when the rule acts, and what it does. It is then read back here.");
    } else if (await isQuiet(BEFORE_READING)) {
      await this.#showingFault(async () => {
        const words = await ask("rule_draft", this.#given());
        if (!isWanted()) return;
        this.#show();
        this.#words.textContent = words;
        this.#example.textContent = _("Looking for an example…");
        const said = (await isQuiet(BEFORE_EXAMPLE)) && (await ask("rule_example", this.#given()));
        if (isWanted()) this.#example.textContent = said.join(" ");
      }, isWanted);
    }
  }

  async #save() {
    const name = this.name.value.trim();
    this.#asked++;
    if (!name) return this.focus(), this.#show({ message: _("Give the rule a name."), key: "name" });
    if (this.saving.ariaDisabled) return;
    this.saving.ariaDisabled = "true";
    await this.#showingFault(async () => {
      const now = this.was ? (await ask("rules")).rules.find((/** @type {Rule} */ each) => each.name === this.was) : undefined;
      if (this.source !== (this.source = now?.source)) {
        throw new Refused({ message: _("This rule was changed elsewhere while you worked on it. Save again to put yours in its place.") });
      }
      const saved = await rewrite(this.shelf.config, "with_rule", this.#given(name));
      this.#asked++;
      this.close(saved);
    }).finally(() => (this.saving.ariaDisabled = null));
  }
}
