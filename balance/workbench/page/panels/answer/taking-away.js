// The brief, the rule sheet and the report, each in a tab of its own, to print; or as one file, to send.

import { button, element, fill } from "../../elements.js";
import { Refused, ask } from "../../server.js";
import { _ } from "../../words.js";

/** @param {ReturnType<typeof import("./progress.js").progress>} work @param {() => void} afterwards */
export function takingAway(work, afterwards) {
  let [stamp, name] = ["", ""];
  let written = { stamp: "", folder: "" };
  const said = element("div", { role: "alert" });

  /** @param {string} file @param {(words: string) => void} tell */
  async function ofTheRun(file, tell) {
    if (written.stamp !== stamp) {
      const asked = stamp;
      const ended = await work.run("report", _("Playing the games, and writing the report…"), (news, words) =>
        tell(news.planned > news.played ? `${words} ${Math.floor((100 * news.played) / news.planned)}%` : words),
      );
      if (!ended.was_stopped) afterwards();
      if (ended.error) throw new Refused(ended.error);
      if (!ended.result) return "";
      written = { stamp: asked, folder: ended.result.folder };
      fill(said, ...ended.result.warnings.map((/** @type {string} */ text) => element("p", { className: "warning" }, text)));
    }
    return `/${written.folder.split("/").map(encodeURIComponent).join("/")}/${file}`;
  }

  const which = element("select", { hidden: true, "aria-label": _("The rule set to print") });
  async function ruleSheet() {
    const page = await ask("rule_sheets", { variant: which.value || null });
    return URL.createObjectURL(new Blob([page], { type: "text/html" }));
  }

  /** @param {string} title @param {string} file @param {typeof ofTheRun} make */
  function paper(title, file, make) {
    const save = element("a", { hidden: true }, _("Save as one file"));
    const old = element("span", { className: "quiet", hidden: true }, _("Out of date. Open it again."));

    async function open() {
      const asked = stamp;
      const tab = window.open(); // now, since a browser refuses one that comes long after the click
      const tell = (/** @type {string} */ words) => tab?.closed || tab?.document.body.replaceChildren(words);
      let address = "";
      fill(said);
      tell(_("One moment…"));
      try {
        address = await make(file, tell);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        fill(said, element("p", { className: "fault" }, error.message));
      } finally {
        if (!address) tab?.close();
      }
      if (!address) return;
      if (tab && !tab.closed) [tab.opener, tab.location.href] = [null, new URL(address, location.href).href];
      [save.href, save.download] = [address, `${name}-${file}`];
      [save.hidden, old.hidden] = [asked !== stamp, asked === stamp];
    }

    const opener = button(title, open);
    return { opener, save, old, row: element("div", { className: "paper" }, opener, save, old) };
  }

  const sheet = paper(_("The rule sheet"), "rule-sheets.html", ruleSheet);
  sheet.opener.after(which);
  which.addEventListener("change", () => (sheet.save.hidden = true));
  const papers = [
    paper(_("The brief"), "brief.html", ofTheRun),
    sheet,
    paper(_("The full report"), "report.html", ofTheRun),
  ];
  const how = element("p", { className: "quiet" }, _("Each opens in a new tab. Print it from there."));
  return {
    element: element("section", {}, element("h2", {}, _("Take it away")), how, ...papers.map((each) => each.row), said),
    /** @param {import("../../files.js").Known} now */
    outdate(now) {
      [stamp, name] = [now.stamp, now.config.replace(/\.\w+$/, "")];
      if (!now.fault) {
        const chosen = which.value;
        const options = now.variants.map((value) => element("option", { value, selected: value === chosen }, value));
        fill(which, element("option", { value: "" }, _("All rule sets")), ...options);
      }
      which.hidden = which.length < 3;
      for (const { opener, save, old } of papers) {
        [opener.disabled, save.hidden, old.hidden] = [Boolean(now.fault), true, !save.href];
      }
    },
  };
}
