// Runs and sets, to mark them as they are built. The server has the last word.

import { range, sum } from "../../parts.js";
import { COLOURS, HIGHEST, JOKER, numberOf } from "./pieces.js";

const SHORTEST = 3;

/** What a meld is worth as it is written, or 0 if it is no meld. @param {string[]} meld */
export function worthOf(meld) {
  if (meld.length < SHORTEST) return 0;
  const numbered = meld.filter((tile) => tile !== JOKER);
  const number = numberOf(numbered[0]);
  const isSet =
    meld.length <= Object.keys(COLOURS).length &&
    new Set(numbered).size === numbered.length &&
    numbered.every((tile) => numberOf(tile) === number);
  const first = runStart(meld);
  const asRun = first ? sum(meld.map((_, place) => first + place)) : 0;
  return Math.max(isSet ? number * meld.length : 0, asRun);
}

/**
 * The number at which these tiles start, if they are in sequence; else 0.
 * @param {string[]} tiles
 */
export function runStart(tiles) {
  const place = tiles.findIndex((tile) => tile !== JOKER);
  if (place < 0) return 0;
  const [colour, first] = [tiles[place][0], numberOf(tiles[place]) - place];
  const follows = tiles.every((tile, at) => tile === JOKER || tile === colour + (first + at));
  return follows && first >= 1 && first + tiles.length - 1 <= HIGHEST ? first : 0;
}

/** The highest run that these tiles make in any order, if there is one. @param {string[]} tiles */
export function asRun(tiles) {
  const numbered = tiles.filter((tile) => tile !== JOKER);
  if (!numbered.length || new Set(numbered).size < numbered.length) return null;
  const first = Math.min(...numbered.map(numberOf), HIGHEST + 1 - tiles.length);
  const faces = range(tiles.length).map((place) => numbered[0][0] + (first + place));
  if (first < 1 || !numbered.every((tile) => faces.includes(tile))) return null;
  return faces.map((face) => (numbered.includes(face) ? face : JOKER));
}
