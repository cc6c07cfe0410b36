// How a rating has moved, match by match, inside the band of how unsure it was.

import { h } from "../ui/dom.js";
import { counted, day } from "../ui/words.js";
import { points } from "./rated.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 310, 8, 118];
const ROUNDING = 20;

/** @param {RatingPoint[]} course */
export function courseGraph(course) {
  if (course.length === 0) return h("p.empty", "Its matches are no longer kept.");
  const [first, last] = [course[0], course[course.length - 1]];
  const shown = course.length > 1 ? course : [first, first]; // one match makes a level line
  const [lows, highs] = [-1, 1].map((side) =>
    shown.map(({ rating, deviation }) => rating + side * deviation),
  );
  const low = ROUNDING * Math.floor(Math.min(...lows) / ROUNDING);
  const high = ROUNDING * Math.ceil(Math.max(...highs) / ROUNDING);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const along = (/** @type {number[]} */ values) =>
    values.map(
      (value, index) => `${LEFT + ((RIGHT - LEFT) * index) / (shown.length - 1)} ${y(value)}`,
    );
  const rule = (/** @type {number} */ value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    h("text.axis", { x: LEFT - 5, y: y(value) + 3.5 }, points(value)),
  ];
  const span = `from ${points(first.rating)} to ${points(last.rating)}`;
  const label = `Rating after each of ${counted(course.length, "match", "matches")}, ${span}`;
  return h(
    "svg.graph",
    { viewBox: "0 0 320 138", role: "img", "aria-label": label },
    [low, (low + high) / 2, high].map(rule),
    h("path.area", { d: `M${[...along(highs), ...along(lows).reverse()].join("L")}z` }),
    h("path.curve", { d: `M${along(shown.map(({ rating }) => rating)).join("L")}` }),
    h("circle.achieved", { cx: RIGHT, cy: y(last.rating), r: 3 }),
    h("text.axis.first", { x: LEFT, y: BOTTOM + 15 }, day(first.finished)),
    h("text.axis", { x: RIGHT, y: BOTTOM + 15 }, day(last.finished)),
  );
}
