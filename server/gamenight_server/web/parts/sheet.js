// The score sheet, which takes a board's place at the end of a hand.

import { h } from "../ui/dom.js";
import { action } from "./furniture.js";

/**
 * One of several things that a board keeps through a reload.
 * @param {BoardHost} host
 * @param {string} name
 * @returns {BoardHost["memory"]}
 */
export function memoryOf({ memory }, name) {
  return {
    read: () => memory.read()?.[name],
    write: (value) => memory.write({ ...memory.read(), [name]: value }),
  };
}

/**
 * @typedef {object} Ending
 * @property {number} version in which the hand ended
 * @property {boolean} last whether it ended the match
 * @property {boolean} fresh whether the next hand has only just begun
 * @property {() => {title: Child, body: Child}} draw
 */

/**
 * Returns the function that draws the sheet, or gives null when the table is to be shown.
 * @param {BoardHost} host
 */
export function scoreSheet(host) {
  const memory = memoryOf(host, "seen");
  /** A replay has no memory. */
  let seen = memory.read();

  return (/** @type {Scene} */ scene, /** @type {Ending} */ ending) => {
    if (seen === ending.version || !isDue(scene, ending)) return null;
    const dismiss = () => {
      seen = ending.version;
      memory.write(seen);
      host.ready();
      host.redraw();
    };
    const { title, body } = ending.draw();
    const label = ending.last ? "See the table" : "Next hand";
    // At the top, the button is far from those that end a hand, and from those that begin one.
    return h(
      "div.board.sheet",
      { tabindex: 0, role: "group", "aria-label": "Score sheet" },
      h(
        "div.heading",
        h("h2", title),
        (ending.last || !scene.replay) && action("onward", label, dismiss, { main: true }),
      ),
      body,
    );
  };
}

/** @param {Scene} scene @param {Ending} ending */
function isDue({ replay, on_break: rest, seat, live, setup }, { last, fresh }) {
  if (last) return true;
  if (replay) return replay === "ending";
  if (rest) return !(live && rest.ready.includes(seat ?? -1));
  // Once a break is over the clocks run, and nothing may hide the table from a player.
  return fresh && !(live && setup.break_seconds);
}
