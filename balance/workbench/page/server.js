// All that the page says to the server.

import { _ } from "./words.js";

/** @typedef {{message: string, problem?: string, key?: ?string, file?: ?string, line?: ?number, needs_trust?: boolean, digest?: string, is_conflict?: boolean}} Fault */
/** @typedef {{number: number, name: string, planned: number, played: number, notes: string[], result: any, results: number, error: ?Fault, is_over: boolean, was_stopped: boolean}} Work */

export class Refused extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** @param {string} name @param {object} [given] @returns {Promise<any>} */
export async function call(name, given = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/call/${name}`, { method: "POST", headers, body: JSON.stringify(given) }).catch(() => {
    throw new Refused({ message: _("balance has stopped, so nothing more can be saved. Open it again.") });
  });
  if (response.status === 413) throw new Refused({ message: _("This is too large to save.") });
  if (response.status === 403) throw new Refused({ message: _("balance was started again. Use its new page.") });
  if (!response.ok) throw new Refused({ message: `${response.status} ${response.statusText}` });
  const { value, error } = await response.json();
  if (error) throw new Refused(error);
  return value;
}

/** One of the quick asks. @param {string} name @param {object} [given] @returns {Promise<any>} */
export async function ask(name, given = {}) {
  /** @type {Work} */
  const work = await call("ask", { name, arguments: given });
  if (work.error) throw new Refused(work.error);
  return work.result;
}

/**
 * One of the long asks, which cancels any other. `show` sees it as it goes.
 * @param {string} name @param {object} given @param {(work: Work) => void} show @returns {Promise<Work>}
 */
export async function start(name, given, show) {
  /** @type {Work} */
  let work = await call("start", { name, arguments: given });
  while (!work.is_over) {
    /** @type {Work} */
    const news = await call("news", { number: work.number, results: work.results });
    if (news.number !== work.number) return { ...work, is_over: true, was_stopped: true };
    show((work = { ...news, result: news.result ?? work.result }));
  }
  return work;
}
