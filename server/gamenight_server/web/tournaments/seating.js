// A round's tables: who sits where, and how each ended.

import { h } from "../ui/dom.js";
import { number } from "../ui/words.js";
import { namerOf } from "./reading.js";

/**
 * What a screen adds to a table.
 * @typedef {object} Extras
 * @property {Child} [status] in place of the usual
 * @property {Child[]} [seats] beside the names, while there are no scores
 * @property {Child} [footing]
 */

/**
 * @param {Tournament} tournament
 * @param {TournamentRound} round
 * @param {(table: TournamentTable, number: number) => Extras} [extrasFor]
 */
export function seatingPlan(tournament, round, extrasFor = () => ({})) {
  const name = namerOf(tournament);
  /** @param {TournamentTable} table @param {number} index */
  function card(table, index) {
    const { status = usualStatus(tournament, table), seats, footing } = extrasFor(table, index + 1);
    const seat = (/** @type {string} */ entrant, /** @type {number} */ at) =>
      h(
        "li",
        { class: { own: entrant === tournament.you } },
        h("bdi", name(entrant)),
        table.forfeits?.includes(at) && h("small", "forfeit"),
        table.scores ? h("span.score", number(table.scores[at])) : seats?.[at],
      );
    return h(
      "li.fixture",
      { key: table.match },
      h("div.across", h("h3", `Table ${index + 1}`), h("small", status)),
      h("ol", table.entrants.map(seat)),
      footing,
    );
  }
  return [
    h("ol.fixtures", round.tables.map(card)),
    round.bye && h("p.note", h("bdi", name(round.bye)), " has a bye."),
  ];
}

/** @param {Tournament} tournament @param {TournamentTable} table */
function usualStatus({ status }, { scores, settled }) {
  if (scores) return settled ? "Settled" : "Finished";
  return status === "finished" ? "Called off" : "";
}
