// The table's dialog: who sits where, and all that can be done about the match but playing it.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt, toast } from "../ui/notices.js";
import { notificationSwitch } from "../ui/notifications.js";
import { timeOfDay } from "../ui/words.js";
import { showSeatLink, showTableLink } from "./links.js";
import { isHost, isPlaying, isStrict, mayInvite, mayUnpause } from "./rights.js";
import { seatList } from "./seats.js";
import { isPersons, namer } from "./sitters.js";

/** @import { Table } from "./table.js" */

const CALLED_OFF = "No other person is playing, so the match is called off.";
const LAST_PLACE = "You forfeit, and are rated as if you had come last.";

/** @param {Table} table @param {Game} game */
export function openMenu(table, game) {
  table.openDialog("This table", (state, close) => {
    const { status, expires, deadline, seat } = state;
    const awaitsRemoval = status === "playing" && seat !== null && isHost(state) && !isAlone(state);
    return h(
      "div.body.menu",
      h("div.buttons", controls(table, state, close)),
      seatList(table, game, state),
      isStrict(state) && h("p.note", "This match is rated, so it has no pause or substitute."),
      awaitsRemoval &&
        !isStrict(state) &&
        h(
          "p.note",
          "You can remove a player who is away or, with no clock, has stalled for two minutes.",
        ),
      isPlaying(state) && notificationSwitch(() => table.draw()),
      expires &&
        deadline === null &&
        h("p.note", `If nothing happens, this match is kept until ${timeOfDay(expires)}.`),
    );
  });
}

/** @param {Table} table @param {State} state @param {() => void} close */
function controls(table, state, close) {
  const { status, seat, paused } = state;
  // A tournament's table is shared and left by way of the tournament's screen.
  const { fixture } = state.setup;
  const inPlay = status === "playing";
  /** @param {string} label @param {() => Promise<unknown>} work */
  const button = (label, work) => h("button", { key: label, onclick: attempt(work) }, label);
  /** @param {string} action */
  const send = (action) => table.send(action).then(close);
  /**
   * @param {string} verb
   * @param {string} title
   * @param {string} text
   * @param {() => Promise<unknown>} act
   */
  const grave = (verb, title, text, act) =>
    button(verb, async () => confirmFirst(title, text, verb, () => act().catch(toast)));
  const hasSay = isHost(state) && !isStrict(state);
  const mayAbort = hasSay && (status === "waiting" || (inPlay && seat === null));
  return [
    inPlay && !paused && hasSay && button("Pause", () => send("pause")),
    paused && mayUnpause(state) && button("Play on", () => send("unpause")),
    seat !== null &&
      mayInvite(state, seat) &&
      button("Move to another device", () => showSeatLink(table, state, seat)),
    !fixture && button("Share", async () => showTableLink(table, state)),
    inPlay &&
      isPlaying(state) &&
      grave("Resign", "Resign this match?", afterResigning(state), () => send("resign")),
    seat !== null &&
      !state.result &&
      !fixture &&
      grave("Leave", "Leave this match?", afterLeaving(state), () => table.leave()),
    mayAbort &&
      grave("Call off", "Call this match off?", "It ends for everybody, with no winner.", () =>
        send("abort"),
      ),
  ];
}

/** @param {State} state */
function afterResigning(state) {
  if (state.seats.length === 2) return `${namer(state)(state.seat ? 0 : 1)} wins at once.`;
  if (isStrict(state)) return `${LAST_PLACE} You can still watch and chat.`;
  if (isAlone(state) && !state.setup.fixture) return CALLED_OFF;
  return "You forfeit, and a bot plays your seat to the end. You can still watch and chat.";
}

/** @param {State} state */
function afterLeaving(state) {
  if (!isPlaying(state)) return "You can no longer chat here, or review your moves.";
  if (isStrict(state)) return `${LAST_PLACE} Resign instead, and you can still review your moves.`;
  if (state.view && isAlone(state)) return CALLED_OFF;
  const heir = state.seats.findIndex((each, seat) => seat !== state.seat && isPersons(each));
  const seat = state.view ? "A bot takes your seat." : "You give up your seat.";
  if (!isHost(state)) return seat;
  if (heir >= 0) return `${seat} ${namer(state)(heir)} becomes the host.`;
  return `${seat} The empty table isn't listed, and whoever joins it by its link is its host.`;
}

/** @param {State} state */
function isAlone({ seats, seat: own }) {
  return !seats.some((each, seat) => seat !== own && isPersons(each));
}
