// Dice, and the story of a turn that is played with them.

import { h, remembered } from "../ui/dom.js";

/** Places on a three-by-three grid, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} label @param {Child} marks */
export function dieWith(label, marks) {
  return h(
    "svg.ivory.die",
    { viewBox: "0 0 40 42", role: "img", "aria-label": label },
    h("rect.edge", { y: 2, width: 40, height: 40, rx: 9 }),
    h("rect.face", { width: 40, height: 39.5, rx: 9 }),
    marks,
  );
}

export const die = remembered((face) =>
  dieWith(
    face,
    PIPS[Number(face)].map((place) =>
      h("circle", { cx: 10.5 + 9.5 * (place % 3), cy: 10.3 + 9.5 * Math.floor(place / 3), r: 3.6 }),
    ),
  ),
);

/** Dice that wait to be rolled. @param {number} count */
export function unrolled(count) {
  const blanks = Array.from({ length: count }, () => h("span.blank"));
  return h("div.unrolled", { role: "img", "aria-label": `${diceCount(count)} to roll` }, blanks);
}

/** @param {number} count */
export function diceCount(count) {
  return count === 1 ? "1 die" : `${count} dice`;
}

/**
 * The latest turn's events. A turn that has ended stays on show until the next one's first roll.
 * @param {MatchEvent[]} events
 * @param {string[]} endings the types that end a turn
 */
export function latestTurn(events, endings) {
  const ends = (/** @type {MatchEvent} */ event) => endings.includes(event.type);
  const lastRoll = events.findLastIndex(({ type }) => type === "rolled");
  const start = events.findLastIndex((event, index) => index < lastRoll && ends(event)) + 1;
  const turn = events.slice(start);
  const keeps = turn.filter(({ type }) => type === "kept");
  const roll = events[lastRoll];
  return {
    start,
    keeps,
    /** The last roll, if nothing was kept from it. */
    roll: roll && roll.version > (keeps.at(-1)?.version ?? 0) ? roll : undefined,
    ending: turn.find(ends),
  };
}
