// Mahjong's tiles, with an index in the corner. Characters are strokes, so they need no font.

import { h, remembered } from "../../parts.js";

/** @type {Record<string, string>} */
export const WINDS = { E: "East", S: "South", W: "West", N: "North" };
/** @type {Record<string, string>} */
const DRAGONS = { P: "white", F: "green", C: "red" };
/** @type {Record<string, string>} */
const SUITS = { m: "characters", p: "circles", s: "bamboo" };

/** @type {Record<string, string>} */
const STROKES = {
  m: "M8 25.5h15M14 25.5c0 5-2 8.5-6 11M13.5 29.5h7c0 5-.5 7-4 7",
  E: "M8 16.5h17M10.5 20.5h12v7.5h-12zM10.5 24.2h12M16.5 13v24M16 28l-8.5 7M17 28l8.5 7",
  S: "M8.5 16.5h16M16.5 13v8M8.5 36.5V21h16v15.5h-2M13.5 23.5l1 3M19.5 23.5l-1 3M12.5 27.5h8M12.5 31.5h8M16.5 27.5v8",
  W: "M7.5 17h18M9 35.5v-13h15v13M9 34h15M14.5 17v7q0 4-3 6M19 17v11.5h5",
  N: "M13.5 16v19M7.5 22.5h6M7 32.5l6.5-3M19 15v17q0 3 3 3h3.5v-3M25 20l-6 4.5",
  P: "M7 8h16v25H7z",
  F: "M6 8h7q-2 6-8.5 9M7 11l2.5 2M16 6q3 7 10 10.5M21 7l-2.5 3M24 10l-3 3M7.5 19h5.5v4H8v4.5h5q0 7-4 6.5M17.5 18q0 4-1.5 5M17.5 18h4v5h3M16.5 26.5h7q-2 6-8 8M17.5 29q3 4 7.5 5.5",
  C: "M6 13.5h18l-1.5 11h-15zM15 5v31",
};

/** For each number: the circles' radius, and their places in a square from 0 to 8. */
const CIRCLES = [
  "9 44",
  "4.3 41 47",
  "3.5 00 44 88",
  "4.3 11 71 17 77",
  "3.5 00 80 44 08 88",
  "2.9 10 70 14 74 18 78",
  "2.8 40 04 44 84 08 48 88",
  "2.8 00 40 80 24 64 08 48 88",
  "2.8 00 40 80 04 44 84 08 48 88",
];
/** The same for bamboo, with half of a cane's length. */
const CANES = [
  "10 44",
  "4.7 41 47",
  "4.7 41 17 77",
  "4.7 11 71 17 77",
  "4.7 01 81 44 07 87",
  "4.7 01 41 81 07 47 87",
  "3 40 04 44 84 08 48 88",
  "3 00 40 80 24 64 08 48 88",
  "3 00 40 80 04 44 84 08 48 88",
];

/** A red five is still a five. @param {string} tile */
export function kindOf(tile) {
  return tile.slice(0, 2);
}

/** @param {string} tile */
export function nameOf(tile) {
  if (tile === "?") return "hidden tile";
  if (tile in WINDS) return `${WINDS[tile]} wind`;
  if (tile in DRAGONS) return `${DRAGONS[tile]} dragon`;
  return `${tile.endsWith("r") ? "red " : ""}${tile[0]} of ${SUITS[tile[1]]}`;
}

/** @param {number} count @param {string} suit */
function pattern(count, suit) {
  const [first, ...places] = (suit === "p" ? CIRCLES : CANES)[count - 1].split(" ");
  const size = Number(first);
  return places.map(([column, row]) => {
    const [x, y] = [7.7 + 1.95 * Number(column), 16.8 + 2.05 * Number(row)];
    if (suit === "p") {
      return [size, size / 2.6].map((r, inner) =>
        h(inner ? "circle" : "circle.ring", { cx: x, cy: y, r }),
      );
    }
    const joints = size > 3 ? [-size, 0, size] : [-size, size];
    return [
      h("path.cane", { d: `M${x} ${y - size}v${2 * size}` }),
      h("path.joints", { d: joints.map((at) => `M${x - 1.3} ${y + at}h2.6`).join("") }),
    ];
  });
}

/** @param {string} tile */
function marks(tile) {
  const [index, suit] = tile;
  if (tile === "?") return null;
  if (tile in DRAGONS) return h("path.strokes", { d: STROKES[tile] });
  if (suit === "m") {
    return [h("text.numeral", { x: 15, y: 20.5 }, index), h("path.strokes", { d: STROKES.m })];
  }
  const picture = suit ? pattern(Number(index), suit) : h("path.strokes", { d: STROKES[tile] });
  return [h("text.index", { x: 2.5, y: 11.5 }, index), picture];
}

export const mahjongTile = remembered((tile) =>
  h(
    `svg.ivory.mahjong-tile.paint-${tile === "?" ? "back" : (DRAGONS[tile] ?? SUITS[tile[1]] ?? "wind")}`,
    {
      viewBox: "0 0 30 42",
      class: { aka: tile.endsWith("r") },
      role: "img",
      "aria-label": nameOf(tile),
    },
    h("rect.edge", { y: 2, width: 30, height: 40, rx: 4 }),
    h("rect.face", { width: 30, height: 39.5, rx: 4 }),
    marks(tile),
    h("path.star", { d: "M25 1.5l1.2 2.8 2.8 1.2-2.8 1.2L25 9.5l-1.2-2.8L21 5.5l2.8-1.2z" }),
  ),
);

/** Tiles side by side. @param {string[]} tiles */
export function together(tiles) {
  return h("span.together", tiles.map(mahjongTile));
}

/** A closed kan lies with its ends face down. @param {{type: string, tiles: string[]}} meld */
export function meldOf({ type, tiles }) {
  const shown = tiles.toSorted((one, other) => other.length - one.length); // a red five first
  return together(type === "ankan" ? ["?", shown[0], shown[1], "?"] : tiles);
}
