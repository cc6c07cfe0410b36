// Takes an entrant to their table, once for each round, so that they can also come back from it.

import { post } from "../api/rest.js";
import { goTo, keepTicket } from "../api/tickets.js";
import { toast } from "../ui/notices.js";
import { inTab } from "../ui/storage.js";
import { entrantsKey } from "./keys.js";
import { ownTable } from "./reading.js";

const RETRY_MS = 2000;

/** Asking again gives the same seat. @param {string} id */
export async function takeSeat(id) {
  /** @type {Ticket} */
  const ticket = await post(`tournaments/${id}/seat`, undefined, entrantsKey(id));
  keepTicket(ticket);
  noteVisit(id, ticket.match);
  return ticket.match;
}

/** @param {string} id @param {string | null} match null has them taken there again */
export function noteVisit(id, match) {
  inTab.write(`visited:${id}`, match);
}

/** The table to which the viewer has yet to be taken. @param {Tournament} tournament */
export function dueAt(tournament) {
  const table = ownTable(tournament);
  return table?.match === inTab.read(`visited:${tournament.tournament}`) ? null : table;
}

/**
 * Returns what to call whenever the tournament has changed.
 * @param {AbortSignal} signal
 * @param {(match: string) => void} [arrive]
 * @returns {(following: import("./following.js").Following) => Promise<void>}
 */
export function escort(signal, arrive = goTo) {
  let asking = false;
  return async function lead(following) {
    const { tournament, trouble } = following;
    const table = tournament && dueAt(tournament);
    // Sitting down may start the clock, so it waits until somebody is looking.
    if (!table || trouble || asking || document.hidden || signal.aborted) return;
    asking = true;
    try {
      const match = await takeSeat(following.id);
      if (!signal.aborted) arrive(match);
    } catch (/** @type {Loose} */ error) {
      if (error.passing) setTimeout(lead, RETRY_MS, following);
      else {
        noteVisit(following.id, table.match);
        toast(error);
      }
    }
    asking = false;
  };
}
