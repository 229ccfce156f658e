// Cells to type in. Enter and the arrows move between them, and Tab goes along a row.

import { button, element, fill } from "../../elements.js";
import { _ } from "../../words.js";
import { cellsIn } from "./pasted.js";

/** @typedef {{line: ?number, cells: string[]}} Row  A new row has no line. */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const MOST_CELLS = 10000;

export class Grid {
  /** @param {import("../tables.js").Shown} shown @param {string} adding its button's label @param {() => unknown} save */
  constructor({ file, rows, header, read_only, usual }, adding, save) {
    this.rows = rows;
    this.header = rows.find((row) => row.line === header) ?? rows[0];
    this.isReadOnly = Boolean(read_only);
    this.countsBreaks = !/\.xlsx$/i.test(file); // in a text file, a cell may take several lines
    this.save = save;
    this.usual = usual;
    this.width = Math.max(1, ...rows.map((row) => row.cells.length));
    /** @type {Field[][]} */
    this.fields = [];
    this.table = element("tbody");
    this.lists = element("div");
    this.remark = element("tr", { className: "remark" });
    const tools = [button(adding, () => this.add(this.rows.length), { className: "primary" }), button(_("Add a column"), () => this.widen())];
    this.element = element("div", {}, !read_only && element("div", { className: "choices" }, ...tools), element("div", { className: "cells" }, element("table", {}, this.table)), this.lists);
    this.draw();
    this.suggest(usual);
    this.saved = this.content;
  }

  /** @param {Row} row */
  isBlank(row) {
    return row.line === null && row.cells.every((cell, at) => cell === "" || cell === this.usual[at]?.[0]);
  }

  get filled() {
    return this.rows.filter((row) => !this.isBlank(row));
  }

  get content() {
    return JSON.stringify(this.filled.map((row) => row.cells.join("\0").replace(/\0+$/, "")));
  }

  get isChanged() {
    return this.content !== this.saved;
  }

  toSave() {
    const { filled, content } = this;
    const rows = structuredClone(filled);
    const wereSaved = () => {
      let line = 1;
      filled.forEach((row, at) => {
        row.line = line;
        line += this.countsBreaks ? rows[at].cells.join("").split("\n").length : 1;
      });
      this.saved = content;
      this.number();
    };
    return { rows, wereSaved };
  }

  /** @param {string[][]} usual */
  suggest(usual) {
    if (usual.length) this.usual = usual;
    fill(this.lists, ...this.usual.map((words, at) => element("datalist", { id: `usual-${at}` }, ...words.map((value) => element("option", { value })))));
  }

  draw() {
    for (const { cells } of this.rows) while (cells.length < this.width) cells.push("");
    const length = (/** @type {string} */ text) => text.length + (text.match(/[^\0-\u2e7f]/g)?.length ?? 0);
    const sizes = Array.from({ length: this.width }, (_none, at) =>
      Math.min(40, Math.max(6, ...[...this.rows.map((row) => row.cells[at]), ...(this.usual[at] ?? [])].map(length))),
    );
    this.fields = this.rows.map((row, down) => sizes.map((size, across) => this.field(row, down, across, size)));
    fill(this.table, ...this.rows.map((row, down) => {
      const tools = [
        row !== this.header && button("×", () => this.remove(down), { title: _("Remove this row"), "aria-label": _("Remove this row") }),
        button("+", () => this.add(down + 1), { title: _("Add a row below"), "aria-label": _("Add a row below") }),
      ];
      const cells = this.fields[down].map((field) => element("td", {}, field));
      const line = element("tr", { className: row === this.header ? "header" : "" }, element("th", { scope: "row" }), ...cells, !this.isReadOnly && element("td", { className: "tools" }, ...tools));
      // A new row is saved once it is left, so that half of it is not taken for a mistake.
      line.addEventListener("focusout", ({ relatedTarget }) => (row.line === null && line.contains(/** @type {?Node} */ (relatedTarget))) || this.save());
      return line;
    }));
    this.number();
  }

  number() {
    this.fields.forEach((fields, down) => {
      const number = String(this.rows[down].line ?? "");
      fill(/** @type {Element} */ (fields[0].closest("tr")?.firstElementChild), number);
      fields.forEach((field, across) => (field.ariaLabel = `${this.header.cells[across]} ${number}`.trim()));
    });
  }

