// The next question. Asking adds its study to the config, and dropping takes it out again.

import { button, element, fill } from "../../elements.js";
import { look } from "../../files.js";
import { call } from "../../server.js";
import { _ } from "../../words.js";

/** @typedef {{asked: Record<string, string>, offers: Record<string, [string, object[]][]>, findings: Record<string, string[]>, adoption: object[]}} Offered */

export function questions() {
  let config = "";
  const whole = element("section", { hidden: true }, element("h2", {}, _("Ask the next question")));
  const rows = new Map([
    question("attribution", _("Why?"), "", _("For this, a variant must differ from the baseline.")),
    question("tune", _("What is the smallest fix?"), "", _("For this, a goal must be missed.")),
    question("exploit", _("How would a clever pupil break it?"), _("This takes minutes."), _("For this, the game must have a winner.")),
    question("sweeps", _("What if a number were different?")), // it has no button, but a new config may ask it
  ]);

  /** @param {object[]} changes */
  async function edit(changes) {
    const { version } = await call("read", { file: config });
    await call("edit", { file: config, version, changes });
    await look();
  }

  /** Its controls stay, so that the focus does. @param {string} study @param {string} title */
  function question(study, title, cost = "", lacking = "") {
    /** @type {Offered | undefined} */
    let known;
    let isAsked = false;
    const heading = element("b", {}, title);
    const choice = element("select", { "aria-label": _("The variant to explain") });
    const toggle = button(title, () => {
      const changes = isAsked ? [{ keys: [study], remove: true }] : known?.offers[study].find(([name]) => name === choice.value)?.[1];
      return changes && edit(changes);
    });
    const adopt = button(_("Add it as a variant"), () => known && edit(known.adoption), { className: "primary" });
    const [note, finding] = [element("span", { className: "quiet" }), element("div", { className: "finding" })];
    const row = element("div", { className: `question ${study}` }, heading, finding, adopt, toggle, choice, note);
    whole.append(row);

    /** @param {boolean} asked @param {Offered} [answer] */
    function show(asked, answer) {
      [isAsked, known] = [asked, answer];
      const [offers, found] = [answer?.offers[study] ?? [], answer?.findings[study]];
      const names = offers.map(([name]) => name);
      if (answer && `${[...choice.options].map((each) => each.value).sort()}` !== `${[...names].sort()}`) {
        fill(choice, ...names.map((name) => element("option", { value: name }, name)));
      }
      row.hidden = !asked && !lacking;
      heading.hidden = finding.hidden = !asked;
      choice.hidden = asked || choice.length < 2;
      adopt.hidden = study !== "tune" || !answer?.adoption.length;
      toggle.textContent = asked ? _("Drop this question") : title;
      toggle.ariaDisabled = String(!asked && !offers.length);
      fill(note, !asked && (answer && !offers.length ? lacking : cost));
      fill(finding, ...(found ?? [_("Not answered yet.")]).map((text) => element("p", {}, text)));
    }
    return /** @type {const} */ ([study, { show, outdate: () => show(isAsked) }]);
  }

  return {
    element: whole,
    /** @param {Offered} answer */
    show(answer) {
      const { asked } = answer; // with each one's key as it is spelt, for a study that has no button
      whole.hidden = false;
      for (const [study, title] of Object.entries(asked)) if (!rows.has(study)) rows.set(...question(study, title));
      for (const [study, row] of rows) row.show(study in asked, answer);
    },
    /** @param {import("../../files.js").Known} now */
    outdate(now) {
      config = now.config;
      for (const row of rows.values()) row.outdate();
    },
  };
}
