// The frame of the page: the panels in which she works, and beside them the answer.

import { offer } from "./beginning.js";
import { button, element, fill } from "./elements.js";
import { forget, look, onChange } from "./files.js";
import { panels, side } from "./panels/index.js";
import { call } from "./server.js";
import { _, speak } from "./words.js";

const LOOK_EVERY = 1000;

// Chromium does not redraw all the text that it drew before the font came.
const font = document.fonts.load('1rem "Balance Chinese"', "中").catch(() => {});
const [{ config, language }, words] = await Promise.all([call("state"), call("words"), font]);
speak(words);
document.documentElement.lang = language;

const [other, itsName] = language === "en" ? ["zh-Hant", "中文"] : ["en", "English"];
const switcher = button(itsName, () => call("speak", { language: other }).then(() => location.reload()), { lang: other });
const title = element("h1", {}, "balance");
const trouble = element("div", { className: "trouble", role: "alert" });
const main = element("main");
addEventListener("unhandledrejection", ({ reason }) => fill(trouble, element("p", {}, reason.message)));

if (config) {
  frame();
} else {
  document.body.className = "beginning";
  fill(document.body, element("header", {}, title, switcher), trouble, main);
  offer(main);
}

function frame() {
  const undo = button(_("Undo"), () => call("undo").then(look), { disabled: true });
  const redo = button(_("Redo"), () => call("undo", { is_redo: true }).then(look), { disabled: true });
  const tabs = panels().map((panel) => ({
    panel,
    link: element("a", { href: `#${panel.id}` }, panel.title),
    body: element("section", { id: `panel-${panel.id}`, "aria-label": panel.title }),
  }));
  const aside = element("aside", { "aria-label": _("The answer") });
  const waiting = element("p", { className: "quiet" }, _("One moment…"));
  fill(main, waiting, ...tabs.map((tab) => tab.body));
  fill(document.body, element("header", {}, title, undo, redo, switcher), element("nav", {}, ...tabs.map((tab) => tab.link)), trouble, main, aside);

  function showTab() {
    const shown = tabs.find((tab) => tab.link.hash === location.hash) ?? tabs[0];
    for (const tab of tabs) {
      tab.body.hidden = tab !== shown;
      tab.link.ariaCurrent = tab === shown ? "page" : null;
    }
  }
  addEventListener("hashchange", showTab);
  showTab();
  for (const { panel, body } of tabs) panel.mount(body);
  side(aside);

  onChange((known) => {
    if (known.language !== language) location.reload();
    waiting.remove();
    document.title = title.textContent = known.title || document.title;
    [undo.disabled, redo.disabled] = [!known.can_undo, !known.can_redo];
    const { fault } = known;
    const trust = fault?.needs_trust && button(_("Run it"), () => call("trust", { file: fault.file, digest: fault.digest }).then(look));
    fill(trouble, fault && element("p", {}, fault.message, " ", trust));
  });
  keepLooking();
}

async function keepLooking() {
  try {
    await look();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (trouble.textContent !== message) fill(trouble, element("p", {}, message));
    forget();
  }
  setTimeout(keepLooking, LOOK_EVERY);
}
