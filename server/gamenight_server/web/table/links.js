// Links to hand out: the table's own, and those that seat their holder.

import { noteKey } from "../api/tickets.js";
import { h } from "../ui/dom.js";
import { copy } from "../ui/keeping.js";
import { attempt, toast } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { isSpent } from "./rights.js";
import { isEmpty, namer } from "./sitters.js";

/** @import { Table } from "./table.js" */

/**
 * A key is in the fragment, which no server is sent.
 * @param {string} match
 * @param {SeatKey} [key]
 */
export function linkTo(match, key) {
  const seat = key ? `/seat/${key.seat}/${key.key}/${key.version}` : "";
  return `${location.origin}${location.pathname}#/match/${match}${seat}`;
}

/** Whether the page's address works only on this computer. */
export function isLocal() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** @param {string} label @param {string} link */
export function linkField(label, link) {
  /** @param {Loose} event */
  function onclick(event) {
    event.currentTarget.parentElement.querySelector("input").select();
    return attempt(() => copy(link, "link"))(event);
  }
  return h(
    "div.invitation",
    h("label", label, h("input", { type: "text", readonly: true, value: link })),
    h("button.primary", { onclick }, "Copy"),
    isLocal() &&
      h(
        "small",
        "This address works only on this computer. For friends, start the server with " +
          "--host 0.0.0.0 and open the page by its address on your network.",
      ),
  );
}

/** @param {Table} table @param {State} state */
export function showTableLink(table, { match }) {
  table.openDialog("Link to this table", () =>
    h("div.body", qrCode(linkTo(match)), linkField("Link", linkTo(match))),
  );
}

/**
 * A new key would undo one that has been sent, so the same is shown until it is spent.
 * @param {Table} table
 * @param {State} state
 * @param {number} seat
 */
export async function showSeatLink(table, state, seat) {
  async function newKey() {
    const { version } = table.state ?? state;
    const made = { ...(await table.send("invite", { seat })), version };
    noteKey(state.match, made);
    return made;
  }
  const kept = table.ticket?.keys?.[seat];
  /** @type {SeatKey} */
  let key = kept && !isSpent(state, kept) ? kept : await newKey();
  async function renew() {
    key = await newKey();
    table.draw();
    toast("The old link has stopped working.");
  }
  const title = seat === state.seat ? "Move to another device" : `Link for seat ${seat + 1}`;
  table.openDialog(title, (now) => {
    if (isSpent(now, key)) return h("div.body", h("p", { role: "status" }, outcome(now, seat)));
    const link = linkTo(state.match, key);
    return h(
      "div.body",
      h("p", purpose(now, seat)),
      qrCode(link),
      linkField("Link to the seat", link),
      h("button", { onclick: attempt(renew) }, "Replace this link"),
    );
  });
}

/** @param {State} state @param {number} seat */
function purpose({ seats, seat: own }, seat) {
  const { kind, name, player } = seats[seat];
  if (seat === own) return "Open this on your other device. This one then loses the seat.";
  if (kind === "bot") return `Whoever opens this takes over from ${name}, the bot. It works once.`;
  if (isEmpty(seats[seat])) return "Whoever opens this can take the seat. It works once.";
  if (player) return `Whoever opens this takes over from ${name}. It works once.`;
  return `Whoever opens this plays on as ${name}, whose old device loses the seat.`;
}

/** @param {State} state @param {number} seat */
function outcome(state, seat) {
  if (state.result) return "The match is over.";
  if (isEmpty(state.seats[seat])) return "The seat was given up, so this link has stopped working.";
  return `${namer({ ...state, seat: null })(seat)} has the seat now, and this link is spent.`;
}
