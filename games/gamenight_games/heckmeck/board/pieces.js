// Heckmeck's tiles, and its dice with a worm for a six.

import { counted, die, dieWith, h, range, remembered, sum } from "../../parts.js";

export const DICE = 8;
export const WORM = 6;
export const TILES = range(16).map((index) => 21 + index);

/** @param {number} tile */
export function wormsOn(tile) {
  return Math.floor((tile - 17) / 4);
}

/** @param {number[]} faces */
export function totalOf(faces) {
  return sum(faces.map((face) => Math.min(face, 5)));
}

/** The tile that a stop would take. @param {number[]} center @param {number} total */
export function withinReach(center, total) {
  return center.findLast((tile) => tile <= total);
}

/** @param {number} x @param {number} y @param {number} scale */
function worm(x, y, scale) {
  return h(
    "g.worm",
    { transform: `translate(${x} ${y}) scale(${scale})` },
    h("path", { d: "M-12 4c3 0 2-8 6-8s2 8 6.5 8S6-3 9-3" }),
    h("circle.head", { cx: 9.5, cy: -3, r: 3.8 }),
    h("circle.eye", { cx: 10.3, cy: -3.8, r: 1.1 }),
  );
}

export const wormSign = h(
  "svg.worm-sign",
  { viewBox: "0 0 32 18", "aria-hidden": true },
  worm(16, 9, 1),
);
const wormDie = dieWith("worm", worm(20, 20, 1.1));

/** @param {number} face */
export function heckDie(face) {
  return face === WORM ? wormDie : die(face);
}

/** Where a tile's worms lie, by their number. */
const NESTS = [
  [[20, 44, 0.95]],
  [
    [20, 38.5, 0.75],
    [20, 50, 0.75],
  ],
  [
    [20, 38.5, 0.58],
    [11, 50, 0.58],
    [29, 50, 0.58],
  ],
  [
    [11, 38.5, 0.58],
    [29, 38.5, 0.58],
    [11, 50, 0.58],
    [29, 50, 0.58],
  ],
];

export const wormTile = remembered((tile) => {
  const worms = wormsOn(Number(tile));
  return h(
    "svg.ivory.worm-tile",
    { viewBox: "0 0 40 62", role: "img", "aria-label": `${tile}, ${counted(worms, "worm")}` },
    h("rect.edge", { y: 3, width: 40, height: 59, rx: 6 }),
    h("rect.face", { width: 40, height: 59, rx: 6 }),
    h("text", { x: 20, y: 22 }, tile),
    h("path.rule", { d: "M6 29.5h28" }),
    NESTS[worms - 1].map(([x, y, scale]) => worm(x, y, scale)),
  );
});
