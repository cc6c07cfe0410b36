// The settled ratings of a game, at one size of table, among those of the server's own bots.

import { h, render } from "../ui/dom.js";
import { field, segments, select } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { labelled, number } from "../ui/words.js";
import { account } from "./account.js";
import { signature } from "./marks.js";
import { Pages } from "./paging.js";
import { points, ratedSizes } from "./rated.js";

const NOTE =
  "The server's bots never move, so a rating means the same everywhere. A player enters after " +
  "enough rated matches for their rating to settle.";

/** @param {GameInfo[]} offered @param {string} id @param {number} wantedSeats */
export function leaderboardPanel(offered, id, wantedSeats) {
  const games = offered.filter((each) => ratedSizes(each).length > 0);
  if (games.length === 0) return null;
  const panel = Object.assign(document.createElement("section"), { className: "panel stack" });
  /** @type {[string, string][]} */
  const choices = games.map((each) => [each.id, each.name]);
  /** @type {{game: GameInfo, seats: number, pages: Pages<Ranked>}} */
  let shown;

  /** @param {string} wanted @param {number} size */
  function show(wanted, size) {
    const game = games.find((each) => each.id === wanted) ?? games[0];
    const seats = ratedSizes(game).includes(size) ? size : ratedSizes(game)[0];
    const path = `games/${game.id}/ratings`;
    const pages = new Pages({ path, field: "ratings", query: { seats: String(seats) } }, draw);
    shown = { game, seats, pages };
    draw();
  }

  /** @param {string} wanted @param {number} size */
  function choose(wanted, size) {
    show(wanted, size);
    history.replaceState(null, "", `#/players/${shown.game.id}/${shown.seats}`);
  }

  function draw() {
    const { game, seats, pages } = shown;
    /** @type {[number, string][]} */
    const sizes = ratedSizes(game).map((size) => [size, `${size} players`]);
    render(
      panel,
      h("h2", "Leaderboard"),
      field(
        "Game",
        select(choices, game.id, (to) => choose(to, seats)),
      ),
      sizes.length > 1 && segments("Seats", sizes, seats, (to) => choose(game.id, to)),
      pages.items.length > 0 && table(pages.items),
      pages.ending("No rating has settled yet."),
      h("p.note", NOTE),
    );
  }

  show(id, wantedSeats);
  return panel;
}

/** The server's bots take no place. @param {Ranked[]} lines */
function table(lines) {
  let place = 0;
  const row = (/** @type {Ranked} */ { player, name, bot, rating, matches }) =>
    h(
      "tr",
      { class: { anchor: !player, own: player === account()?.player } },
      h("td", player ? ++place : icon("bot")),
      h(
        "th",
        { scope: "row" },
        player ? signature({ name, player, automated: bot }) : `${labelled(name)} bot`,
      ),
      h("td", player ? number(matches) : "fixed"),
      h("td", points(rating)),
    );
  const headings = ["#", "Player", "Matches", "Rating"].map((each) => h("th", each));
  return h("table.leaders", h("thead", h("tr", headings)), h("tbody", lines.map(row)));
}
