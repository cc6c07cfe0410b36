// What a rated match allows, and what it did to its players' ratings.

import { ApiError, get } from "../api/rest.js";
import { h } from "../ui/dom.js";
import { checkbox, field } from "../ui/fields.js";
import { range } from "../ui/lists.js";
import { signed } from "../ui/words.js";
import { account } from "./account.js";

const [FEWEST_SEATS, MOST_SEATS] = [2, 4];
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [300, 15_000];
const RULES =
  "Standard rules, players and the server's bots only, and a clock between people. There are no " +
  "hints, pauses or substitutes. Leaving, or being away at the end, loses.";

/** The sizes of table at which a game is rated. @param {GameInfo} game */
export function ratedSizes({ min_seats, max_seats }) {
  return range(MOST_SEATS + 1).filter(
    (size) => size >= Math.max(FEWEST_SEATS, min_seats) && size <= max_seats,
  );
}

/** @param {GameInfo} game @param {boolean} rated @param {(rated: boolean) => void} change */
export function ratedSwitch(game, rated, change) {
  if (!account() || ratedSizes(game).length === 0) return null;
  const note = rated ? RULES : "The result moves your rating, and shows in your profile.";
  return field("Rated", checkbox(rated, change), note);
}

/** @param {number} rating */
export function points(rating) {
  return String(Math.round(rating));
}

/** @param {number} change */
export function ratingChange(change) {
  const rounded = Math.round(change) || 0; // and not minus zero
  const look = { gain: rounded > 0, loss: rounded < 0 };
  return h("span.change", { class: look }, rounded ? signed(rounded) : "±0");
}

/** As the server decides it. @param {State} state */
export function movesRatings({ setup, view, result }) {
  if (!setup.rated || !view || !result) return false;
  return (
    result.reason === "completed" || (result.reason === "abandoned" && !!result.forfeits?.length)
  );
}

/**
 * Tells each player's line of their history. That is written a moment after the end or, if the
 * database is away, when it is back.
 * @param {State} state
 * @param {(seat: number, past: PastMatch | null) => void} tell null if there will be none
 * @param {AbortSignal} signal
 */
export function watchRatings({ match, seats }, tell, signal) {
  seats.forEach(async (each, seat) => {
    const { name = "", player } = entrant(each);
    for (let pause = FIRST_PAUSE_MS; player && !signal.aborted; pause *= 2) {
      try {
        const { matches } = await get(`players/${encodeURIComponent(name)}/matches?match=${match}`);
        if (matches.length > 0) return tell(seat, matches[0]);
      } catch (error) {
        if (!(error instanceof ApiError && error.passing)) return tell(seat, null);
      }
      await new Promise((resume) => setTimeout(resume, Math.min(pause, LONGEST_PAUSE_MS)));
    }
  });
}

/** @param {SeatInfo} seat @param {PastMatch | null | undefined} past undefined while it is awaited */
export function ratingLine(seat, past) {
  if (!entrant(seat).player) return null;
  if (past === undefined) return h("small.rating", "Rating to come…");
  const { rating, rating_change } = past ?? {};
  if (rating === undefined || rating_change === undefined) return null;
  return h("small.rating", `Rating ${points(rating)} `, ratingChange(rating_change));
}

/** Whoever began in a seat is rated for it. @param {SeatInfo} seat */
function entrant(seat) {
  return seat.earlier?.[0] ?? seat;
}
