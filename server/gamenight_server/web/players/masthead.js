// What every screen shows of the player: who they are, and how much waits for them elsewhere.

import { catalogue } from "../api/rest.js";
import { nameOfGame } from "../home/games.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { notifyOfTurn, withdrawNotification } from "../ui/notifications.js";
import { counted } from "../ui/words.js";
import { account, hasPlayers } from "./account.js";
import { senderOf } from "./invitations.js";
import { profileAddress, withMark } from "./marks.js";
import { followMe, me, watchMe } from "./me.js";
import { askToSignIn } from "./signing.js";

/** @param {HTMLElement} place */
export function offerPlayers(place) {
  if (!hasPlayers) return;
  watchMe((before) => {
    render(place, h("a.wide", { href: "#/players" }, "Players"), h("waiting-count"), entrance());
    if (before) tellNews(before).catch(toast);
  });
  followMe();
}

function entrance() {
  const own = account();
  if (!own) return h("button.quiet", { onclick: () => askToSignIn() }, "Sign in");
  const props = { href: profileAddress({ name: own.name }), "aria-label": `${own.name}: profile` };
  return h("a.own", props, icon("person"), h("bdi.wide", own.name));
}

/** @param {Me} before */
async function tellNews(before) {
  const { matches = [], invitations = [] } = me ?? {};
  const [owed, owedBefore] = [matches, before.matches].map((some) =>
    some.filter((each) => each.your_turn && isElsewhere(each)),
  );
  for (const { match } of absentFrom(owed, owedBefore)) withdrawNotification(match);
  const turns = absentFrom(owedBefore, owed);
  const invited = absentFrom(before.invitations, invitations);
  if (turns.length + invited.length === 0) return;
  const games = await catalogue();
  for (const { match, game } of turns) notifyOfTurn(match, nameOfGame(games, game));
  // The first screen lists them itself, and a tournament says where to go next.
  for (const each of document.querySelector(".home, .panel.next") ? [] : invited) {
    const sender = each.fixture ? `${each.from}'s tournament` : withMark(senderOf(each));
    toast(`${sender} invites you to ${nameOfGame(games, each.game)}.`);
  }
}

/** @template {{match: string}} T @param {T[]} known @param {T[]} some */
function absentFrom(known, some) {
  const ids = new Set(known.map(({ match }) => match));
  return some.filter(({ match }) => !ids.has(match));
}

/** The table on show speaks for itself. @param {{match: string}} each */
function isElsewhere({ match }) {
  return !location.hash.startsWith(`#/match/${match}`);
}

/** It keeps itself up to date, so that no board is redrawn for it. */
class WaitingCount extends HTMLElement {
  #shown = new AbortController();

  connectedCallback() {
    this.#shown = new AbortController();
    const { signal } = this.#shown;
    watchMe(() => this.#draw(), signal);
    addEventListener("hashchange", () => this.#draw(), { signal });
    this.#draw();
  }

  disconnectedCallback() {
    this.#shown.abort();
  }

  #draw() {
    const turns = me?.matches.filter((each) => each.your_turn && isElsewhere(each)).length ?? 0;
    const invitations = me?.invitations.filter(isElsewhere).length ?? 0;
    const words = [
      turns > 0 && `Your turn in ${counted(turns, "match", "matches")}`,
      invitations > 0 && counted(invitations, "invitation"),
    ];
    const label = words.filter(Boolean).join(" · ");
    const count = h("span.narrow", { "aria-hidden": true }, turns + invitations);
    const props = { href: "#/", title: label };
    render(this, label && h("a", props, h("span.tag.urgent", count, h("span.words", label))));
  }
}

customElements.define("waiting-count", WaitingCount);
