// Joins each of the server's games with its board, which the server marks among the page's links.

import { catalogue } from "./api/rest.js";
import { plainGame } from "./plain/game.js";
import { h } from "./ui/dom.js";

const LOADING_MS = 10_000;
/** Those of a game's functions that draw. */
const DRAWING = ["picture", "howToPlay", "showMove", "showSteps"];

/** @type {Map<string, Promise<GameInfo & Game>>} */
const joined = new Map();

/** @returns {Promise<(GameInfo & Game)[]>} */
export async function offeredGames() {
  const offers = (await catalogue()).map((info) => {
    const game = joined.get(info.id) ?? join(info);
    joined.set(info.id, game);
    return game;
  });
  return Promise.all(offers);
}

/** The plain board stands in for whatever a game's own lacks. @param {GameInfo} listed */
async function join(listed) {
  // Screens use the adviser's name as a noun, which not every bot's name is.
  const isNoun = ["expert", "coach"].includes(listed.adviser);
  const info = { ...listed, adviser: isNoun ? listed.adviser : `${listed.adviser} bot` };
  const link = [...document.querySelectorAll("link")].find((to) => to.dataset.board === info.id);
  const mark = [...document.querySelectorAll("meta")].find((of) => of.dataset.game === info.id);
  const events = mark?.dataset.events?.split(" ") ?? [];
  const plain = plainGame(info, events);
  if (!link) return { ...plain, ...info };
  const standIn = plainGame(info, events, "This game's own board failed, so it is shown plainly.");
  const isPlugIn = mark?.dataset.plugIn !== undefined;
  try {
    const loading = import(link.href);
    const { default: own } = await (isPlugIn ? inTime(loading) : loading);
    if (!own) throw new Error("game.js has no default export");
    return { ...plain, ...(isPlugIn ? fenced(info.id, own, standIn) : own), ...info };
  } catch (error) {
    complain(info.id, error);
    return { ...standIn, ...info };
  }
}

/** @param {Promise<Loose>} loading */
function inTime(loading) {
  const late = new Error(`it did not load in ${LOADING_MS / 1000} s`);
  return Promise.race([loading, new Promise((_, fail) => setTimeout(fail, LOADING_MS, late))]);
}

/**
 * A plug-in's game, whose errors break no screen. What it draws goes inside the element to which
 * the server has scoped its styles.
 * @param {string} id
 * @param {Loose} own
 * @param {Loose} plain
 * @returns {Partial<Game>}
 */
function fenced(id, own, plain) {
  const inside = (/** @type {Child} */ drawn) => h("span.fence", { "data-fence": id }, [drawn]);
  /** @param {Loose} attempt @param {Loose} [otherwise] */
  const guarded =
    (attempt, otherwise) =>
    (/** @type {Loose[]} */ ...given) => {
      try {
        return attempt(...given);
      } catch (error) {
        complain(id, error);
        return otherwise?.(...given);
      }
    };
  /** @type {Record<string, (...given: Loose[]) => Loose>} */
  const drawers = {
    board(host) {
      const draw = own.board(host);
      return guarded((/** @type {Scene} */ scene) => inside(draw(scene)), plain.board(host));
    },
    positionForm(...given) {
      const form = own.positionForm(...given);
      const draw = guarded(() => inside(form.draw()));
      return { draw, view: () => form.view(), entered: () => form.entered?.() };
    },
  };
  for (const name of DRAWING) drawers[name] = (...given) => inside(own[name](...given));
  const members = Object.entries(own).map(([name, member]) => [
    name,
    typeof member === "function" ? guarded(drawers[name] ?? member.bind(own), plain[name]) : member,
  ]);
  return Object.fromEntries(members);
}

/** @param {string} id @param {unknown} error */
function complain(id, error) {
  console.error(`The board of ${id} failed:`, error);
}
