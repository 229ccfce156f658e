// Follows the files on disk, which are the only state, and tells the panels when one has changed.

import { Refused, ask, call } from "./server.js";

/** @typedef {{config: string, stamp: string, language: string, can_undo: boolean, can_redo: boolean}} State */
/** @typedef {State & {title: string, variants: string[], warnings: string[], fault: ?import("./server.js").Fault}} Known */

/** @type {((known: Known) => unknown)[]} */
const watchers = [];
let stamp = "";

/** The next look tells every panel again. */
export function forget() {
  stamp = "";
}

/** @param {(known: Known) => unknown} watcher */
export function onChange(watcher) {
  watchers.push(watcher);
}

/** Call it after a change. It is also called every second, for changes that are made elsewhere. */
export async function look() {
  /** @type {State} */
  const state = await call("state");
  if (state.stamp === stamp) return;
  stamp = state.stamp;
  /** @type {Known} */
  let known = { ...state, title: "", variants: [], warnings: [], fault: null };
  try {
    known = { ...known, ...(await ask("validity")) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    known.fault = error.fault;
  }
  if (state.stamp === stamp) for (const watcher of watchers) watcher(known);
}
