// Makes elements. A string is always text, and never markup.

/** @typedef {Node | string | null | undefined | false} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [given] its properties; one with a dash, or `role`, is an attribute
 * @param {...Content} contents @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, given = {}, ...contents) {
  const made = document.createElement(tag);
  fill(made, ...contents);
  for (const [name, value] of Object.entries(given)) {
    if (name.includes("-") || name === "role") made.setAttribute(name, String(value));
    else Reflect.set(made, name, value);
  }
  return made;
}

/** @param {Element} parent @param {...Content} contents */
export function fill(parent, ...contents) {
  parent.replaceChildren(...contents.flatMap((each) => (each ? [each] : [])));
}

/** @param {string} label @param {() => unknown} act @param {Record<string, any>} [given] */
export function button(label, act, given = {}) {
  return element("button", { type: "button", onclick: act, ...given }, label);
}
