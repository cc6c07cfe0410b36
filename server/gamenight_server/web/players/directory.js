// The players' screen: whom to challenge, and each game's leaderboard.

import { offeredGames } from "../boards.js";
import { nameOfGame } from "../home/games.js";
import { h, render } from "../ui/dom.js";
import { setTitle } from "../ui/notices.js";
import { challengeButton } from "./challenge.js";
import { leaderboardPanel } from "./leaderboard.js";
import { profileAddress, signature } from "./marks.js";
import { Pages } from "./paging.js";
import { question } from "./question.js";
import { points } from "./rated.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {...string} parts game and seats */
export async function openDirectory(root, signal, ...[game, seats]) {
  const games = await offeredGames();
  if (signal.aborted) return;
  const search = question(
    { label: "Name", verb: "Find", pattern: ".*\\S.*", maxlength: 64 },
    async (name) => location.assign(profileAddress({ name })),
  );
  const leaderboard = leaderboardPanel(games, game, Number(seats));
  const query = { bot: "true", online: "true" };
  /** @type {Pages<Profile>} */
  const bots = new Pages({ path: "players", field: "players", query }, draw);

  /** @param {Profile} bot */
  function row({ player, name, ratings }) {
    const known = ratings.map(
      (each) => `${nameOfGame(games, each.game)} for ${each.seats}: ${points(each.rating)}`,
    );
    return h(
      "li",
      { key: player },
      h("span.about", signature({ name, player }), h("small", known.join(" · ") || "Not rated")),
      challengeButton(name, games),
    );
  }

  function draw() {
    const opponents = h(
      "div.stack.apart",
      h("section.panel.stack", h("h2", "Find a player"), search),
      h(
        "section.panel.stack.bots",
        h("h2", "Bots online"),
        bots.items.length > 0 && h("ul.rows", bots.items.map(row)),
        bots.ending("None just now. Anybody can connect a program of their own."),
      ),
    );
    render(
      root,
      h(
        "div.page",
        h("h1", "Players"),
        h("p.lead", "Challenge a person or a bot, and see who leads."),
        // Whoever followed a link to a leaderboard wants it first.
        h("div.columns", game ? [leaderboard, opponents] : [opponents, leaderboard]),
      ),
    );
  }

  setTitle("Players");
  draw();
}
