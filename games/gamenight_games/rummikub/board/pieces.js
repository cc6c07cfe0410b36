// Rummikub's tiles. Each colour also has a shape.

import { h, remembered } from "../../parts.js";

export const JOKER = "J";
export const HIGHEST = 13;

/** @type {Record<string, {name: string, shape: string}>} */
export const COLOURS = {
  k: { name: "black", shape: "M15 27a4 4 0 1 0 0 8 4 4 0 0 0 0-8z" },
  b: { name: "blue", shape: "M11.3 27.3h7.4v7.4h-7.4z" },
  r: { name: "red", shape: "M15 26.5l5 8.3H10z" },
  o: { name: "orange", shape: "M15 26l5 5-5 5-5-5z" },
};

/** @param {string} tile */
export function numberOf(tile) {
  return Number(tile.slice(1));
}

/** @param {string} tile */
export function nameOf(tile) {
  return tile === JOKER ? "joker" : `${COLOURS[tile[0]].name} ${numberOf(tile)}`;
}

/** @param {string} tile */
const colourRank = (tile) => Object.keys(COLOURS).indexOf(tile[0]);

/** Where a tile goes in each way of sorting. @type {Record<string, (tile: string) => number>} */
export const RANKS = {
  colour: (tile) => (tile === JOKER ? 999 : 20 * colourRank(tile) + numberOf(tile)),
  number: (tile) => (tile === JOKER ? 999 : 20 * numberOf(tile) + colourRank(tile)),
};

const JESTER = [
  h("circle.line", { cx: 15, cy: 19.5, r: 10 }),
  h("path.line", { d: "M10 21.5a5.3 5.3 0 0 0 10 0M11.5 16v1M18.5 16v1" }),
];

export const numberTile = remembered((tile) =>
  h(
    `svg.ivory.number-tile.ink-${tile[0]}`,
    { viewBox: "0 0 30 42", role: "img", "aria-label": nameOf(tile) },
    h("rect.edge", { y: 2, width: 30, height: 40, rx: 4.5 }),
    h("rect.face", { width: 30, height: 40, rx: 4.5 }),
    tile === JOKER
      ? JESTER
      : [h("text", { x: 15, y: 21.5 }, numberOf(tile)), h("path", { d: COLOURS[tile[0]].shape })],
  ),
);
