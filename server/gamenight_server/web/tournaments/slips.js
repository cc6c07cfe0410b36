// A sheet to print and cut up, with each guest's link.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { explanation, setTitle, toast } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { counted } from "../ui/words.js";
import { addressOf, linkTo, localWarning } from "./addresses.js";
import { showFollowing } from "./frame.js";
import { renewKey, someOf } from "./guests.js";
import { keptKeys } from "./keys.js";
import { isGuest, isOrganiser } from "./reading.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export function openSlips(root, signal, id) {
  return showFollowing(root, signal, id, (following) => (tournament) => {
    const back = h("a.button", { href: addressOf(id) }, "Back to the tournament");
    if (!isOrganiser(tournament) || tournament.status === "finished") {
      return explanation("No links here", "Only its organiser has them, until it ends.", back);
    }
    const keyOf = keptKeys(id);
    const guests = tournament.entrants.filter((each) => isGuest(each) && !each.withdrawn);
    const lacking = guests.filter((each) => !keyOf(each));
    async function renew() {
      for (const guest of lacking) await renewKey(id, guest);
      await following.refresh();
    }
    const onclick = () =>
      confirmFirst(
        `Make ${counted(lacking.length, "new link")}?`,
        "Their old links stop working, even for those who are playing now.",
        "Replace",
        () => renew().catch(toast),
      );
    /** @param {Entrant} guest */
    const slip = (guest) =>
      h(
        "li",
        { key: guest.entrant },
        h("h2", h("bdi", guest.name)),
        h("p", h("bdi", tournament.name)),
        qrCode(linkTo(id, keyOf(guest))),
        h("p", "Scan this to play. Keep it for every round, and to yourself."),
        h("small", linkTo(id, keyOf(guest))),
      );
    setTitle("Guests' links", tournament.name);
    return [
      h(
        "div.page.stack.unprinted",
        h("h1", "Guests' links"),
        localWarning(),
        lacking.length > 0 &&
          h(
            "section.panel.stack.lacking",
            h(
              "p",
              `This browser has no link for ${someOf(lacking.map(({ name }) => name))}. `,
              "Print from the browser that made theirs, or replace them.",
            ),
            h("button", { onclick }, "Make new links"),
          ),
        h(
          "div.buttons",
          back,
          guests.length > lacking.length &&
            h("button.primary", { onclick: () => print() }, "Print"),
        ),
      ),
      h("ul.slips", guests.filter(keyOf).map(slip)),
    ];
  });
}
