// What a visitor is offered: the seat that their link opens, the one kept for them, or an open one.

import { ApiError } from "../api/rest.js";
import { forgetTicket, ticketFor } from "../api/tickets.js";
import { nameField, playerName } from "../home/name.js";
import { account } from "../players/account.js";
import { answers, isInvited } from "../players/invitations.js";
import { askToSignIn } from "../players/signing.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { isSpent } from "./rights.js";
import { join, rematch } from "./seating.js";
import { isEmpty, isPersons } from "./sitters.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {State} state
 * @returns {{title: string, form: Child} | null}
 */
export function offer(table, state) {
  const { match, seats, setup, status } = state;
  const { key } = table;
  if (table.ticket || state.seat !== null || setup.fixture) return null;
  const hasKey = key && key.fate !== "refused" && !isSpent(state, key);
  const isOpen = status === "waiting" && seats.some(({ kind }) => kind === "open");
  if (setup.rated && status !== "waiting") return null;
  if (setup.rated && !account() && (hasKey || isOpen)) {
    const signIn = h("button.primary", { onclick: () => askToSignIn() }, "Sign in to take a seat");
    return { title: "This match is rated, so it seats only players", form: signIn };
  }
  if (hasKey) return byKey(table, state, key);
  if (status !== "waiting") return null;
  if (isInvited(state)) {
    const title = setup.follows ? "Your seat is kept for you" : "You are challenged";
    return { title, form: answers(match, () => table.connect()) };
  }
  const former = ticketFor(setup.follows);
  if (former && (former.seat === null || seats[former.seat].kind === "reserved")) {
    const hosting = former.seat === null;
    const onclick = attempt(() => returning(table, former));
    return {
      title: hosting ? "This is the rematch of your table" : "Your seat is kept for you",
      form: h("button.primary", { onclick }, hosting ? "Host it" : "Take your seat"),
    };
  }
  if (!isOpen) return null;
  // Whoever left a rematch before its start gets the same seat again.
  const seat = former?.seat != null && isEmpty(seats[former.seat]) ? former.seat : undefined;
  const sit = () => join(match, { name: playerName(), seat }).then(() => table.connect());
  return { title: "There is a seat for you", form: nameForm("Take a seat", sit) };
}

/** Why the link's key is of no use, if it isn't. @param {Table} table @param {State} state */
export function uselessKey({ key, ticket }, state) {
  if (!key || key.fate === "sent" || state.result) return null;
  if (!ticket) {
    const spent = key.fate === "refused" || isSpent(state, key);
    return spent && "This link has been used or withdrawn. Ask for a new one.";
  }
  // Somebody who opens their own invitation again needs no explanation.
  if (ticket.seat === key.seat && isSpent(state, key)) return null;
  const role = ticket.seat === null ? "hosts" : "already has a seat at";
  return `This browser ${role} this table, so the link is for another device.`;
}

/** @param {Table} table @param {State} state @param {NonNullable<Table["key"]>} key */
function byKey(table, { match, seats }, key) {
  /** @param {string} [name] */
  async function sit(name) {
    key.fate = "sent";
    try {
      // Going on under a guest's name leaves the seat a guest's.
      await join(match, { name, key: key.key }, name === undefined);
    } catch (error) {
      const refused = error instanceof ApiError && /forbidden|match_full/.test(error.code);
      key.fate = refused ? "refused" : undefined;
      if (refused) return table.draw();
      throw error;
    }
    table.dropKey();
    table.connect();
  }
  const seat = seats[key.seat];
  const sitByName = () => sit(playerName());
  if (isEmpty(seat)) {
    return {
      title: `This link opens seat ${key.seat + 1}`,
      form: nameForm("Take a seat", sitByName),
    };
  }
  if (!isPersons(seat)) {
    return {
      title: `Take over from ${seat.name}, the bot`,
      form: nameForm("Take over", sitByName),
    };
  }
  if (seat.player) {
    return { title: `Take over from ${seat.name}`, form: nameForm("Take over", sitByName) };
  }
  return {
    title: "Play on from this device",
    form: [
      h("button.primary", { onclick: attempt(() => sit()) }, `Continue as ${seat.name}`),
      h("details", h("summary", "I am somebody else"), nameForm("Take over", sitByName)),
    ],
  };
}

/** @param {Table} table @param {Ticket} former */
async function returning(table, former) {
  try {
    await rematch(former);
  } catch (error) {
    if (error instanceof ApiError && /bad_token|not_found/.test(error.code)) forgetTicket(former);
    table.draw();
    throw error;
  }
  table.connect();
}

/** @param {string} verb @param {() => Promise<void>} sit */
function nameForm(verb, sit) {
  return h("form", { onsubmit: attempt(sit) }, nameField(), h("button.primary", verb));
}
