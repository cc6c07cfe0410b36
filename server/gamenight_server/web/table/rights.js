// What the server would allow, so that the page offers no button that can only fail.

import { ticketFor } from "../api/tickets.js";
import { comingsAndGoings, isEmpty, isPersons } from "./sitters.js";

const STALLED_SECONDS = 120; // without a clock, after which a host who plays may remove a player
/** Events that leave a decision's time running. */
const ASIDES = [
  ...["chat", "announced", "moved_device", "host_changed"],
  ...["left", "removed", "resigned"],
];

/** Whether the viewer's token is a host's who has no seat. @param {State} state */
export function isSeatless({ match, seat }) {
  return seat === null && ticketFor(match)?.seat === null;
}

/** @param {State} state */
export function isHost(state) {
  if (state.seat !== null) return state.host === state.seat;
  return isSeatless(state) && !(state.setup.public && state.view);
}

/** Whether the viewer has a seat, and hasn't resigned it. @param {State} state */
export function isPlaying({ seats, seat, result }) {
  return seat !== null && !result && isPersons(seats[seat]);
}

/** Redis has dropped it, so it takes no chat and no rematch. @param {State} state */
export function isArchived({ result, expires }) {
  return Boolean(result) && !expires;
}

/** A rated match in play has no pause, removal, substitute or abort. @param {State} state */
export function isStrict({ setup, status }) {
  return Boolean(setup.rated) && status === "playing";
}

/** @param {State} state */
export function mayUnpause(state) {
  if (state.setup.fixture) return false;
  return isHost(state) || (isPlaying(state) && state.host !== null);
}

/** Whether the viewer can have a key to a seat. @param {State} state @param {number} seat */
export function mayInvite(state, seat) {
  if (state.result || isStrict(state) || state.setup.fixture) return false;
  // A player's seat is on all their devices already.
  if (seat === state.seat) return isPlaying(state) && !state.seats[seat].player;
  if (!isHost(state)) return false;
  const wanted = state.seats[seat];
  const own = comingsAndGoings(state.events).filter((event) => event.seat === seat);
  if (isEmpty(wanted)) return !(wanted.kind === "reserved" && wanted.player);
  if (wanted.kind === "bot") return own.at(-1)?.type === "left";
  // A seat that is given up before the start is an open one from then on.
  const start = state.events.find(({ type }) => type === "started")?.version ?? Infinity;
  const opened = own.some(({ type, version }) => type === "left" && version < start);
  return isSeatless(state) && !opened && Boolean(ticketFor(state.match)?.reserved?.includes(seat));
}

/**
 * From when the viewer may remove a seat's player, by the server's clock, or null.
 * @param {Game} game
 * @param {State} state
 * @param {number} seat
 * @returns {number | null}
 */
export function removableFrom(game, state, seat) {
  const { seats, status, setup, view, turn, events } = state;
  if (state.result || !isHost(state) || seat === state.seat || !isPersons(seats[seat])) return null;
  if (isStrict(state)) return null;
  if (status === "waiting" || state.seat === null || seats[seat].kind === "away") return 0;
  // Who owes a private answer is a secret, so it may be any of them.
  const inPrivate = game.inPrivate?.(view);
  const mayOwe = inPrivate ? seat !== turn : seat === turn;
  const seconds = inPrivate ? setup.call_seconds : setup.turn_seconds;
  if (!mayOwe || seconds || state.paused || state.on_break) return null;
  return events.findLast(({ type }) => !ASIDES.includes(type))?.time + STALLED_SECONDS;
}

/**
 * Whether a key's seat has been taken or given up since.
 * @param {State} state
 * @param {SeatKey} key
 */
export function isSpent({ events, result, seats }, { seat, version }) {
  const spends = (/** @type {MatchEvent} */ event) =>
    event.seat === seat && event.version > version && !["away", "resumed"].includes(event.type);
  return Boolean(result) || !seats[seat] || comingsAndGoings(events).some(spends);
}
