// The offer of a rematch, which is watched for as long as it could be taken up.

import { ApiError, get } from "../api/rest.js";
import { goTo, ticketFor } from "../api/tickets.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { isArchived } from "./rights.js";
import { rematch } from "./seating.js";

/** @import { Table } from "./table.js" */

const LOOK_EVERY_MS = 2000;

/**
 * Tells how a rematch stands, until it has started. Null says that it has expired.
 * @param {string} match
 * @param {(state: State | null) => void} tell
 * @param {AbortSignal} signal
 */
export async function watchRematch(match, tell, signal) {
  for (let first = true; !signal.aborted; first = false) {
    try {
      /** @type {State | undefined} */
      const state = first || !document.hidden ? await get(`matches/${match}`) : undefined;
      if (state) tell(state);
      if (state && state.status !== "waiting") return;
    } catch (error) {
      if (error instanceof ApiError && error.code === "not_found") return tell(null);
    }
    await new Promise((resume) => setTimeout(resume, LOOK_EVERY_MS));
  }
}

/** @param {Table} table @param {State} state @returns {{note?: Child, button?: Child}} */
export function rematchOffer(table, state) {
  const { ticket, nextMatch: next } = table;
  /** @param {string} label */
  const ask = (label) =>
    ticket && h("button.primary", { onclick: attempt(() => rematch(ticket).then(goTo)) }, label);
  /** @param {string} label */
  const link = (label) => h("a.button", { href: `#/match/${state.rematch}` }, label);
  if (!state.rematch)
    return { button: !isArchived(state) && !state.setup.fixture && ask("Rematch") };
  if (!next) return { note: next === null && "The rematch has expired." };
  const note = next.fills_at && [
    "Bots take the rematch's empty seats in ",
    table.countdown(next.fills_at),
  ];
  if (ticketFor(next.match)) return { note, button: link("Go to the rematch") };
  if (!ticket) return { button: link("Watch the rematch") };
  if (ticket.seat === null) return { note, button: ask("Host the rematch") };
  const { kind } = next.seats[ticket.seat];
  if (next.status === "waiting" && kind === "reserved")
    return { note, button: ask("Join the rematch") };
  if (next.status === "waiting") return { note, button: link("Go to the rematch") };
  if (!next.view) return { note: "The rematch was called off." };
  return { note: "The rematch has started without you.", button: link("Watch the rematch") };
}
