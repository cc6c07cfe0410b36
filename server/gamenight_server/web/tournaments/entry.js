// The viewer's own part: entering, where to go next, and withdrawing.

import { postSurely } from "../api/rest.js";
import { goTo } from "../api/tickets.js";
import { askToSignIn } from "../players/signing.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { takeSeat } from "./escort.js";
import { entrantsKey, forgetPass, passFor } from "./keys.js";
import { nextStep } from "./next.js";
import { isGuest, isOrganiser, ownEntrant, ownTable } from "./reading.js";
import { withdraw } from "./roster.js";

/** @import { Following } from "./following.js" */

/** @param {Following} following @param {Tournament} tournament */
export function entryPanel(following, tournament) {
  const [own, step] = [ownEntrant(tournament), nextStep(tournament)];
  const isOver = tournament.status === "finished";
  if (!own || !step) return !isOver && !isOrganiser(tournament) && invitation(following);
  const go = attempt(() => takeSeat(following.id).then(goTo));
  return h(
    "section.panel.next",
    { "aria-label": "Where to go" },
    h("p.note", "You are ", h("bdi", own.name)),
    h("h2", { "aria-live": "polite" }, step[0]),
    h("p", step[1]),
    ownTable(tournament) && h("button.primary", { onclick: go }, "Go to your table"),
    own.withdrawn &&
      !isOver &&
      (isGuest(own)
        ? h("p.note", "To play on, ask the organiser for a new link.")
        : enterButton(following, "Enter again")),
  );
}

/** What is seldom wanted, for the foot of the page. @param {Following} following @param {Tournament} tournament */
export function entryButtons(following, tournament) {
  const { id } = following;
  const own = ownEntrant(tournament);
  if (tournament.status === "finished") return null;
  if (!own) return isOrganiser(tournament) && enterButton(following, "Play in it yourself");
  const forget = () =>
    confirmFirst(
      `Not ${own.name}?`,
      "This browser forgets the link, which still works.",
      "Forget",
      () => {
        forgetPass(id);
        following.refresh();
      },
    );
  return [
    !own.withdrawn &&
      h("button", { onclick: () => withdraw(following, own, entrantsKey(id)) }, "Withdraw"),
    isGuest(own) && h("button", { onclick: forget }, "I am somebody else"),
  ];
}

/** @param {Following} following */
function invitation(following) {
  const isRefused = passFor(following.id)?.key === null;
  return h(
    "section.panel.next",
    isRefused
      ? [
          h("h2", "Your link no longer works"),
          h(
            "p",
            "It has been replaced, or your name is off the list. Ask the organiser for a new one.",
          ),
        ]
      : [
          h("p", "If the organiser has given you a link or a QR code of your own, open that."),
          enterButton(following, "Enter as a player"),
        ],
  );
}

/** @param {Following} following @param {string} label */
function enterButton(following, label) {
  async function enter() {
    const own = await askToSignIn("You enter under your player's name.");
    if (!own) return;
    await postSurely(`tournaments/${following.id}/entrants`, {}, own.key);
    await following.refresh();
  }
  return h("button", { key: "enter", onclick: attempt(enter) }, label);
}
