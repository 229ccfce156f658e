// In the order of the tabs.

import * as answer from "./answer.js";
import * as play from "./play.js";
import * as rules from "./rules.js";
import * as setting from "./class.js";
import * as tables from "./tables.js";
import * as text from "./text.js";
import { _ } from "../words.js";

/** @returns {{id: string, title: string, mount: (body: HTMLElement) => void}[]} */
export function panels() {
  return [
    { id: "class", title: _("Class and rules"), mount: setting.mount },
    { id: "rules", title: _("Invent a rule"), mount: rules.mount },
    { id: "play", title: _("Play it"), mount: play.mount },
    { id: "tables", title: _("Tables"), mount: tables.mount },
    { id: "text", title: _("Text"), mount: text.mount },
  ];
}

export const side = answer.mount;
