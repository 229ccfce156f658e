// The page's own sentences. Their translations are in zh_Hant.po, as all the others are.

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {Record<string, string>} translations */
export function speak(translations) {
  catalogue = translations;
}

/** @param {string} message @param {Record<string, string | number>} [values] */
export function _(message, values = {}) {
  return (catalogue[message] || message).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
