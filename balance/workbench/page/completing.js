// What an editor offers as she types: a formula's words, and the keys and values that a JSON Schema allows.

/** @typedef {import("./vendor/codemirror.js").Completion} Completion */
/** @typedef {import("./vendor/codemirror.js").CompletionContext} Context */
/**
 * @typedef {object} Word as commands/rule_offers.py gives it
 * @property {string} name @property {string} word @property {string} meaning
 * @property {boolean} [is_call] @property {boolean} [is_switch] @property {boolean} [is_detail] @property {boolean} [of_table]
 * @property {boolean} [rival] @property {boolean} [can_be_cancelled] @property {string} [amount] @property {string[]} [knows] @property {string[]} [sides] @property {string[]} [more]
 */
/** @typedef {Record<"moments" | "values" | "effects" | "counters" | "piles" | "facts" | "players" | "whose" | "functions" | "others", Word[]> & {takes_cards: boolean}} Words */

const WORD = /[\p{L}_][\p{L}\d_]*$|$/u;

/** @param {Word[]} words @returns {Completion[]} */
function offered(words, after = "") {
  return words.map((each) => ({ label: each.word, detail: each.meaning, apply: each.word + (each.is_call ? "(" : after) }));
}

/** @param {Context} context */
function lineBefore({ state, pos }) {
  return state.sliceDoc(state.doc.lineAt(pos).from, pos);
}

/** @param {Context} context @param {Words} words @param {Word[]} known the facts and names that are known here */
export function inFormula(context, words, known) {
  const before = lineBefore(context);
  const typed = before.match(WORD)?.[0] ?? "";
  const isAfterDot = /\p{L}\.$/u.test(before.slice(0, before.length - typed.length));
  if (!typed && !isAfterDot && !context.explicit) return null;
  const others = isAfterDot ? [] : [...offered([...words.functions, ...words.others]), ...offered(words.whose, ".")];
  return { from: context.pos - typed.length, options: [...offered(known).map((each) => ({ ...each, boost: 1 })), ...others] };
}

/** The keys and dashes under which the cursor stands, by their indentation. @param {Context} context */
function keysAbove(context) {
  const { doc } = context.state;
  const [number, before] = [doc.lineAt(context.pos).number, lineBefore(context)];
  const keys = [];
  let margin = before.match(/^[ -]*/)?.[0].length ?? 0;
  for (let at = number - 1; at > 0 && margin > 0; at--) {
    const found = doc.line(at).text.match(/^([ -]*)["']?([^#:\s][^:]*?)["']?:\s*(#.*)?$/);
    if (found && found[1].length < margin) [margin] = [found[1].length, keys.unshift(found[2])];
  }
  return keys;
}

/** All the shapes that a value here may have. A list stands for its items. @param {any} root @param {any[]} given */
function shapesOf(root, given) {
  const found = new Set(given.filter((each) => typeof each === "object"));
  for (const shape of found) {
    const pointer = shape.$ref?.split("/").slice(1).map(decodeURIComponent);
    const named = pointer?.reduce((/** @type {any} */ part, /** @type {string} */ key) => part?.[key], root);
    for (const each of [named, shape.then, shape.else, shape.items, ...(shape.anyOf ?? []), ...(shape.allOf ?? [])]) if (each) found.add(each);
  }
  return [...found];
}

/** @param {Context} context @param {{schema: any, words: Words}} completions @param {string[]} [above] the keys above the whole text */
export function inYaml(context, { schema, words }, above = []) {
  const [, open = "", key, typed] = lineBefore(context).match(/^[ -]*(?:([^:{]+):\s*\{(?:[^{}()]*,)?\s*)?(?:([^:]+): +)?(.*)$/) ?? [];
  if (/(^|\s)#/.test(lineBefore(context))) return null;
  /** @param {any[]} shapes @param {string} name */
  const under = (shapes, name) => shapesOf(schema, shapes.map((each) => each.properties?.[name] ?? each.additionalProperties));
  const shapes = [...above, ...keysAbove(context), open, key].filter(Boolean).reduce(under, shapesOf(schema, [schema]));
  const isChinese = document.documentElement.lang !== "en";
  /** @param {string} label */
  const isOffered = (label) => /^[ -~]*$/.test(label) !== isChinese || (isChinese && /^[a-z]/i.test(typed));
  const labels = shapes.flatMap((each) => (key ? (each.enum ?? []).map(String) : Object.keys(each.properties ?? {})));
  const isFormula = shapes.some((each) => String(each.type) === "string,number,boolean");
  if (key && !labels.length) return isFormula ? inFormula(context, words, [...words.facts, ...words.values]) : null;
  if (!typed && !context.explicit) return null;
  const options = [...new Set(labels)].filter(isOffered).map((label) => {
    const named = [...words.moments, ...words.players].find((each) => label === (each.word ?? each.name));
    if (key) return { label, detail: named?.meaning };
    return { label, apply: `${label}: `, detail: under(shapes, label).find((each) => each.description)?.description };
  });
  return { from: context.pos - typed.length, options };
}
