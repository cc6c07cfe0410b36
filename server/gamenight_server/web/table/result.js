// How a match ended, and what to do next.

import { signature } from "../players/marks.js";
import { movesRatings, ratingLine } from "../players/rated.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { listed, number, ordinal } from "../ui/words.js";
import { verdict } from "./log.js";
import { rematchOffer } from "./rematch.js";
import { lastPerson, namer, succession } from "./sitters.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {Game} game @param {State} state */
export function resultPanel(table, game, state) {
  const { result, seat, match, view } = state;
  if (!result) return null;
  const { note, button } = rematchOffer(table, state);
  const tied = brokenTies(result).map((seats) => listed(seats.map(namer(state))));
  const tieBreak = game.tieBreak ?? "The game's rules broke the tie.";
  return h(
    "section.panel.result",
    { "aria-label": "Result" },
    h("h2", verdict(state, result)),
    view && standings(game, state, result, table.ratings),
    tied.length > 0 &&
      h(
        "p.note.tie",
        tied.map((names) => `${names} have equal scores. `),
        tieBreak,
      ),
    note && h("p.note", note),
    h(
      "div.buttons",
      button,
      view &&
        h("a.button", { href: `#/match/${match}/review` }, seat === null ? "Replay" : "Review"),
    ),
  );
}

/**
 * Only a completed match has places.
 * @param {Game} game
 * @param {State} state
 * @param {Result} result
 * @param {Table["ratings"]} ratings
 */
function standings(game, state, { winners, scores, places, forfeits }, ratings) {
  const won = (/** @type {number} */ seat) => winners.includes(seat);
  const order = [...scores.keys()].sort((one, other) =>
    places ? places[one] - places[other] : +won(other) - +won(one) || scores[other] - scores[one],
  );
  /** @param {number} seat */
  function row(seat) {
    const [sitter, called] = [state.seats[seat], namer(state)(seat)];
    const forfeit = `${lastPerson(sitter)?.name} ${sitter.kind === "away" ? "was away, and so " : ""}forfeited`;
    const notes = [succession(state, seat), forfeits?.includes(seat) && forfeit];
    return h(
      "tr",
      { class: { winner: won(seat) } },
      places && h("td.place", ordinal(places[seat])),
      h(
        "th",
        { scope: "row" },
        seat === state.seat && !sitter.player ? h("bdi", called) : signature(sitter, called),
        won(seat) && icon("trophy"),
        notes.map((note) => note && h("small", note)),
        movesRatings(state) && ratingLine(sitter, ratings[seat]),
      ),
      h("td", number(scores[seat])),
    );
  }
  return h(
    "table",
    h(
      "thead",
      h("tr", places && h("th.place", "Place"), h("th", "Player"), h("th", game.scoreName)),
    ),
    h("tbody", order.map(row)),
  );
}

/** The groups of seats that have the same score, but not the same place. @param {Result} result */
function brokenTies({ scores, places = [] }) {
  return [...new Set(scores)]
    .map((score) => [...scores.keys()].filter((seat) => scores[seat] === score))
    .filter((seats) => seats.some((seat) => places[seat] !== places[seats[0]]))
    .map((seats) => seats.sort((one, other) => places[one] - places[other]));
}
