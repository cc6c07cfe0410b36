// The lists of matches on the first screen.

import { finishedTickets, ticketFor, tickets } from "../api/tickets.js";
import { refusals } from "../players/invitations.js";
import { withMark } from "../players/marks.js";
import { clock } from "../table/clock.js";
import { isHost } from "../table/rights.js";
import { lookAt } from "../table/seating.js";
import { isAway, isUnready, rests } from "../table/status.js";
import { h } from "../ui/dom.js";
import { counted, duration, listed } from "../ui/words.js";

const MOST_FINISHED = 4;

/**
 * A match, and by how much the server's clock was ahead of ours.
 * @typedef {State & {skew: number}} Seen
 */

/**
 * This browser's unfinished matches, the most pressing first, and then the latest finished ones.
 * @param {Seen[]} known
 * @param {Set<string>} [changed] if given, no other known match is read again
 */
export async function yourMatches(known, changed) {
  /** @param {Ticket} ticket @returns {Promise<Seen | undefined>} */
  async function look(ticket) {
    const before = known.find(({ match }) => match === ticket.match);
    if (before && (before.result || changed?.has(before.match) === false)) return before;
    // One that can't be read just now stays as it was.
    return lookAt(ticket).then(
      (state) => state && { ...state, skew: state.time - Date.now() / 1000 },
      () => before,
    );
  }
  /** @param {Ticket[]} some */
  const lookAtAll = async (some) =>
    (await Promise.all(some.map(look))).flatMap((each) => each ?? []);
  const live = await lookAtAll(tickets().filter(({ status }) => status !== "finished"));
  const due = (/** @type {State} */ state) => (state.prompt && state.deadline) || Number.MAX_VALUE;
  return [
    ...live.filter(({ result }) => !result).sort((one, other) => due(one) - due(other)),
    ...(await lookAtAll(finishedTickets().slice(0, MOST_FINISHED))),
  ];
}

/** @param {State} state */
export function waitsForYou(state) {
  if (wasDeclined(state)) return true;
  return Boolean(state.prompt) || isUnready(state) || (isAway(state) && rests(state));
}

/** @param {Seen[]} states @param {GameInfo[]} games */
export function yourList(states, games) {
  return h(
    "ul.matches",
    states.map((state) => {
      const others = namesAt(state.seats.filter((_, seat) => seat !== state.seat));
      const until = state.prompt ? state.deadline : state.fills_at;
      const details = [
        others && `with ${others}`,
        until && [state.prompt ? "" : "bots in ", clock(1000 * (until - state.skew))],
      ];
      return row(state, games, details, standing(state), waitsForYou(state));
    }),
  );
}

/** @param {State[]} listings @param {GameInfo[]} games */
export function lobbyList(listings, games) {
  const rows = listings.map((listing) => {
    const free = listing.seats.filter((seat) => seat.kind === "open").length;
    const seconds = listing.setup.turn_seconds;
    const details = [
      namesAt(listing.seats),
      free > 0 && `${counted(free, "seat")} free`,
      seconds ? `${duration(seconds)} a move` : "no clock",
    ];
    const verb = ticketFor(listing.match) ? "Return" : free ? "Join" : "Watch";
    return row(listing, games, details, verb, verb === "Join");
  });
  return rows.some(Boolean)
    ? h("ul.matches", rows)
    : h("p.empty", "Nobody is waiting just now. Pick a game, choose Friends, and list your table.");
}

/**
 * @param {State} state
 * @param {GameInfo[]} games
 * @param {Child[]} details
 * @param {string} label
 * @param {boolean} urgent
 */
function row({ match, game: id, setup: { title, rated } }, games, details, label, urgent) {
  const game = games.find((each) => each.id === id);
  if (!game) return null;
  const parts = [title && game.name, rated && "rated", ...details].filter(Boolean);
  return h(
    "li",
    { key: match },
    h(
      "a",
      { href: `#/match/${match}` },
      h(
        "span.about",
        h("strong", title ?? game.name),
        h(
          "small",
          parts.map((part, index) => [index > 0 && " · ", part]),
        ),
      ),
      h("span.tag", { class: { urgent } }, label),
    ),
  );
}

/** @param {SeatInfo[]} seats */
function namesAt(seats) {
  return listed(seats.filter(({ name }) => name).map(withMark));
}

/** With no countdown, it is for the host to say how things go on. @param {State} state */
function wasDeclined(state) {
  return !state.fills_at && isHost(state) && refusals(state).length > 0;
}

/** @param {Result} result @param {number | null} seat */
export function outcome({ winners, forfeits }, seat) {
  if (seat !== null && forfeits?.includes(seat)) return "Forfeited";
  if (seat === null || winners.length === 0) return "Over";
  return winners.includes(seat) ? "Won" : "Lost";
}

/** @param {State} state */
function standing(state) {
  const { prompt, status, result, seat, seats } = state;
  if (result) return outcome(result, seat);
  if (prompt) return "Your turn";
  if (status === "waiting") return wasDeclined(state) ? "Declined" : "Not started";
  if (isAway(state)) return "Away";
  if (seat !== null && seats[seat].kind === "bot") return "Resigned";
  if (state.paused) return "Paused";
  if (state.on_break) return "Break";
  return rests(state) ? "Resting" : "In play";
}
