// The seats that this browser holds. A token is kept here, and never put in an address.

import { inBrowser } from "../ui/storage.js";

const MOST_FINISHED = 100;

/**
 * @typedef {object} Notes
 * @property {State["status"]} [status] as it was last seen
 * @property {number} [noted] when that status was first seen
 * @property {Record<number, SeatKey>} [keys] those that this ticket has been given to hand out
 * @property {number[]} [reserved] the seats that its match was made with keys for
 * @property {string} [pool] a quick match's, which its state doesn't tell
 * @typedef {Ticket & Notes} Held
 */

/** Newest first. @returns {Held[]} */
export function tickets() {
  return inBrowser.read("tickets") ?? [];
}

/** @param {string | undefined} match */
export function ticketFor(match) {
  return tickets().find((ticket) => ticket.match === match);
}

/** Only tickets of finished matches ever make room. @param {Ticket} ticket */
export function keepTicket({ match, seat, token, invites = [] }) {
  const keys = Object.fromEntries(invites.map((each) => [each.seat, { ...each, version: 0 }]));
  const reserved = invites.map((each) => each.seat);
  const stale = finishedTickets().slice(MOST_FINISHED);
  const dropped = new Set([match, ...stale.map((each) => each.match)]);
  const others = tickets().filter((each) => !dropped.has(each.match));
  inBrowser.write("tickets", [{ match, seat, token, keys, reserved }, ...others]);
}

/** The latest to have finished comes first. */
export function finishedTickets() {
  return tickets()
    .filter(({ status }) => status === "finished")
    .sort((one, other) => (other.noted ?? 0) - (one.noted ?? 0));
}

/** @param {State} state */
export function noteStatus({ match, status }) {
  const held = ticketFor(match);
  if (held && held.status !== status) note(match, { status, noted: Date.now() });
}

/** @param {string} match @param {SeatKey} key */
export function noteKey(match, key) {
  note(match, { keys: { ...ticketFor(match)?.keys, [key.seat]: key } });
}

/** @param {string} match @param {string | undefined} pool */
export function notePool(match, pool) {
  note(match, { pool });
}

/** @param {string} match @param {Notes} notes */
function note(match, notes) {
  const noted = tickets().map((held) => (held.match === match ? { ...held, ...notes } : held));
  inBrowser.write("tickets", noted);
}

/** By its token too, since another tab may have got a new one. @param {Ticket} ticket */
export function forgetTicket({ match, token }) {
  const others = tickets().filter((held) => held.match !== match || held.token !== token);
  inBrowser.write("tickets", others);
}

/** @param {string} match */
export function goTo(match) {
  location.hash = `#/match/${match}`;
}
