// The config, and the game's own YAML file, as text.

import { inYaml } from "../completing.js";
import { button, element, fill } from "../elements.js";
import { onChange } from "../files.js";
import { Refused, ask } from "../server.js";
import { _ } from "../words.js";
import { OpenFile } from "./text/file.js";

/** @param {{text: string, label?: string, depth?: number, is_heading?: boolean}} line */
function told({ text, label, depth, is_heading }) {
  if (is_heading) return element("h3", {}, text);
  return element("p", { style: `margin-left: ${depth ?? 0}em` }, label && element("b", {}, `${label} `), text);
}

/** @param {HTMLElement} body */
export function mount(body) {
  /** @type {Map<string, OpenFile>} */
  const opened = new Map();
  /** @type {Map<string, Parameters<typeof inYaml>[1]>} */
  const completions = new Map();
  /** @type {import("../files.js").Known | undefined} */
  let known;
  let [gameFile, isGameShown] = ["", false];

  const [ofConfig, ofGame] = [false, true].map((isGame) => button("", () => ((isGameShown = isGame), refresh())));
  const choice = element("div", { className: "files" }, ofConfig, ofGame);
  const editors = element("div", { className: "editors" });
  const readBack = element("div", { className: "read-back", tabIndex: 0, role: "region", "aria-label": _("The game as it is understood") });
  fill(body, choice, element("div", { className: "beside" }, editors, readBack));

  /** @param {string} name */
  function open(name) {
    const file = new OpenFile(name, (context) => {
      const found = completions.get(name);
      return found ? inYaml(context, found) : null;
    });
    opened.set(name, file);
    editors.append(file.dom);
    return file;
  }

  async function refresh() {
    if (!known || location.hash !== "#text") return;
    const isGame = isGameShown && Boolean(gameFile);
    const name = isGame ? gameFile : known.config;
    const file = opened.get(name) ?? open(name);
    for (const each of opened.values()) each.dom.hidden = each !== file;
    [ofConfig.ariaPressed, ofGame.ariaPressed, readBack.hidden] = [String(!isGame), String(isGame), !isGame];
    await file.follow(known.fault);
    try {
      const found = await ask("texts", { is_a_game: isGame });
      gameFile = found.game_file ?? "";
      if (found.is_whole || !completions.has(name)) completions.set(name, found.completions);
      if (found.read_back.length) fill(readBack, ...found.read_back.map(told));
      readBack.classList.toggle("stale", isGame && !found.is_whole);
    } catch (error) {
      if (!(error instanceof Refused)) throw error; // the config's own mistake is marked already
    }
    ofConfig.textContent = _("The config: {file}", { file: known.config });
    ofGame.textContent = _("The game: {file}", { file: gameFile });
    choice.hidden = !gameFile;
  }

  choice.hidden = readBack.hidden = true;
  onChange((now) => ((known = now), refresh()));
  addEventListener("hashchange", refresh);
  addEventListener("beforeunload", (event) => {
    for (const file of opened.values()) if (!file.isSaved) file.save(), event.preventDefault();
  });
}
