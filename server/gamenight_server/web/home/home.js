// The first screen: the games, your matches and the lobby.

import { get } from "../api/rest.js";
import { tickets } from "../api/tickets.js";
import { offeredGames } from "../boards.js";
import { account, hasPlayers } from "../players/account.js";
import { invitationList } from "../players/invitations.js";
import { changedSince, me, trouble, watchMe } from "../players/me.js";
import { recoveryReminder } from "../players/recovery.js";
import { playersPanel } from "../players/welcome.js";
import { ownTournaments, tournamentsPanel } from "../tournaments/lists.js";
import { h, render } from "../ui/dom.js";
import { inWords } from "../ui/notices.js";
import { notificationsAreOn, notifyOfTurn, withdrawNotification } from "../ui/notifications.js";
import { lobbyList, waitsForYou, yourList, yourMatches } from "./matches.js";
import { openSetup } from "./setup.js";

const REFRESH_MS = 10_000;
const FIRST_LOOK_MS = 700;
const LEAD = "Against bots, with friends, or with whoever is here.";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function openHome(root, signal) {
  const games = await offeredGames();
  /** @type {import("./matches.js").Seen[]} */
  let yours = [];
  /** @type {State[] | null} */
  let lobby = null;
  const tournaments = ownTournaments(games, draw);
  let reading = Promise.resolve();

  function draw() {
    const [pressing, rest] = [
      yours.filter(waitsForYou),
      yours.filter((each) => !waitsForYou(each)),
    ];
    const invitations = me?.invitations ?? [];
    render(
      root,
      h(
        "div.home",
        h("h1", "What shall we play?"),
        h("p.lead", LEAD, !account() && " No account needed."),
        trouble && h("p.panel.pressing.failure", { role: "status" }, inWords(trouble)),
        invitations.length > 0 &&
          h("section.panel.pressing", h("h2", "Invitations"), invitationList(invitations, games)),
        pressing.length > 0 &&
          h("section.panel.pressing", h("h2", "Waiting for you"), yourList(pressing, games)),
        tournaments(),
        h("div.cards", games.map(card)),
        recoveryReminder(),
        h(
          "div.columns",
          rest.length > 0 &&
            h("section.panel.yours", h("h2", "Your matches"), yourList(rest, games)),
          lobby && h("section.panel", h("h2", "Open tables"), lobbyList(lobby, games)),
          hasPlayers && tournamentsPanel(),
          hasPlayers && playersPanel(),
        ),
      ),
    );
  }

  /** One at a time, so that no older answer comes last. @param {Set<string>} [changed] */
  function refreshYours(changed) {
    const read = () => readYours(changed);
    reading = reading.then(read, read);
    return reading;
  }

  /** @param {Set<string>} [changed] */
  async function readYours(changed) {
    if (signal.aborted) return;
    const before = yours;
    yours = await yourMatches(before, changed);
    if (signal.aborted) return;
    for (const { match, game, prompt, setup } of yours) {
      const known = before.find((each) => each.match === match);
      if (!prompt) withdrawNotification(match);
      else if (prompt.decision !== known?.prompt?.decision) {
        notifyOfTurn(match, setup.title ?? games.find(({ id }) => id === game)?.name ?? game);
      }
    }
    draw();
  }

  async function refreshLobby() {
    const pages = ["waiting", "playing"].map((status) => get(`matches?status=${status}&limit=10`));
    // After a failure the list stays as it was, until the next refresh.
    const [open] = await Promise.allSettled([Promise.all(pages)]);
    if (open.status === "fulfilled") lobby = open.value.flatMap((page) => page.matches);
  }

  async function refresh() {
    if (!document.hidden) await Promise.all([refreshYours(), refreshLobby()]).then(draw);
    else if (notificationsAreOn()) await refreshYours();
  }

  if (signal.aborted) return;
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  watchMe((before) => refreshYours(changedSince(before)), signal);
  // What waits for you stands above the games, and shouldn't push them from under a finger.
  setTimeout(draw, tickets().length > 0 || account() ? FIRST_LOOK_MS : 0);
  await refresh();
}

/** @param {GameInfo & Game} game */
function card(game) {
  const { min_seats: least, max_seats: most } = game;
  return h(
    "button.card",
    { onclick: () => openSetup(game) },
    h(`span.picture.picture-${game.id}`, { "aria-hidden": true }, game.picture()),
    h(
      "span.caption",
      h("strong", game.name),
      h("span", game.summary),
      h("small", least === most ? `${least} players` : `${least}–${most} players`),
    ),
  );
}