  /** @param {Row} row @param {number} down @param {number} across @param {number} size */
  field(row, down, across, size) {
    const value = row.cells[across];
    /** @type {Field} */
    const field = element(value.includes("\n") ? "textarea" : "input", { value, readOnly: this.isReadOnly, spellcheck: false, autocomplete: "off" });
    field.style.minWidth = `${size + 3}ch`;
    if (this.usual[across]?.length && row !== this.header) field.setAttribute("list", `usual-${across}`);
    field.oninput = () => (row.cells[across] = field.value);
    field.onkeydown = (event) => this.press(event, field, down, across);
    field.onpaste = (event) => this.paste(event, down, across);
    return field;
  }

  /** @param {KeyboardEvent} event @param {Field} field @param {number} down @param {number} across */
  press(event, field, down, across) {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isOneLine = field instanceof HTMLInputElement && !field.list;
    /** @type {Record<string, false | number[]>} */
    const steps = {
      Enter: [1, 0],
      ArrowDown: isOneLine && [1, 0],
      ArrowUp: isOneLine && [-1, 0],
      ArrowLeft: field.selectionStart === 0 && [0, -1],
      ArrowRight: field.selectionEnd === field.value.length && [0, 1],
    };
    const step = steps[event.key];
    if (!step) return;
    if (event.key === "Enter" && down === this.rows.length - 1 && !this.isReadOnly && !this.isBlank(this.rows[down])) this.add(down + 1);
    else if (!this.focus(down + step[0], across + step[1])) return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event @param {number} down @param {number} across */
  paste(event, down, across) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (this.isReadOnly || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const pasted = cellsIn(text);
    if (pasted.length * pasted[0].length > MOST_CELLS) return this.mark({ message: _("The page edits tables of up to {most} cells. Edit this one in Excel.", { most: MOST_CELLS }), line: this.rows[down].line });
    // Into a new row, they are put in, and overwrite none below it.
    if (this.rows[down].line === null) this.rows.splice(down + 1, 0, ...pasted.slice(1).map(() => this.newRow()));
    pasted.forEach((cells, at) => {
      (this.rows[down + at] ??= this.newRow()).cells.splice(across, cells.length, ...cells);
      this.width = Math.max(this.width, across + cells.length);
    });
    this.redraw(down, across);
  }

  /** @returns {Row} */
  newRow() {
    return { line: null, cells: Array.from({ length: this.width }, (_none, at) => this.usual[at]?.[0] ?? "") };
  }

  /** @param {number} down */
  add(down) {
    this.rows.splice(down, 0, this.newRow());
    this.header ??= this.rows[0];
    this.redraw(down, 0);
  }

  /** @param {number} down */
  remove(down) {
    this.rows.splice(down, 1);
    this.redraw(Math.min(down, this.rows.length - 1), 0);
  }

  widen() {
    this.redraw(this.rows.indexOf(this.header), this.width++);
  }

  /** @param {number} down @param {number} across */
  redraw(down, across) {
    this.draw();
    this.focus(down, across);
    this.save();
  }

  /** @param {number} down @param {number} across */
  focus(down, across) {
    const field = this.fields[down]?.[across];
    field?.focus();
    field?.select();
    return Boolean(field);
  }

  /** @returns {[number, number] | false} */
  get focused() {
    const at = this.fields.flat().indexOf(/** @type {Field} */ (document.activeElement));
    return at >= 0 && [Math.floor(at / this.width), at % this.width];
  }

  /** At its cell, or at its row if it names no column. @param {?import("../../server.js").Fault} fault */
  mark(fault) {
    this.remark.remove();
    for (const field of this.table.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
    const fields = fault && this.fields[this.rows.findIndex((row) => row.line === fault.line)];
    if (!fields) return;
    const across = this.header.cells.findIndex((title) => title.normalize("NFKC").trim() === fault.key);
    for (const field of across < 0 ? fields : [fields[across]]) field.ariaInvalid = "true";
    fill(this.remark, element("td", { colSpan: this.width + 2 }, element("p", { className: "fault" }, fault.problem ?? fault.message)));
    fields[0].closest("tr")?.after(this.remark);
    if (!this.focused) this.remark.scrollIntoView({ block: "nearest" });
  }
}
