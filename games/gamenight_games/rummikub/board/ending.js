// How a hand ended: the winning play, what was left on the racks, and the last table.

import { h, namer, signed, sum } from "../../parts.js";
import { newMelds } from "./marks.js";
import { JOKER, numberOf, numberTile } from "./pieces.js";

const JOKER_PENALTY = 30;
const TURNS = ["played", "drew", "passed"];

/** The last hand's end, if there has been one. @param {Scene} scene */
export function endingIn(scene) {
  const { events, view, options, seat } = scene;
  const end = events.findLastIndex(({ type }) => type === "hand_ended");
  if (end < 0) return null;
  const [before, since] = [events.slice(0, end), events.slice(end + 1)];
  const turns = since.filter(({ type }) => TURNS.includes(type));
  const hand = before.slice(before.findLastIndex(({ type }) => type === "dealt"));
  return {
    version: events[end].version,
    last: view.hand >= options.hands && !since.some(({ type }) => type === "dealt"),
    fresh: turns.length < scene.seats.length && !turns.some((turn) => turn.seat === seat),
    draw: () => sheet(scene, events[end], hand),
  };
}

/** @param {Scene} scene @param {MatchEvent} ended @param {MatchEvent[]} hand its events */
function sheet(scene, { winner, racks, scores }, hand) {
  const name = namer(scene);
  const plays = hand.filter(({ type }) => type === "played");
  const [table, earlier] = [plays.at(-1)?.table ?? [], plays.at(-2)?.table ?? []];
  const blocked = racks[winner].length > 0;
  const made = blocked ? [] : newMelds(earlier, table);
  const rack = (/** @type {string[]} */ tiles, /** @type {number} */ seat) =>
    h(
      "li.player",
      h("bdi", name(seat)),
      h("small", tiles.length > 0 ? `${penaltyFor(tiles)} on the rack` : "went out"),
      h(
        "strong",
        { class: { good: scores[seat] > 0, bad: scores[seat] < 0 } },
        signed(scores[seat]),
      ),
      scene.options.hands > 1 && h("small", `${signed(scene.view.scores[seat])} in all`),
      tiles.length > 0 && h("span.together", tiles.map(numberTile)),
    );
  const rule = blocked
    ? "Nobody could play, so the lowest rack wins what the others hold beyond it."
    : "The others pay the winner the numbers on their racks.";
  const rest = newMelds(made, table);
  return {
    title: `${name(winner)} won the hand`,
    body: h(
      "div.rummikub.went-out",
      !blocked && [h("h3", "The winning play"), melds("winning", made, plays.at(-1)?.tiles)],
      h("ul.racks", racks.map(rack)),
      h("p.remark", rule, racks.flat().includes(JOKER) && ` A joker counts ${JOKER_PENALTY}.`),
      rest.length > 0 && [
        h("h3", blocked ? "The table" : "The rest of the table"),
        melds("rest", rest),
      ],
    ),
  };
}

/** @param {string[]} rack */
function penaltyFor(rack) {
  return sum(rack.map((tile) => (tile === JOKER ? JOKER_PENALTY : numberOf(tile))));
}

/** @param {string} kind @param {string[][]} table @param {string[]} [played] tiles to pick out */
function melds(kind, table, played = []) {
  const unmarked = [...played];
  const piece = (/** @type {string} */ tile) => {
    const fresh = unmarked.includes(tile) && unmarked.splice(unmarked.indexOf(tile), 1);
    return h("span.piece", { class: { fresh } }, numberTile(tile));
  };
  return h(
    `div.shown.${kind}`,
    table.map((meld) => h("span.together", meld.map(piece))),
  );
}
