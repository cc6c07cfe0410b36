// Challenges and rematches that wait for an answer, and what the challenger learns of a refusal.

import { post } from "../api/rest.js";
import { goTo } from "../api/tickets.js";
import { nameOfGame } from "../home/games.js";
import { join } from "../table/seating.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { account } from "./account.js";
import { signature } from "./marks.js";

/** @param {Invitation[]} invitations @param {GameInfo[]} games */
export function invitationList(invitations, games) {
  /** @param {Invitation} invitation */
  function row(invitation) {
    const { match, game, rated, fixture } = invitation;
    const sender = fixture
      ? [h("bdi", invitation.from), "'s tournament"]
      : signature(senderOf(invitation));
    return h(
      "li",
      { key: match },
      h(
        "span.about",
        h("a.named", { href: `#/match/${match}` }, nameOfGame(games, game), rated && ", rated"),
        h("small", "from ", sender),
      ),
      answers(match, () => goTo(match)),
    );
  }
  return h("ul.rows.invited", invitations.map(row));
}

/** @param {Invitation} invitation */
export function senderOf({ from, from_player, from_automated }) {
  return { name: from, player: from_player, automated: from_automated };
}

/** @param {string} match @param {() => void} seated */
export function answers(match, seated) {
  const accept = () => join(match, {}).then(seated);
  const decline = () => post(`matches/${match}/decline`, {}, account()?.key);
  return h(
    "div.buttons",
    h("button.primary", { onclick: attempt(accept) }, "Accept"),
    h("button", { onclick: attempt(decline) }, "Decline"),
  );
}

/** Whether a seat is kept for the signed-in player. @param {State} state */
export function isInvited({ seats }) {
  const own = account()?.player;
  return Boolean(own) && seats.some(({ kind, player }) => kind === "reserved" && player === own);
}

/** The refusals whose seats nobody has taken since. @param {State} state */
export function refusals({ status, seats, events }) {
  if (status !== "waiting") return [];
  return [...seats.keys()]
    .flatMap(
      (seat) =>
        events.findLast(
          (event) => event.seat === seat && ["declined", "joined"].includes(event.type),
        ) ?? [],
    )
    .filter(({ type }) => type === "declined");
}

/** @param {MatchEvent} event */
export function tellRefusal({ seat, reason }) {
  return `The invitation to seat ${seat + 1} was declined${reason ? `: “${reason}”` : ""}.`;
}
