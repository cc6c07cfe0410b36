// The ways to get a seat. However many tabs ask, this browser ends up with one at a table.

import { ApiError, askForSeat, get, post } from "../api/rest.js";
import {
  forgetTicket,
  keepTicket,
  keptAs,
  notePool,
  noteStatus,
  ticketFor,
  tickets,
} from "../api/tickets.js";
import { inBrowser } from "../ui/storage.js";

const LONGEST_WAIT_MS = 15_000; // for a tab that may have been closed while it was asking
const GLANCE_MS = 100;

/**
 * @param {string} match
 * @param {{name?: string, seat?: number, key?: string}} request
 * @param {boolean} [asGuest]
 */
export function join(match, request, asGuest) {
  return oneTabAtATime(match, async () => {
    if (ticketFor(match)) return;
    await keepOne(await askForSeat(`matches/${match}/join`, request, asGuest));
  });
}

/**
 * Back to the table at which this browser is already waiting, or else into the queue.
 * @param {{game: string, name: string, size: number, pool?: string, rated: boolean}} request
 */
export function quickMatch(request) {
  return oneTabAtATime("quick", async () => {
    const unstarted = tickets().filter(
      ({ status = "waiting", pool }) => status === "waiting" && pool === request.pool,
    );
    const queued = (await Promise.all(unstarted.map(lookAt))).find(
      (state) => state && isQueue(state, request),
    );
    if (queued) return queued.match;
    const match = await keepOne(await askForSeat("quickmatch", request));
    notePool(match, request.pool);
    return match;
  });
}

/** Ask for a rematch, or take the seat that it keeps. @param {Ticket} ticket the earlier match's */
export async function rematch({ match, token }) {
  return keepOne(await post(`matches/${match}/rematch`, undefined, token));
}

/**
 * How a ticket's match stands. If the ticket is no good any more, it is forgotten.
 * @param {import("../api/tickets.js").Held} ticket
 * @returns {Promise<State | undefined>}
 */
export async function lookAt(ticket) {
  try {
    // Only its events say that a challenge was declined, and before the start they are few.
    const query = ticket.status === "waiting" ? "?after=0" : "";
    const state = await get(`matches/${ticket.match}${query}`, ticket.token);
    noteStatus(state, ticket.token);
    return ticketFor(ticket.match) && state;
  } catch (error) {
    if (!(error instanceof ApiError && /not_found|bad_token/.test(error.code))) throw error;
    forgetTicket(ticket);
  }
}

/** @param {State} state @param {{game: string, size: number, rated: boolean}} wanted */
function isQueue({ status, game, seats, seat, host, fills_at, setup }, wanted) {
  const isQuick = status === "waiting" && host === null && fills_at && !setup.follows;
  const isAlike = game === wanted.game && Boolean(setup.rated) === wanted.rated;
  return isQuick && seat !== null && isAlike && seats.length === wanted.size;
}

/**
 * A second seat, which only an answer that came very late can bring, is given back.
 * @param {Ticket} ticket
 */
async function keepOne(ticket) {
  const held = ticketFor(ticket.match);
  if (!held) keepTicket(ticket);
  else if (held.token !== keptAs(ticket.token)) {
    if (await lookAt(held)) await post(`matches/${ticket.match}/leave`, undefined, ticket.token);
    else keepTicket(ticket);
  }
  return ticket.match;
}

/**
 * `navigator.locks` is missing on a plain http address, which is how a home network reaches us.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} ask
 */
async function oneTabAtATime(what, ask) {
  const key = `asking:${what}`;
  while (Math.abs(Date.now() - inBrowser.read(key)) < LONGEST_WAIT_MS) {
    await new Promise((resume) => setTimeout(resume, GLANCE_MS));
  }
  inBrowser.write(key, Date.now());
  try {
    return await ask();
  } finally {
    inBrowser.write(key, null);
  }
}
