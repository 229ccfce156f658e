// The frame of the page: the panels in which she works, and beside them the answer.

import { button, element, fill } from "./elements.js";
import { look, onChange } from "./files.js";
import { panels, side } from "./panels/index.js";
import { call } from "./server.js";
import { _, speak } from "./words.js";

const LOOK_EVERY = 1000;

const { language } = await call("state");
speak(await call("words"));
document.documentElement.lang = language;

const title = element("h1");
const trouble = element("div", { className: "trouble", role: "alert" });
const undo = button(_("Undo"), () => call("undo").then(look));
const redo = button(_("Redo"), () => call("undo", { is_redo: true }).then(look));
const tabs = panels().map((panel) => ({
  panel,
  link: element("a", { href: `#${panel.id}` }, panel.title),
  body: element("section", { id: `panel-${panel.id}`, "aria-label": panel.title }),
}));
const aside = element("aside", { "aria-label": _("The answer") });
fill(
  document.body,
  element("header", {}, title, undo, redo),
  element("nav", {}, ...tabs.map((tab) => tab.link)),
  trouble,
  element("main", {}, ...tabs.map((tab) => tab.body)),
  aside,
);
for (const { panel, body } of tabs) panel.mount(body);
side(aside);

function showTab() {
  const shown = tabs.find((tab) => tab.link.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    tab.body.hidden = tab !== shown;
    tab.link.ariaCurrent = tab === shown ? "page" : null;
  }
}

onChange((known) => {
  if (known.language !== language) location.reload();
  document.title = title.textContent = known.title || known.config;
  [undo.disabled, redo.disabled] = [!known.can_undo, !known.can_redo];
  const { fault } = known;
  const trust = fault?.needs_trust && button(_("Run it"), () => call("trust", { file: fault.file }).then(look));
  fill(trouble, fault && element("p", {}, fault.message, " ", trust));
});
addEventListener("hashchange", showTab);
addEventListener("unhandledrejection", ({ reason }) => {
  const isGone = reason instanceof TypeError && /fetch|load/i.test(reason.message);
  fill(trouble, element("p", {}, isGone ? _("balance has stopped. Your changes are saved. Open it again.") : reason.message));
});
showTab();
look();
setInterval(look, LOOK_EVERY);
