// The list of entrants, which the organiser adds to and takes from.

import { postSurely, remove } from "../api/rest.js";
import { account } from "../players/account.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { attempt, toast } from "../ui/notices.js";
import { counted, labelled } from "../ui/words.js";
import { addressOf } from "./addresses.js";
import { addGuests, showGuestsLink } from "./guests.js";
import { isGuest, isOrganiser } from "./reading.js";

/** @import { Following } from "./following.js" */

/** @param {Following} following @param {Tournament} tournament @param {GameInfo} [game] */
export function rosterPanel(following, tournament, game) {
  const { entrants, status } = tournament;
  const mayChange = isOrganiser(tournament) && status !== "finished";
  /** @param {Entrant} entrant */
  function row(entrant) {
    const { name, bot, player, withdrawn } = entrant;
    const notes = [bot && "bot", player && "player", withdrawn && "withdrawn"].filter(Boolean);
    /** @param {string} verb @param {string} label @param {() => void} onclick */
    const button = (verb, label, onclick) =>
      mayChange && h("button", { key: verb, onclick, "aria-label": label }, verb);
    return h(
      "li",
      { key: entrant.entrant },
      h("span.about", h("bdi", name), h("small", notes.join(" · "))),
      isGuest(entrant) &&
        button("Link", `Link for ${name}`, () => showGuestsLink(following, entrant)),
      !withdrawn &&
        button("Withdraw", `Withdraw ${name}`, () => withdraw(following, entrant, account()?.key)),
    );
  }
  return h(
    "section.panel.stack.roster",
    h("h2", counted(entrants.filter(({ withdrawn }) => !withdrawn).length, "entrant")),
    mayChange &&
      h(
        "div.buttons",
        h("button", { onclick: () => addGuests(following) }, "Add guests"),
        game && h("button", { onclick: () => addBots(following, game) }, "Add a bot"),
        entrants.some(isGuest) &&
          h("a.button", { href: addressOf(following.id, "links") }, "Print the links"),
      ),
    entrants.length > 0 && h("ul.rows", entrants.map(row)),
  );
}

/** @param {Following} following @param {Entrant} entrant @param {string} [key] theirs, or the organiser's */
export function withdraw(following, { entrant, name }, key = "") {
  const text =
    following.tournament?.status === "waiting"
      ? "The name is taken off the list."
      : "A table under way is forfeited, and earlier results stand.";
  confirmFirst(`Withdraw ${name}?`, text, "Withdraw", () =>
    remove(`tournaments/${following.id}/entrants/${entrant}`, key).then(
      () => following.refresh(),
      toast,
    ),
  );
}

/** It stays open, for adding several. @param {Following} following @param {GameInfo} game */
function addBots(following, game) {
  let bot = game.bots.includes("normal") ? "normal" : game.bots[0];
  /** @type {[string, string][]} */
  const levels = game.bots.map((each) => [each, labelled(each)]);
  async function add() {
    const path = `tournaments/${following.id}/entrants`;
    const { entrants } = await postSurely(path, { bot }, account()?.key);
    toast(`${entrants[0].name} is in.`);
    await following.refresh();
  }
  const chooser = select(levels, bot, (to) => {
    bot = to;
  });
  openDialog("Add a bot", () =>
    h(
      "div.body",
      h("p", "It plays every round, and takes a place in the standings."),
      field("Level", chooser),
      h("button.primary", { onclick: attempt(add) }, "Add"),
    ),
  );
}
