// Rummikub in words: its rules, its log and its moves.

import { counted, h, listed, signed, without } from "../../parts.js";
import { runStart } from "./melds.js";
import { COLOURS, JOKER, nameOf, numberOf, numberTile } from "./pieces.js";

/** @import { Step } from "./walkthrough.js" */

const MOST_NAMED = 3;
const TILE_CODES = /\b(?:[kbro]\d\d?|J)(?: (?:[kbro]\d\d?|J))*\b/g;

/** @param {string[]} tiles */
function shown(tiles) {
  return h("span.together", tiles.map(numberTile));
}

/** @param {Options} options */
export function howToPlay({
  opening_minimum: least,
  joker_rule: jokers,
  rearrange_on_opening: atOnce,
}) {
  const freed =
    jokers === "free" ? "may be moved like any other" : "is freed only by that tile from your rack";
  return [
    h("p", "Be the first to empty your rack. A meld is three or more tiles, of two kinds:"),
    h("p.example", shown(["b4", "b5", "b6", "b7"]), "A run, in one colour"),
    h("p.example", shown(["k9", "r9", "o9"]), "A set, in different colours"),
    h(
      "ol",
      h("li", `Open with melds from your rack whose numbers add up to ${least} or more.`),
      h(
        "li",
        atOnce ? "From then on" : "From your next turn on",
        ", you may also rearrange the table. " +
          "Add at least one tile, and leave every meld valid.",
      ),
      h("li", "If you don't play, draw a tile."),
    ),
    h(
      "p.example",
      shown(["r7", "J", "r9"]),
      `A joker stands for any tile. On the table it ${freed}.`,
    ),
    h("h3", "Moving tiles"),
    h(
      "ul",
      h("li", "Drag a tile, or tap some tiles and then the meld that they should join."),
      h("li", "On a long table, a swipe up or down scrolls. Start sideways to drag a tile."),
      h("li", "To split a meld, pick the tiles that leave. To join two, pick all of one."),
      h("li", "By keyboard: arrows move, Enter taps, Shift with ← or → shifts a tile along."),
    ),
  ];
}

/** @type {Game["tell"]} */
export function tell(event, name) {
  const { seat, tiles, tile, winner } = event;
  switch (event.type) {
    case "dealt":
      return event.hand > 1 ? `Hand ${event.hand} was dealt.` : null;
    case "played": {
      const few = tiles.length <= MOST_NAMED && listed(tiles.map(nameOf));
      return `${name(seat)} played ${few || counted(tiles.length, "tile")}.`;
    }
    case "drew":
      return `${name(seat)} drew ${tile ? nameOf(tile) : "a tile"}.`;
    case "passed":
      return `${name(seat)} passed.`;
    case "hand_ended":
      return `${name(winner)} won the hand, for ${signed(event.scores[winner])}.`;
    default:
      return null;
  }
}

/** A play is shown as the tiles that leave the rack. @type {Game["showMove"]} */
export function showMove({ type, table }, view) {
  if (type !== "play") return type === "draw" ? "Draw a tile" : "Pass";
  const tiles = without(table.flat(), view.table.flat());
  return [`Play ${counted(tiles.length, "tile")}`, shown(tiles)];
}

/** @param {Step} step @param {string[][]} table as it was before the play */
export function tellStep({ action, meld, origins }, table) {
  const from = (/** @type {number | null} */ origin) =>
    listed(meld.filter((_, at) => origins[at] === origin).map(nameOf));
  const sources = [...new Set(origins)].filter((origin) => origin !== null);
  if (action === "lay") return `Lay ${from(null)}.`;
  if (action === "add") return `Add ${from(null)} to ${meldName(table[sources[0]])}.`;
  const taken = sources.map((origin) => `${from(origin)} from ${meldName(table[origin])}`);
  const made = origins.includes(null) ? `and add ${from(null)}` : "to make a new meld";
  return `Take ${taken.join(", then ")}, ${made}.`;
}

/** @param {string[]} meld */
function meldName(meld) {
  const numbered = meld.filter((tile) => tile !== JOKER);
  const first = runStart(meld);
  if (!first) return `the set of ${numberOf(numbered[0])}s`;
  return `the ${COLOURS[numbered[0][0]].name} run ${first}–${first + meld.length - 1}`;
}

/** Tiles from the rack are marked. @type {NonNullable<Game["showSteps"]>} */
export function showSteps(steps, view) {
  const marked = (/** @type {Step} */ { meld, origins }) =>
    meld.map((tile, at) => h("span", { class: { own: origins[at] === null } }, numberTile(tile)));
  return h(
    "ol.play-steps",
    steps.map((step) =>
      h(
        "li",
        tellStep(step, view.table),
        h("span.together", { "aria-hidden": "true" }, marked(step)),
      ),
    ),
  );
}

/** @param {string} message */
export function reword(message) {
  return message
    .replace(TILE_CODES, (codes) => codes.split(" ").map(nameOf).join(", "))
    .replace(/only two \w+ \d+/, "$&s");
}
