// Picking dice from a roll. A tap always leads to a selection that may be kept, or to none.

import { holds, without } from "../../parts.js";

/**
 * A die that scores only with others, as in a triple, comes and goes with them.
 * @param {number[]} roll
 * @param {number[]} picked places in the roll
 * @param {number} tapped
 * @param {number[][]} legal the selections that may be kept, as faces
 */
export function toggled(roll, picked, tapped, legal) {
  const bySize = legal.toSorted((one, other) => one.length - other.length);
  const facesAt = (/** @type {number[]} */ places) => places.map((place) => roll[place]);
  if (picked.includes(tapped)) {
    const rest = without(picked, [tapped]);
    return placesOf(bySize.findLast((dice) => holds(facesAt(rest), dice)) ?? [], roll, rest);
  }
  const wanted = [...picked, tapped];
  const fitting = bySize.find((dice) => holds(dice, facesAt(wanted)));
  return fitting ? placesOf(fitting, roll, wanted) : picked;
}

/**
 * Where these faces lie in a roll.
 * @param {number[]} faces
 * @param {number[]} roll
 * @param {number[]} preferred
 */
export function placesOf(faces, roll, preferred) {
  const free = [...new Set([...preferred, ...roll.keys()])];
  return faces.flatMap((face) => {
    const index = free.findIndex((place) => roll[place] === face);
    return index < 0 ? [] : free.splice(index, 1);
  });
}
