// A table that has seats to fill.

import { unusualRules } from "../home/options.js";
import { account } from "../players/account.js";
import { refusals, tellRefusal } from "../players/invitations.js";
import { askToSignIn } from "../players/signing.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { notificationSwitch } from "../ui/notifications.js";
import { counted, duration } from "../ui/words.js";
import { offer } from "./arrival.js";
import { linkField, linkTo, showTableLink } from "./links.js";
import { isHost } from "./rights.js";
import { seatList } from "./seats.js";
import { isEmpty } from "./sitters.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {GameInfo & Game} game @param {State} state */
export function waitingRoom(table, game, state) {
  const { seats, setup, fills_at } = state;
  const offered = offer(table, state);
  const terms = [
    ...(setup.title ? [game.name] : []),
    ...(setup.rated ? ["Rated"] : []),
    setup.turn_seconds ? `${duration(setup.turn_seconds)} a move` : "No clock",
    ...(game.inPrivate && setup.call_seconds !== setup.turn_seconds
      ? [setup.call_seconds ? `${duration(setup.call_seconds)} a call` : "No clock for calls"]
      : []),
    setup.hints ? "Hints allowed" : "No hints",
    ...(setup.seeded ? ["The host chose the seed"] : []),
    ...unusualRules(game, setup.options),
  ];
  const start = attempt(() => table.send("start"));
  return h(
    "section.panel.waiting",
    h(`div.picture.picture-${game.id}`, { "aria-hidden": true }, game.picture()),
    h(
      "div.body",
      h("h2", offered?.title ?? `Waiting for ${counted(seats.filter(isEmpty).length, "player")}`),
      refusals(state).map((event) =>
        h("p.failure.declined", { role: "status" }, tellRefusal(event), " The seat is open."),
      ),
      fills_at && h("p.filling", "Bots take the empty seats in ", table.countdown(fills_at)),
      offered ? offered.form : invitation(table, state),
      seatList(table, game, state),
      isHost(state) && h("button", { onclick: start }, icon("bot"), "Start now, with bots"),
      h(
        "ul.terms",
        terms.map((term) => h("li.tag", term)),
      ),
      state.seat !== null && notificationSwitch(() => table.draw()),
    ),
  );
}

/** @param {Table} table @param {State} state */
function invitation(table, state) {
  const { seats, setup, match } = state;
  if (setup.fixture) return h("p.note", "It starts when everybody has come.");
  const empty = seats.filter(isEmpty);
  if (empty.every(({ kind, player }) => kind === "reserved" && player)) {
    const signIn = h("button", { onclick: () => askToSignIn() }, "Sign in, if a seat is yours");
    return [
      h("p.note", "The empty seats are kept for invited players."),
      !table.ticket && !account() && signIn,
    ];
  }
  if (!table.ticket) {
    const where = setup.follows ? "open this in the browser in which you played, or " : "";
    return h(
      "p.note",
      `The empty seats are reserved. If one is yours, ${where}ask the host for its link.`,
    );
  }
  if (!setup.follows && !seats.some(({ kind }) => kind === "open")) {
    return isHost(state) && h("p.note", "Each reserved seat has a link of its own.");
  }
  return [
    linkField("Invitation link", linkTo(match)),
    h("button", { onclick: () => showTableLink(table, state) }, "Show a QR code"),
  ];
}
