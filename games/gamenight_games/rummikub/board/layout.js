// The table and the rack while a turn is being put together. Every change makes a new layout.

import { countOf, sum } from "../../parts.js";
import { asRun, runStart, worthOf } from "./melds.js";
import { RANKS } from "./pieces.js";

/**
 * A piece is one tile's name with what tells it from its twin, as in "r7 table 0".
 * @typedef {{table: string[][], rack: string[]}} Layout
 *
 * A place is in the meld with this index, on the rack, or in a new meld.
 * @typedef {{row: number | "rack" | "new", at: number}} Place
 */

/** @param {string} piece */
export function tileOf(piece) {
  return piece.split(" ")[0];
}

/** Whether it began the turn on the rack. @param {string} piece */
export function isOwn(piece) {
  return piece.includes("rack");
}

/** @param {string[][]} table @param {string[]} rack @returns {Layout} */
export function layoutOf(table, rack) {
  /** @type {string[]} */
  const named = [];
  const name = (/** @type {string} */ kind) => {
    named.push(kind);
    return `${kind} ${countOf(named, kind)}`;
  };
  return {
    table: table.map((meld) => meld.map((tile) => name(`${tile} table`))),
    // With the count in its name, a tile isn't taken for the twin that has just been played.
    rack: rack.map((tile) => name(`${tile} rack of ${countOf(rack, tile)}`)),
  };
}

/**
 * The pieces in the order of these tiles, and then the others.
 * @param {string[]} pieces
 * @param {string[]} tiles
 */
export function inOrderOf(pieces, tiles) {
  const rest = [...pieces];
  const found = tiles.flatMap((tile) => {
    const index = rest.findIndex((piece) => tileOf(piece) === tile);
    return index < 0 ? [] : rest.splice(index, 1);
  });
  return [...found, ...rest];
}

/** @param {string[]} pieces @param {string} by "colour" or "number" */
export function sorted(pieces, by) {
  return pieces.toSorted((one, other) => RANKS[by](tileOf(one)) - RANKS[by](tileOf(other)));
}

/** @param {string[]} meld */
export function worth(meld) {
  return worthOf(meld.map(tileOf));
}

/** What the melds from the rack alone are worth. @param {Layout} layout */
export function openingWorth({ table }) {
  return sum(table.filter((meld) => meld.every(isOwn)).map(worth));
}

/** @param {Layout} layout @param {string[]} pieces @param {Place} place @returns {Layout} */
export function moved({ table, rack }, pieces, { row, at }) {
  const staying = (/** @type {string[]} */ some) => some.filter((each) => !pieces.includes(each));
  const inserted = (/** @type {string[]} */ into) => [
    ...staying(into.slice(0, at)),
    ...pieces,
    ...staying(into.slice(at)),
  ];
  const melds = table.flatMap((meld, index) =>
    index === row ? tidied(inserted(meld), meld) : remains(meld, pieces),
  );
  return {
    table: row === "new" ? [...melds, ...tidied(pieces, [])] : melds,
    rack: row === "rack" ? inserted(rack) : staying(rack),
  };
}

/**
 * A run falls apart where tiles are taken from it.
 * @param {string[]} meld
 * @param {string[]} taken
 */
function remains(meld, taken) {
  const isRun = runStart(meld.map(tileOf)) > 0;
  /** @type {string[][]} */
  const parts = [[]];
  for (const piece of meld) {
    if (!taken.includes(piece)) parts[parts.length - 1].push(piece);
    else if (isRun) parts.push([]);
  }
  return parts.filter((part) => part.length);
}

/**
 * Tiles go where they fit, wherever they were dropped. A second 5 in 3-4-5-6-7 makes two runs.
 * @param {string[]} meld
 * @param {string[]} before the meld as it was
 */
function tidied(meld, before) {
  if (worth(meld) || runStart(meld.map(tileOf))) return [meld];
  const added = meld.filter((piece) => !before.includes(piece));
  if (!added.length) return [meld];
  // The ends come first, so that a joker goes on standing for the same tile.
  const atAnEnd = [
    [...before, ...added],
    [...added, ...before],
  ].find(worth);
  if (atAnEnd) return [atAnEnd];
  const run = asRun(meld.map(tileOf));
  if (run) return [inOrderOf(meld, run)];
  const twin = before.findIndex((piece) => tileOf(piece) === tileOf(added[0]));
  const splits = added.length === 1 && twin > 0 && twin < before.length - 1;
  if (!splits || !runStart(before.map(tileOf))) return [meld];
  return [before.slice(0, twin + 1), [...added, ...before.slice(twin + 1)]];
}
