// Finding a tournament: your own, and the public ones.

import { catalogue } from "../api/rest.js";
import { nameOfGame } from "../home/games.js";
import { account, hasPlayers } from "../players/account.js";
import { Pages } from "../players/paging.js";
import { h, render } from "../ui/dom.js";
import { setTitle } from "../ui/notices.js";
import { timeOfDay } from "../ui/words.js";
import { addressOf } from "./addresses.js";
import { passes } from "./keys.js";

const STATUSES = { waiting: "Not started", playing: "Under way", finished: "Finished" };
const PURPOSE = "Rounds, tables and standings, for a club's evening or a contest of bots.";
const SOURCE = { path: "tournaments", field: "tournaments", query: {} };

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function openTournaments(root, signal) {
  const games = await catalogue();
  if (signal.aborted) return;
  const own = ownPages(draw);
  /** @type {Pages<TournamentListing>} */
  const open = new Pages(SOURCE, draw);

  function draw() {
    const yours = withPasses(own);
    render(
      root,
      h(
        "div.page",
        h("div.identity", h("h1", "Tournaments"), creationLink()),
        h("p.lead", PURPOSE),
        h(
          "div.columns",
          (own || yours.length > 0) &&
            h(
              "section.panel.stack.yours",
              h("h2", "Yours"),
              list(yours, games),
              own?.ending(yours.length > 0 ? "" : "Those that you organise or enter appear here."),
            ),
          h(
            "section.panel.stack",
            h("h2", "Public"),
            list(open.items, games),
            open.ending("None just now."),
          ),
        ),
      ),
    );
  }

  setTitle("Tournaments");
  draw();
}

/**
 * Returns what draws the viewer's unfinished tournaments, for the top of the first screen.
 * @param {GameInfo[]} games
 * @param {() => void} redraw
 */
export function ownTournaments(games, redraw) {
  const own = ownPages(redraw);
  return () => {
    const unfinished = withPasses(own).filter(({ status }) => status !== "finished");
    const rows = hasPlayers && list(unfinished, games);
    return rows && h("section.panel.pressing.cups", h("h2", "Your tournaments"), rows);
  };
}

export function tournamentsPanel() {
  return h(
    "section.panel.stack",
    h("h2", "Tournaments"),
    h("p.note", PURPOSE),
    h("div.buttons", h("a.button", { href: "#/tournaments" }, "Find one"), creationLink()),
  );
}

function creationLink() {
  return h("a.button", { href: "#/tournaments/new" }, "Organise one");
}

/** @param {() => void} redraw @returns {Pages<TournamentListing> | null} */
function ownPages(redraw) {
  const token = account()?.key;
  return token ? new Pages({ ...SOURCE, query: { mine: "true" }, token }, redraw) : null;
}

/** Only this browser knows those in which it is a guest. @param {Pages<TournamentListing> | null} own */
function withPasses(own) {
  const both = [...passes().filter(({ key }) => key), ...(own?.items ?? [])];
  const byId = new Map(both.map((each) => [each.tournament, each]));
  return [...byId.values()].sort((one, other) => other.created - one.created);
}

/** @param {TournamentListing[]} listings @param {GameInfo[]} games */
function list(listings, games) {
  const row = (/** @type {TournamentListing} */ { tournament, name, game, status, created }) =>
    h(
      "li",
      { key: tournament },
      h(
        "a",
        { href: addressOf(tournament) },
        h(
          "span.about",
          h("strong", h("bdi", name)),
          h("small", `${nameOfGame(games, game)} · ${timeOfDay(created)}`),
        ),
        h("span.tag", STATUSES[status]),
      ),
    );
  return listings.length > 0 && h("ul.matches", listings.map(row));
}
