// One file in the editor. It is saved as she pauses, and her text stays until it is saved or she gives it up.

import { Editor } from "../../editor.js";
import { button, element, fill } from "../../elements.js";
import { look } from "../../files.js";
import { Refused, call } from "../../server.js";
import { _ } from "../../words.js";

const PAUSE = 700; // milliseconds

export class OpenFile {
  /** As it was last read or written. */
  #onDisk = { text: "", version: "" };
  #timer = 0;
  #queue = Promise.resolve();
  #status = element("p", { className: "quiet status", role: "status" });
  #refusal = element("p", { className: "fault", role: "alert", hidden: true });
  #toFault = element("span");

  /** @param {string} name @param {import("../../vendor/codemirror.js").CompletionSource} complete */
  constructor(name, complete) {
    this.name = name;
    this.editor = new Editor({ text: "", label: name, complete, onInput: () => this.#typed() });
    this.editor.view.contentDOM.addEventListener("blur", () => this.save());
    this.dom = element("div", { className: "file" }, this.#refusal, this.editor.view.dom, element("footer", {}, this.#status, this.#toFault));
  }

  get isSaved() {
    return this.editor.text === this.#onDisk.text;
  }

  #typed() {
    this.#tell();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE);
  }

  #tell() {
    this.#status.textContent = this.isSaved ? _("Saved. Alt-/ lists the words that fit.") : _("Not saved yet.");
  }

  /** One at a time, so that each knows the version that the last one left. @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work).then(
      () => this.#tell(),
      (error) => {
        if (!(error instanceof Refused)) throw error;
        const choices = [button(_("Save my text over it"), () => this.#settle(true)), " ", button(_("Take the text on disk"), () => this.#settle(false))];
        fill(this.#refusal, error.message, " ", ...(error.fault.is_conflict ? choices : []));
        this.#refusal.hidden = false;
      },
    );
    this.#queue = done.catch(() => {});
    return done;
  }

  save() {
    return this.#inTurn(async () => {
      if (this.isSaved) return;
      const { text } = this.editor;
      this.#onDisk = { ...(await call("write", { file: this.name, version: this.#onDisk.version, text })), text };
      this.#refusal.hidden = true;
      look();
    });
  }

  /** @param {boolean} keepsHers */
  async #settle(keepsHers) {
    await this.#inTurn(async () => {
      this.#onDisk = await call("read", { file: this.name });
      if (!keepsHers) this.editor.text = this.#onDisk.text;
      this.#refusal.hidden = true;
    });
    this.editor.view.focus();
    await this.save();
  }

  /** After a change on disk. @param {?import("../../server.js").Fault} fault of any file */
  follow(fault) {
    return this.#inTurn(async () => {
      const read = await call("read", { file: this.name });
      if (!this.isSaved) return;
      this.editor.text = (this.#onDisk = read).text;
      this.#refusal.hidden = true;
      const line = fault?.file?.split(/[\\/]/).at(-1) === this.name.split("/").at(-1) ? fault?.line : null;
      this.editor.mark(line ? fault?.problem : undefined, line);
      fill(this.#toFault, line ? button(_("Go to line {line}", { line }), () => this.editor.goTo(line)) : null);
    });
  }
}
