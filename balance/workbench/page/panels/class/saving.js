// Saves what is done in the form, one thing after another, and only if the config stays valid.

import { look } from "../../files.js";
import { Refused, ask, call } from "../../server.js";

/** @typedef {import("./field.js").Field} Field */
/** @typedef {{refused?: string, field?: string, variant?: string}} Outcome */

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
export function inTurn(work) {
  const done = last.then(work);
  last = done.catch(() => {});
  return done;
}

/** A refusal is shown at its field, if it has one. @param {string} file @param {string} act @param {string} variant @param {Field[]} fields @returns {Promise<Outcome>} */
export async function saved(file, act, variant, fields) {
  const sent = fields.map((field) => field.unsaved);
  const values = Object.fromEntries(fields.map(({ shown, unsaved }) => [shown.name, (unsaved ?? shown).value]));
  /** @type {Outcome & {changes?: object[]}} */
  let outcome;
  try {
    const { text, version } = await call("read", { file });
    outcome = await ask("form_changes", { text, act, variant, values });
    if (outcome.changes) await call("edit", { file, version, changes: outcome.changes });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    outcome = { refused: error.message };
  }
  const culprit = fields.find((field) => field.shown.name === outcome.field) ?? fields.at(-1);
  fields.forEach((field, at) => {
    field.refuse(field === culprit ? outcome.refused : "");
    if (!outcome.refused && field.unsaved === sent[at]) field.unsaved = undefined;
  });
  look();
  return outcome;
}
