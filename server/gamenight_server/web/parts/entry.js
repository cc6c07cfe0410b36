// Entering pieces on the advice page, by tapping them.

import { moveByArrows } from "../ui/arrows.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @typedef {object} Kit
 * @property {string} name the board's CSS gives `.kit-NAME` its `--columns`, and may set `--gap`
 * @property {Loose[][]} rows every piece that can be chosen
 * @property {(piece: Loose) => Child} draw
 */

/**
 * Returns the function that draws a heap of pieces. One heap at a time shows its palette.
 * @param {() => void} changed
 * @param {string} first the label of the heap that starts open
 */
export function heaps(changed, first) {
  let open = first;
  const edit = (/** @type {() => unknown} */ act) => () => {
    act();
    changed();
  };

  /** @param {string} label @param {Loose[]} pieces changed in place @param {Kit} kit */
  function heap(label, pieces, kit, most = Infinity) {
    const isOpen = open === label;
    const held = (/** @type {Loose} */ piece, /** @type {number} */ index) =>
      h(
        "button.piece",
        { type: "button", onclick: edit(() => pieces.splice(index, 1)) },
        h("span.unseen", "Remove"),
        kit.draw(piece),
      );
    const choice = (/** @type {Loose} */ piece) =>
      h(
        "button.piece",
        {
          type: "button",
          tabindex: piece === kit.rows[0][0] ? 0 : -1,
          "aria-disabled": pieces.length >= most,
          onclick: edit(() => pieces.length < most && pieces.push(piece)),
        },
        kit.draw(piece),
      );
    const toggle = {
      type: "button",
      "aria-label": `Add to ${label.toLowerCase()}`,
      "aria-expanded": isOpen,
      onclick: edit(() => (open = isOpen ? "" : label)),
    };
    return h(
      `fieldset.heap.kit-${kit.name}`,
      { key: label },
      h("legend", label),
      h(
        "div.held",
        pieces.length ? pieces.map(held) : h("span.empty", isOpen ? "Pick from below" : "None"),
        h("button.add", toggle, icon(isOpen ? "minus" : "plus")),
      ),
      isOpen &&
        h(
          "div.palette",
          { onkeydown: moveByArrows },
          kit.rows.map((row) => h("div", row.map(choice))),
        ),
    );
  }

  /** A handler that changes the position. @template T @param {(value: T) => unknown} act */
  const setting = (act) => (/** @type {T} */ value) => edit(() => act(value))();
  /** @param {string} label */
  const show = (label) => {
    open = label;
  };
  return { heap, setting, show };
}

/** How a form calls each seat. You are seat 0. @param {number} seat */
export function whose(seat) {
  return seat ? `Player ${seat + 1}'s` : "Your";
}
