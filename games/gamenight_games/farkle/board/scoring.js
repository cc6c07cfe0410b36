// What dice are worth, to show as they are picked. The server's list says what may be kept.

import { countOf, sum } from "../../parts.js";

/** @type {Record<number, number>} */
const SINGLES = { 1: 100, 5: 50 };
/** The combinations of six dice, by how many show each face. @type {Record<string, string>} */
const ALL_SIX = {
  111111: "straight",
  222: "three_pairs",
  24: "four_with_pair",
  33: "two_triples",
  6: "two_triples",
};

/**
 * The best reading of a selection, or 0 unless every die scores.
 * @param {number[]} dice
 * @param {Options} options
 */
export function pointsOf(dice, options) {
  const faces = [...new Set(dice)];
  const shape = faces.map((face) => countOf(dice, face)).sort();
  const byFace = faces.map((face) => ofAKind(face, countOf(dice, face), options));
  return Math.max(options[ALL_SIX[shape.join("")]] ?? 0, byFace.includes(0) ? 0 : sum(byFace));
}

/** @param {number} face @param {number} count @param {Options} options */
function ofAKind(face, count, options) {
  const single = SINGLES[face] ?? 0;
  const triple = face === 1 ? options.three_ones : 100 * face;
  const groups = [triple, options.four_of_a_kind, options.five_of_a_kind, options.six_of_a_kind];
  const readings = groups.map((points, index) => {
    const spare = count - 3 - index;
    return points && (spare === 0 || (spare > 0 && single)) ? points + single * spare : 0;
  });
  return Math.max(single * count, count === 6 ? 2 * triple : 0, ...readings);
}
