// A player's finished matches, which open whether or not Redis still has them.

import { getFile } from "../api/rest.js";
import { nameOfGame } from "../home/games.js";
import { outcome } from "../home/matches.js";
import { h, render } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { saveFile } from "../ui/keeping.js";
import { attempt } from "../ui/notices.js";
import { listed, timeOfDay } from "../ui/words.js";
import { account } from "./account.js";
import { withMark } from "./marks.js";
import { Pages } from "./paging.js";
import { ratingChange } from "./rated.js";

/** @param {Profile} profile @param {GameInfo[]} games @param {boolean} isOwn */
export function historyPanel({ name, player }, games, isOwn) {
  const panel = Object.assign(document.createElement("section"), { className: "panel stack" });
  const path = `players/${encodeURIComponent(name)}`;
  const token = isOwn ? account()?.key : undefined;
  /** @type {[string, string][]} */
  const choices = games.map((each) => [each.id, each.name]);
  let game = "";
  let pages = load();

  /** @returns {Record<string, string>} */
  function query() {
    return game ? { game } : {};
  }

  /** @returns {Pages<PastMatch>} */
  function load() {
    return new Pages({ path: `${path}/matches`, field: "matches", query: query(), token }, draw);
  }

  /** @param {string} to */
  function choose(to) {
    game = to;
    pages = load();
    draw();
  }

  async function exportAll() {
    const records = await getFile(`${path}/records?${new URLSearchParams(query())}`, token);
    saveFile(`${game || "gamenight"}-records.ndjson`, records);
  }

  function draw() {
    const rows = pages.items.map((each) => row(each, player, games));
    render(
      panel,
      h("h2", "Past matches"),
      !isOwn && h("p.note", "Only rated and listed matches are shown to others."),
      field("Game", select([["", "All"], ...choices], game, choose)),
      rows.length > 0 && h("ul.rows.past", rows),
      pages.ending("No finished match yet."),
      rows.length > 0 &&
        h("button", { key: "export", onclick: attempt(exportAll) }, "Export the records"),
    );
  }

  draw();
  return panel;
}

/** @param {PastMatch} past @param {string} player @param {GameInfo[]} games */
function row({ match, game, finished, seats, result, rating_change }, player, games) {
  const own = seats.findIndex((seat) =>
    [seat, ...(seat.earlier ?? [])].some((each) => each.player === player),
  );
  const others = seats
    .filter((seat, number) => number !== own && seat.name)
    .map((seat) => (seat.bot ? `${seat.name} (${seat.bot} bot)` : withMark(seat)));
  const viewer = account()?.player;
  const hasReview = viewer && seats.some((seat) => seat.player === viewer);
  // A substitute's result is not theirs.
  const wasReplaced = own >= 0 && seats[own].player !== player && !result.forfeits?.includes(own);
  return h(
    "li",
    { key: `${match} ${finished}` },
    h(
      "a.about",
      { href: `#/match/${match}` },
      h(
        "span",
        h("strong", nameOfGame(games, game)),
        ` · ${wasReplaced ? "Left" : outcome(result, own < 0 ? null : own)} `,
        rating_change !== undefined && ratingChange(rating_change),
      ),
      h("small", others.length > 0 && `with ${listed(others)} · `, timeOfDay(finished)),
    ),
    h("a.button", { href: `#/match/${match}/review` }, hasReview ? "Review" : "Replay"),
  );
}
