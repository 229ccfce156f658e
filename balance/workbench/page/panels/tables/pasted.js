/** The cells that a spreadsheet has copied. It quotes one that holds a tab or a line break. @param {string} text */
export function cellsIn(text) {
  /** @type {string[][]} */
  const rows = [[]];
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  for (const [, quoted, plain, end] of lines.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy)) {
    rows[rows.length - 1].push(plain ?? (/[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}
