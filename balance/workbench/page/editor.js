// CodeMirror, for a file of YAML or for one formula. Tab is not bound, so it always leaves the editor.

import * as cm from "./vendor/codemirror.js";
import { _ } from "./words.js";

export class Editor {
  /** @param {{text: string, label: string, complete: cm.CompletionSource, onInput: (text: string) => void, isFormula?: boolean}} how */
  constructor({ text, label, complete, onInput, isFormula }) {
    const oneLine = [cm.keymap.of([{ key: "Enter", run: () => true, shift: () => true }]), cm.EditorView.lineWrapping];
    const manyLines = [cm.lineNumbers(), cm.yaml(), cm.syntaxHighlighting(cm.defaultHighlightStyle)];
    const extensions = [
      cm.autocompletion({ override: [complete], icons: false }),
      ...(isFormula ? oneLine : manyLines),
      cm.history(),
      // Ctrl-Space does the same, but Chinese input takes that for itself.
      cm.keymap.of([{ key: "Alt-/", run: cm.startCompletion }, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorState.phrases.of({ Completions: _("Words that fit here") }),
      cm.EditorView.editorAttributes.of({ class: isFormula ? "formula" : "yaml" }),
      cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-multiline": String(!isFormula) }),
      cm.EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(cm.Transaction.remote))) onInput(this.text);
      }),
    ];
    this.view = new cm.EditorView({ doc: text, extensions });
  }

  get text() {
    return this.view.state.sliceDoc();
  }

  /** Only the part that differs is replaced, so that her cursor stays. */
  set text(text) {
    const old = this.text;
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (from + tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    const annotations = [cm.Transaction.remote.of(true), cm.Transaction.addToHistory.of(old !== "")];
    if (old !== text) this.view.dispatch({ changes, annotations });
  }

  /** At the word that the message quotes, or else all along the line. @param {string} [message] none clears the mark @param {?number} [number] */
  mark(message, number) {
    const { state } = this.view;
    const line = state.doc.line(Math.min(number || 1, state.doc.lines));
    const word = message?.match(/["“「]([^"”」]+)["”」]/)?.[1] ?? "";
    const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const at = word ? line.text.search(new RegExp(`(?<!\\w)${escaped}(?!\\w)`)) : -1;
    const from = line.from + (at < 0 ? Math.max(0, line.text.search(/\S/)) : at);
    const to = at < 0 ? line.to : from + word.length;
    this.view.dispatch(cm.setDiagnostics(state, message ? [{ from, to, severity: "error", message }] : []));
    if (number && this.view.hasFocus) this.view.dispatch({ scrollIntoView: true }); // the message takes room from the editor
  }

  /** @param {number} number */
  goTo(number) {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(number, doc.lines)).to }, scrollIntoView: true });
    this.view.focus();
  }
}
