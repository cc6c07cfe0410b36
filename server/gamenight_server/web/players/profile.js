// A player's screen: their ratings, and their past matches.

import { ApiError, get } from "../api/rest.js";
import { offeredGames } from "../boards.js";
import { nameOfGame } from "../home/games.js";
import { h, render } from "../ui/dom.js";
import { explanation, inWords, setTitle } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { account } from "./account.js";
import { challengeButton } from "./challenge.js";
import { courseGraph } from "./course.js";
import { historyPanel } from "./history.js";
import { points } from "./rated.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {...string} parts name and id */
export async function openProfile(root, signal, ...[encoded, id]) {
  const wanted = decodeURIComponent(encoded);
  const [profile, games] = await Promise.all([lookUp(wanted), offeredGames()]);
  if (signal.aborted) return;
  if (!profile || (id && id !== profile.player)) {
    const why = id ? "They have left, or have another name now." : `Nobody is called “${wanted}”.`;
    const others = h("a.button", { href: "#/players" }, "Find a player");
    return render(root, explanation("This player isn't here", why, others));
  }
  const { name, bot, online } = profile;
  const isOwn = profile.player === account()?.player;
  setTitle(name);
  render(
    root,
    h(
      "div.page",
      h(
        "div.identity",
        h(
          "div",
          h("h1", h("bdi", name)),
          h("p.lead", bot ? "A bot" : "A player", " · ", online || isOwn ? "online" : "offline"),
        ),
        isOwn
          ? h("a.button", { href: "#/account" }, "Account")
          : challengeButton(name, games, ".primary"),
      ),
      h("div.columns", ratingsPanel(profile, games), historyPanel(profile, games, isOwn)),
    ),
  );
}

/** @param {string} name @returns {Promise<Profile | null>} */
async function lookUp(name) {
  // No player has such a name, and in an address it would mean something else.
  if (/^\.+$|\//.test(name)) return null;
  try {
    return await get(`players/${encodeURIComponent(name)}`);
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_found") return null;
    throw error;
  }
}

/** @param {Profile} profile @param {GameInfo[]} games */
function ratingsPanel({ name, ratings }, games) {
  const panel = Object.assign(document.createElement("section"), { className: "panel stack" });
  const ranked = ratings.toSorted((one, other) => other.matches - one.matches);
  /** @type {PlayerRating | undefined} */
  let chosen;

  /** @param {PlayerRating} rating */
  async function choose(rating) {
    chosen = rating;
    draw();
    const path = `players/${encodeURIComponent(name)}/ratings/${rating.game}?seats=${rating.seats}`;
    const picture = await get(path).then(
      (course) => courseGraph(course.points),
      (error) => h("p.failure", inWords(error)),
    );
    if (chosen === rating) draw(picture);
  }

  /** @param {PlayerRating} each */
  function row(each) {
    const { game, seats, matches, settled, rating, deviation } = each;
    const details = [`${seats} players`, counted(matches, "match", "matches")];
    return h(
      "button.standing",
      { "aria-pressed": each === chosen, onclick: () => choose(each) },
      h(
        "span.about",
        nameOfGame(games, game),
        h("small", [...details, ...(settled ? [] : ["provisional"])].join(" · ")),
      ),
      h("span", h("strong", points(rating)), h("small", ` ± ${points(deviation)}`)),
    );
  }

  /** @param {Child} [picture] */
  function draw(picture) {
    const address = chosen ? `#/players/${chosen.game}/${chosen.seats}` : "#/players";
    render(
      panel,
      h("h2", "Ratings"),
      chosen ? [ranked.map(row), h("div.course", picture)] : h("p.empty", "No rated match yet."),
      h("a.button", { href: address }, "Leaderboard"),
    );
  }

  if (ranked.length > 0) choose(ranked[0]);
  else draw();
  return panel;
}
