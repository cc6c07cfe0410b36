// Any game, with no board of its own: its view as it comes, and a button for each listed move.

import { action, field, guidance, h, nameplate, namer } from "../parts.js";
import { inWords, laidOut, named } from "./values.js";

/**
 * @param {GameInfo} info
 * @param {string[]} events the types that are the game's own, and not the table's
 * @param {string} [notice] why the game's own board isn't shown
 * @returns {Game}
 */
export function plainGame(info, events, notice) {
  return {
    picture: () => h("span.initial", [...info.name][0]),
    howToPlay: () => h("p", info.summary),
    board: (host) => (scene) => board(scene, host, notice),
    tell(event, name) {
      if (!events.includes(event.type)) return null;
      const { version: _, time: __, seat, ...rest } = event;
      if (typeof seat !== "number") return `${named({ ...rest, seat })}.`;
      return `${name(seat)}: ${named(rest)}.`;
    },
    showMove: (move) => named(move),
    lingersOn: [],
    scoreName: "Score",
    positionForm,
  };
}

/** @param {Scene} scene @param {BoardHost} host @param {string} [notice] */
function board(scene, host, notice) {
  const { moves, turn } = scene;
  const player = (/** @type {SeatInfo} */ _, /** @type {number} */ seat) =>
    h(
      "div.player",
      { class: { active: seat === turn } },
      nameplate(scene, seat),
      h("small", `Seat ${seat}`),
    );
  const button = (/** @type {Move} */ move, /** @type {number} */ index) =>
    action(JSON.stringify(move), named(move), () => host.play(move), {
      main: index === 0,
      advised: scene.advised !== null && inWords(move) === inWords(scene.advised),
    });
  const waiting = turn === null ? "" : `${namer(scene)(turn)} to move.`;
  return h(
    "div.board.plain-board",
    notice && h("small", notice),
    h("div.players", scene.seats.map(player)),
    laidOut(scene.view),
    scene.live &&
      h(
        "div.tray",
        guidance(scene, moves.length ? "Choose a move." : waiting),
        h("div.actions", moves.map(button)),
      ),
  );
}

/** @param {() => void} changed @param {string} [entered] @returns {PositionForm} */
function positionForm(changed, entered = "") {
  let text = entered;
  /** @param {Event} event */
  function oninput({ target }) {
    text = /** @type {HTMLTextAreaElement} */ (target).value;
    changed();
  }
  return {
    draw: () =>
      field(
        "The view, as JSON",
        h("textarea.plain-position", { rows: 8, spellcheck: "false", value: text, oninput }),
        "You are seat 0. The API reference describes the fields.",
      ),
    entered: () => text,
    view() {
      try {
        return JSON.parse(text);
      } catch (error) {
        throw new Error(`that is not JSON: ${/** @type {Error} */ (error).message}`);
      }
    },
  };
}
