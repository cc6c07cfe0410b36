// What each of a tournament's screens does: follow it, and say so when it can't.

import { catalogue } from "../api/rest.js";
import { reconnecting } from "../table/status.js";
import { h, render } from "../ui/dom.js";
import { explanation } from "../ui/notices.js";
import { Following } from "./following.js";

/** @typedef {(tournament: Tournament, game?: GameInfo) => Child} Draw */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {(following: Following, redraw: () => void) => Draw} prepare
 */
export async function showFollowing(root, signal, id, prepare) {
  const games = await catalogue();
  const following = new Following(id, redraw, signal);
  const draw = prepare(following, redraw);

  function redraw() {
    const { tournament, trouble } = following;
    if (signal.aborted) return;
    if (trouble && !trouble.passing) return render(root, noTournament(trouble));
    const game = games.find((each) => each.id === tournament?.game);
    render(root, h("div.cup", reconnecting(!trouble), tournament && draw(tournament, game)));
  }
}

/** @param {Error} why */
export function noTournament(why) {
  return explanation("This tournament isn't here", why);
}
