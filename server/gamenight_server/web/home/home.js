// The first screen: the games, your matches and the lobby.

import { get } from "../api/rest.js";
import { offeredGames } from "../boards.js";
import { h, render } from "../ui/dom.js";
import { lobbyList, yourList, yourMatches } from "./matches.js";
import { openSetup } from "./setup.js";

const REFRESH_MS = 10_000;

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function openHome(root, signal) {
  const games = await offeredGames();
  /** @type {State[]} */
  let yours = [];
  /** @type {State[] | null} */
  let lobby = null;

  const draw = () =>
    render(
      root,
      h(
        "div.home",
        h("h1", "What shall we play?"),
        h("p.lead", "Against bots, with friends, or with whoever is here. No account needed."),
        h("div.cards", games.map(card)),
        h(
          "div.columns",
          yours.length > 0 && h("section.panel", h("h2", "Your matches"), yourList(yours, games)),
          lobby && h("section.panel", h("h2", "Open tables"), lobbyList(lobby, games)),
        ),
      ),
    );

  async function refresh() {
    if (document.hidden || signal.aborted) return;
    const pages = ["waiting", "playing"].map((status) => get(`matches?status=${status}&limit=10`));
    const [own, open] = await Promise.allSettled([yourMatches(yours), Promise.all(pages)]);
    // After a failure the lists stay as they were, until the next refresh.
    if (own.status === "fulfilled") yours = own.value;
    if (open.status === "fulfilled") lobby = open.value.flatMap((page) => page.matches);
    draw();
  }

  if (signal.aborted) return;
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  draw();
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
