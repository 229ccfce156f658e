// Her moves as buttons. Those that begin alike are one button, which leads to the rest.

import { button, element, fill } from "../../elements.js";
import { _ } from "../../words.js";

/** @typedef {import("../../../../report/templates/board.js").Where} Where */
/** @typedef {{name: string, steps: {words: string, places: Where[]}[]}} Choice */

/** Where a step only fills a gap in the one before, it says all. @param {Choice["steps"]} steps */
const inWords = (steps) => steps.filter((step) => !step.words.includes("…") || step === steps.at(-1)).map((step) => step.words).join(" · ");

/**
 * @param {HTMLElement} root @param {Choice[]} choices
 * @param {{make: (name: string) => void, mark: (places: Where[]) => void}} acts
 * @param {number} [depth] how many steps are chosen @param {() => void} [back]
 */
export function offer(root, choices, acts, depth = 0, back) {
  /** @type {Map<string, Choice[]>} */
  const groups = new Map();
  for (const choice of choices) {
    const words = choice.steps[depth]?.words ?? "";
    groups.set(words, groups.get(words) ?? []);
    groups.get(words)?.push(choice);
  }
  if (groups.size === 1 && choices.length > 1) return offer(root, choices, acts, depth + 1, back);
  const chosen = choices[0]?.steps.slice(0, depth) ?? [];
  const unmark = () => acts.mark(chosen.at(-1)?.places ?? []);
  /** @param {() => void} show */
  const turnTo = (show) => {
    show();
    root.querySelector("button")?.focus({ preventScroll: true });
  };
  const buttons = [...groups].map(([words, group]) => {
    const [first] = group, mark = () => acts.mark(placesOf(group, depth));
    const pointing = { onmouseenter: mark, onfocus: mark, onmouseleave: unmark, onblur: unmark };
    if (group.length === 1) return button(inWords(first.steps.slice(depth)), () => acts.make(first.name), pointing);
    const narrow = () => offer(root, group, acts, depth + 1, () => offer(root, choices, acts, depth, back));
    return button(words, () => turnTo(narrow), { ...pointing, className: "group" });
  });
  const heading = depth > 0 && element("p", {}, inWords(chosen));
  fill(root, heading, ...buttons, back && button(_("Back"), () => turnTo(back), { className: "back" }));
  unmark();
}

/** Those of the first step from here on that has any; of a single move, the last. @param {Choice[]} group @param {number} depth */
function placesOf(group, depth) {
  const places = group.flatMap(({ steps }) => {
    const placed = steps.slice(depth).filter((step) => step.places.length);
    return placed.at(group.length > 1 ? 0 : -1)?.places ?? [];
  });
  return [...new Map(places.map((place) => [String(place), place])).values()];
}
