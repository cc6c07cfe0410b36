// The seats that this browser holds. A token is kept here, and never put in an address.
// A player's seats are on the server, and theirs here are copies, with their key as the token.

import { account, onSigning } from "../players/account.js";
import { inBrowser } from "../ui/storage.js";

const MOST_FINISHED = 100;
const PLAYERS_TOKEN = /^gn[pt]_/;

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
  const key = account()?.key;
  /** @type {Held[]} */
  const stored = inBrowser.read("tickets") ?? [];
  return stored.filter(({ token }) => token === key || !PLAYERS_TOKEN.test(token));
}

onSigning(() => inBrowser.write("tickets", tickets()));

/** @param {string | undefined} match */
export function ticketFor(match) {
  return tickets().find((ticket) => ticket.match === match);
}

/** What to show a match: a seat's token, or else the player's key. @param {string} match */
export function tokenFor(match) {
  return ticketFor(match)?.token ?? account()?.key;
}

/** As a token is kept here. @param {string} token */
export function keptAs(token) {
  return PLAYERS_TOKEN.test(token) ? (account()?.key ?? token) : token;
}

/** The player's matches, which may have begun on another device. @param {OpenMatch[]} matches */
export function adoptTickets(matches) {
  const [held, token] = [tickets(), account()?.key];
  const known = new Set(held.map(({ match }) => match));
  const missing = matches.filter(({ match }) => !known.has(match));
  const adopted = missing.map(({ match, seat, status }) => ({ match, seat, token, status }));
  if (adopted.length > 0) inBrowser.write("tickets", [...adopted.reverse(), ...held]);
}

/** Only tickets of finished matches ever make room. @param {Ticket} ticket */
export function keepTicket({ match, seat, token, invites = [] }) {
  const keys = Object.fromEntries(invites.map((each) => [each.seat, { ...each, version: 0 }]));
  const reserved = invites.map((each) => each.seat);
  const stale = finishedTickets().slice(MOST_FINISHED);
  const dropped = new Set([match, ...stale.map((each) => each.match)]);
  const others = tickets().filter((each) => !dropped.has(each.match));
  inBrowser.write("tickets", [{ match, seat, token: keptAs(token), keys, reserved }, ...others]);
}

/** The latest to have finished comes first. */
export function finishedTickets() {
  return tickets()
    .filter(({ status }) => status === "finished")
    .sort((one, other) => (other.noted ?? 0) - (one.noted ?? 0));
}

/** @param {State} state @param {string} [token] with which it was read */
export function noteStatus(state, token) {
  if (token && token === account()?.key) followSeat(state, token);
  const { match, status } = state;
  const held = ticketFor(match);
  if (held && held.status !== status) note(match, { status, noted: Date.now() });
}

/** A player may have sat down, or left, on another device. @param {State} state @param {string} token */
function followSeat({ match, seat, status }, token) {
  const held = ticketFor(match);
  if (held ? held.token !== token || held.seat === seat : seat === null) return;
  if (seat === null) return forgetTicket({ match, seat, token });
  keepTicket({ match, seat, token });
  // An old match that is only looked up isn't among the latest to finish.
  if (status === "finished") note(match, { status, noted: 0 });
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
