// Advice for people at a real table: they enter the position, and a bot ranks the moves.

import { post } from "../api/rest.js";
import { offeredGames } from "../boards.js";
import { optionsForm } from "../home/options.js";
import { h, render } from "../ui/dom.js";
import { attempt, setTitle } from "../ui/notices.js";
import { inBrowser } from "../ui/storage.js";
import { sentence } from "../ui/words.js";
import { ranking, withSecondOpinion } from "./ranking.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} name */
export async function openAdvice(root, signal, name) {
  const games = await offeredGames();
  if (signal.aborted) return;
  const game = games.find(({ id }) => id === name) ?? games[0];
  const shelf = `position:${game.id}`;
  const kept = inBrowser.read(shelf);
  /** @type {Options} */
  let options = kept?.options ?? {};
  /** @type {Child} */
  let answer = null;
  let [edits, clears] = [0, 0];

  const changed = () => {
    answer = null;
    edits++;
    inBrowser.write(shelf, { options, entered: form.entered?.() });
    draw();
  };
  let form = restored(game, changed, kept?.entered);

  /** The house rules stay, since the next position is likely to be at the same table. */
  function clear() {
    form = game.positionForm(changed);
    // A new key gives new fields, without what was typed and never taken as valid.
    clears++;
    changed();
    /** @type {HTMLElement | null} */ (root.querySelector(".submit button"))?.focus();
  }

  async function ask() {
    const asked = edits;
    let reply;
    try {
      const position = { view: form.view(), options };
      const advice = await post(`games/${game.id}/advice`, position);
      reply = ranking(game, await withSecondOpinion(game, advice, position), position);
    } catch (error) {
      // The server names the field of its API, which means nothing at a kitchen table.
      const message = /** @type {Error} */ (error).message.replace(/^view[\w.[\]]*: /, "");
      reply = h("p.failure", sentence(game.reword?.(message) ?? message));
    }
    if (asked !== edits) return;
    answer = reply;
    draw();
    root.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Options} chosen */
  function setOptions(chosen) {
    options = chosen;
    changed();
  }

  const tab = (/** @type {GameInfo} */ each) =>
    h(
      "a",
      { href: `#/advice/${each.id}`, "aria-current": each === game ? "page" : null },
      each.name,
    );

  function draw() {
    render(
      root,
      h(
        "div.advice",
        h("h1", "Advice for a real table"),
        h("p.lead", `Enter what lies in front of you, and the ${game.adviser} ranks your moves.`),
        h("nav.tabs", { "aria-label": "Game" }, games.map(tab)),
        h(
          "div.columns",
          h(
            "form.panel.position",
            { key: clears, onsubmit: attempt(ask) },
            form.draw(),
            h("details", h("summary", "House rules"), optionsForm(game, options, setOptions)),
            h(
              "div.submit",
              h("button", { type: "button", onclick: clear }, "Clear"),
              h("button.primary", "Rank my moves"),
            ),
          ),
          h(
            "section.panel.answer",
            { "aria-live": "polite" },
            h("h2", `The ${game.adviser}'s advice`),
            answer ?? h("p.empty", "Your moves will be listed here, the best one first."),
          ),
        ),
      ),
    );
  }

  setTitle("Advice", game.name);
  draw();
}

/**
 * What another version of a form kept may not suit this one, which then starts empty.
 * @param {Game} game
 * @param {() => void} changed
 * @param {Loose} entered
 */
function restored(game, changed, entered) {
  try {
    const form = game.positionForm(changed, entered);
    form.draw();
    return form;
  } catch {
    return game.positionForm(changed);
  }
}
