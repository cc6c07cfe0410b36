// The list of seats, with what the viewer may do about each.

import { signature } from "../players/marks.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt, toast } from "../ui/notices.js";
import { showSeatLink } from "./links.js";
import { mayInvite, removableFrom } from "./rights.js";
import { isEmpty, namer, succession } from "./sitters.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {Game} game @param {State} state */
export function seatList(table, game, state) {
  const called = namer({ ...state, seat: null });
  const rows = state.seats.map((each, seat) => {
    const isInvitee = each.kind === "reserved" && each.player;
    const notes = [
      seat === state.seat && each.kind !== "bot" && "you",
      seat === state.host && "host",
      each.bot && `${each.bot} bot`,
      ["open", "reserved", "away"].includes(each.kind) && (isInvitee ? "invited" : each.kind),
      succession(state, seat),
    ];
    return h(
      "li",
      { key: seat, class: { vacant: isEmpty(each) } },
      icon(each.bot || each.automated ? "bot" : "person"),
      h(
        "span.who",
        h("span", signature(each, called(seat))),
        h("small", notes.filter(Boolean).join(" · ")),
      ),
      seat !== state.seat && mayInvite(state, seat) && invitation(table, state, seat),
      removal(table, game, state, seat),
    );
  });
  return h("ol.sitters", rows);
}

/** @param {Table} table @param {State} state @param {number} seat */
function invitation(table, state, seat) {
  const verb = state.seats[seat].kind === "bot" ? "Substitute" : "Link";
  const onclick = attempt(() => showSeatLink(table, state, seat));
  return h("button", { key: "link", onclick, "aria-label": `${verb} for seat ${seat + 1}` }, verb);
}

/** @param {Table} table @param {Game} game @param {State} state @param {number} seat */
function removal(table, game, state, seat) {
  const from = removableFrom(game, state, seat);
  if (from === null) return null;
  if (from > table.now) return h("small.soon", "Removable in ", table.countdown(from));
  const name = namer(state)(seat);
  const text = state.view
    ? "A bot takes the seat, and you can then hand it to a substitute."
    : "The seat opens again.";
  const onclick = () =>
    confirmFirst(`Remove ${name}?`, text, "Remove", () =>
      table.send("remove", { seat }).catch(toast),
    );
  return h("button", { onclick, "aria-label": `Remove ${name}` }, "Remove");
}

/** For a replay, where any seat has changed hands. @param {State} state */
export function successionPanel(state) {
  const lines = state.seats.map((_, seat) => succession(state, seat));
  const item = (/** @type {string} */ line, /** @type {number} */ seat) =>
    line && h("li", h("strong", `Seat ${seat + 1}: `), h("bdi", line));
  return (
    lines.some(Boolean) && h("section.panel", h("h2", "Who sat where"), h("ul", lines.map(item)))
  );
}
