// Finds the names in what was pasted: lines, or rows from a spreadsheet or its CSV file.

const HEADING = /^((first|last|full|given|family|sur|player'?s?) ?)?names?$|^(player|entrant)s?$/i;
const NO_NAME = /^[\d\s.,#+()/-]*$|^\S+@\S+\.\S+$/; // a number, a date or an e-mail address
const LONGEST_HEADING = 5; // rows

/**
 * @typedef {object} Pasted
 * @property {string[][]} rows without the blank ones, and the heading
 * @property {number} blank how many rows were
 * @property {string[]} heading its cells, and those of any title above it
 * @property {number[]} columns those that may hold names, the likeliest first
 */

/** @param {string} text @returns {Pasted} */
export function readPasted(text) {
  const lines = text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(/^\ufeff|\n$/g, "");
  const every = lines ? cellsOf(lines, separatorOf(lines)) : [];
  const rows = every.filter((row) => row.some(Boolean));
  const blank = every.length - rows.length;
  const above = rows.splice(0, headingRows(rows));
  const [heading, titles] = [above.flat().filter(Boolean), above.at(-1) ?? []];
  // A line that is indented by a tab has no second column.
  if (rows.every((row) => row.filter(Boolean).length === 1)) {
    return { rows: rows.map((row) => row.filter(Boolean)), blank, heading, columns: [0] };
  }
  const used = new Set(
    rows.flatMap((row) => row.flatMap((cell, at) => (NO_NAME.test(cell) ? [] : at))),
  );
  const isNamed = (/** @type {number} */ column) => +HEADING.test(titles[column] ?? "");
  const columns = [...used].sort((one, other) => isNamed(other) - isNamed(one) || one - other);
  return { rows, blank, heading, columns: columns.length > 0 ? columns : [0] };
}

/** A row of column names, and the shorter rows above it, such as a title. @param {string[][]} rows */
function headingRows(rows) {
  const widths = rows.map((row) => row.filter(Boolean).length);
  const at = widths.slice(0, LONGEST_HEADING).findIndex((width) => width > 1);
  // A column of roles may say "player" in every row.
  const heads = (/** @type {string} */ cell, /** @type {number} */ column) =>
    HEADING.test(cell) && rows.filter((row) => row[column] === cell).length === 1;
  const last = [at, 0].find((row) => row < rows.length - 1 && rows[row]?.some(heads));
  return last === undefined ? 0 : last + 1;
}

/** A comma with a space after it is part of a name, as in "Byron, Ada". @param {string} text */
function separatorOf(text) {
  const lines = text
    .replace(/"[^"]*"/g, "x")
    .split("\n")
    .filter((line) => line.trim());
  const most = (/** @type {RegExp} */ sign) =>
    2 * lines.filter((line) => sign.test(line)).length > lines.length;
  if (text.includes("\t")) return "\t";
  if (most(/;/)) return ";";
  const isHeaded = /,/.test(lines[0]) && HEADING.test(lines[0].split(",")[0]);
  return isHeaded || most(/,(?! )|, *\S+@/) ? "," : "\t";
}

/** Quotes count only round a whole cell, so that `"Doc" Watson` keeps his. @param {string} text @param {string} separator */
function cellsOf(text, separator) {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\n]*))(${separator}|\n)`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of `${text}\n`.matchAll(cell)) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? plain).replace(/\s+/g, " ").trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}
