// The fields in which she chooses the game to play.

import { element, fill } from "../../elements.js";
import { _ } from "../../words.js";

/** @typedef {Record<string, string | number>} Table its variant, players, seat, policy and number */
/** @typedef {Record<string, [string | number, string][]>} Offered */

/** @param {(change: Table) => void} change */
export function tableFields(change) {
  const titles = { variant: _("Rules"), players: _("Players"), seat: _("Your seat"), policy: _("The others play") };
  const fields = Object.entries(titles).map(([key, title]) => ({ key, title, select: element("select"), options: "" }));
  const number = element("input", { type: "number", min: 1, max: 1_000_000, required: true });
  number.onchange = () => number.reportValidity() && change({ number: number.valueAsNumber });
  const labels = fields.map(({ title, select }) => element("label", {}, element("span", {}, title), select));
  return {
    root: element("div", { className: "fields" }, ...labels, element("label", {}, element("span", {}, _("Game number")), number)),
    /** @param {Offered} offered @param {Table} table */
    show(offered, table) {
      for (const field of fields) {
        const { key, select } = field, options = JSON.stringify(offered[key]);
        if (options !== field.options) fill(select, ...offered[key].map(([value, words]) => element("option", { value }, words)));
        field.options = options;
        select.value = String(table[key]);
        select.onchange = () => change({ [key]: offered[key][select.selectedIndex][0] });
      }
      if (document.activeElement !== number) number.value = String(table.number);
    },
  };
}
