// Long work, one piece at a time: what is going on, how far it is, and a way to stop it and to go on.

import { button, element } from "../../elements.js";
import { call, start } from "../../server.js";
import { _ } from "../../words.js";

/** @typedef {import("../../server.js").Work} Work */

const NOTE_STAYS = 3000; // milliseconds, once games are being played again

/** @param {() => unknown} goOn */
export function progress(goOn) {
  let [latest, doing, isBusy, isHalted] = [0, "", false, false];
  const words = element("span");
  const bar = element("progress", { "aria-label": _("Progress") });
  const toggle = button("", () => (isBusy ? stop() : goOn()));
  const line = element("div", { className: "progress idle" }, words, bar, toggle);

  /** @param {"busy" | "stopped" | "idle"} state */
  function be(state) {
    isBusy = state === "busy";
    line.className = `progress ${state}`;
    words.textContent = isBusy ? doing : _("Stopped.");
    toggle.textContent = isBusy ? _("Stop") : _("Go on");
    bar.removeAttribute("value");
  }

  function stop() {
    isHalted = true;
    return call("stop");
  }

  /** @param {string} name @param {string} what is being done @param {(work: Work, words: string) => void} show */
  async function run(name, what, show) {
    const mine = ++latest;
    let note = { text: "", played: 0, at: 0 };
    let before = { results: 0, played: 0 }; // the bar is of what has been played since the last result
    [doing, isHalted] = [what, false];
    be("busy");
    try {
      const ended = await start(name, {}, (work) => {
        if (mine !== latest) return;
        const text = work.notes.at(-1) ?? "";
        if (text !== note.text) note = { text, played: work.played, at: Date.now() };
        if (work.results !== before.results) before = work;
        const isNoted = text && (work.played === note.played || Date.now() - note.at < NOTE_STAYS);
        words.textContent = isNoted ? text : doing;
        if (work.planned > work.played) bar.value = (work.played - before.played) / (work.planned - before.played);
        else bar.removeAttribute("value");
        show(work, words.textContent);
      });
      if (mine === latest) be(ended.was_stopped ? "stopped" : "idle");
      return ended;
    } catch (error) {
      if (mine === latest) be("stopped");
      throw error;
    }
  }

  return {
    element: line,
    run,
    say: (/** @type {string} */ what) => void (doing = what),
    isFree: () => !isBusy && !isHalted,
    cancel() {
      if (isBusy) start("answer", {}, () => {}); // it fails at once, and unlike a stop lets the compiler finish
      latest++;
      be("idle");
    },
  };
}
