// The answer, which follows every change; under it the next questions, and what to take away.

import { element, fill } from "../elements.js";
import { onChange } from "../files.js";
import { _ } from "../words.js";
import { progress } from "./answer/progress.js";
import { questions } from "./answer/questions.js";
import { takingAway } from "./answer/taking-away.js";

/** @typedef {import("./answer/questions.js").Offered & {games: number, has_all_games: boolean, is_last: boolean, lead: string, tone: string, figure: string, reasons: string[], warnings: string[]}} Answer */

/** @param {HTMLElement} body */
export function mount(body) {
  /** @type {?import("../files.js").Known} */
  let known = null;
  let isOwed = false; // the answer to the files as they are has yet to be worked out to its end
  const standing = element("p", { className: "standing" });
  const lead = element("p", { className: "lead", "aria-live": "polite" });
  const [figure, reasons, warnings, fault] = [1, 2, 3, 4].map(() => element("div"));
  const answer = element("div", { className: "answer" }, lead, standing, figure, reasons);
  const work = progress(workOut);
  const next = questions();
  const away = takingAway(work, goOn);
  fill(body, work.element, fault, answer, warnings, next.element, away.element);

  /** @param {Answer} found */
  function show(found) {
    const games = found.games.toLocaleString("en");
    answer.dataset.state = found.is_last ? "final" : "provisional";
    lead.className = `lead ${found.is_last ? found.tone : ""}`;
    const text = found.is_last ? found.lead : _("So far: {verdict}", { verdict: found.lead });
    if (lead.textContent !== text) lead.textContent = text;
    if (found.is_last) fill(standing, _("From {games} games of each.", { games }));
    else if (found.has_all_games) fill(standing, _("Provisional: the work that is left may change it."));
    else fill(standing, _("Provisional, from the first {games} games of each. More games may change it.", { games }));
    figure.innerHTML = found.figure; // from the report's own template
    fill(reasons, ...found.reasons.map((text) => element("p", {}, text)));
    warn(found.warnings);
  }

  /** @param {string[]} texts */
  function warn(texts) {
    fill(warnings, ...texts.map((text) => element("p", { className: "warning" }, text)));
  }

  async function workOut() {
    const asked = known;
    let results = 0;
    fill(fault);
    const ended = await work.run("answer", _("Playing games…"), (news) => {
      if (asked !== known || news.results === results) return;
      results = news.results;
      show(news.result);
      next.show(news.result);
      if (news.result.has_all_games) work.say(_("Working on your questions…"));
    });
    if (asked !== known) return;
    if (!ended.was_stopped) isOwed = false;
    if (ended.error) fill(fault, element("p", { className: "fault", role: "alert" }, ended.error.message));
  }

  /** A tab that nobody sees leaves the games to the one that is in use. */
  function goOn() {
    if (isOwed && !document.hidden && work.isFree()) workOut();
  }

  onChange((now) => {
    [known, isOwed] = [now, !now.fault];
    answer.dataset.state = "old";
    fill(standing, lead.textContent && _("Out of date: this was the answer before the last change."));
    fill(fault);
    warn(now.warnings);
    next.outdate(now);
    away.outdate(now);
    if (now.fault) work.cancel();
    else if (!document.hidden) workOut();
  });
  document.addEventListener("visibilitychange", goOn);
}
