// Moves with their values, best first: a hint, or the answer on the advice page.

import { post } from "../api/rest.js";
import { h } from "../ui/dom.js";
import { unitNamed } from "./units.js";

/**
 * @param {GameInfo & Game} game
 * @param {Advice} advice
 * @param {{ view: Loose, options: Options, seat?: number | null }} position
 * @returns {Promise<Counsel>}
 */
export async function withSecondOpinion(game, advice, position) {
  if (!game.secondOpinion) return advice;
  const question = { ...position, bot: game.secondOpinion.bot };
  const { moves, unit } = await post(`games/${game.id}/advice`, question);
  const listed = advice.moves.map(({ move }) => JSON.stringify(move));
  if (listed.includes(JSON.stringify(moves[0].move))) return advice;
  return { ...advice, second: { moves: moves.slice(0, 1), unit } };
}

/** @typedef {{ view: Loose, options: Options }} Place the position that moves are made in */

/**
 * A move, and those that finish the thought.
 * @param {Game} game
 * @param {Move[]} moves
 * @param {Place} place
 */
export function thought(game, [move, ...later], { view, options }) {
  const after = later.length ? (game.viewAfter?.(move, view, options) ?? view) : view;
  return h(
    "span.move",
    game.showMove(move, view),
    later.map((next) => h("span.then", h("small", " then "), game.showMove(next, after))),
  );
}

/**
 * @param {Game} game
 * @param {Counsel} counsel
 * @param {Place} place
 * @param {(...moves: Move[]) => void} [play]
 */
export function ranking(game, counsel, place, play) {
  /** @param {Advice} advice @param {string | undefined} title */
  function list(advice, title) {
    const unit = unitNamed(advice.unit);
    const rows = advice.moves.map(({ move, value, then = [], why, steps }, index) =>
      h(
        "li",
        { class: { best: index === 0 && advice === counsel } },
        h(
          play ? "button.rated" : "div.rated",
          { onclick: play && (() => play(move, ...(game.viewAfter ? then : []))) },
          thought(game, [move, ...then], place),
          h("span.value", unit.show(value)),
          why && h("span.why", why),
        ),
        steps && game.showSteps?.(steps, place.view),
      ),
    );
    return h("div.ranking", h("p.legend", h("span", title), h("span", unit.name)), h("ol", rows));
  }

  const notes = [unitNamed(counsel.unit).meaning, game.adviceNote].filter(Boolean);
  return [
    list(counsel, play ? "Pick to play" : "Best first"),
    notes.length > 0 && h("p.note", notes.join(" ")),
    counsel.second && list(counsel.second, game.secondOpinion?.title),
  ];
}
