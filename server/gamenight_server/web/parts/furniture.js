// What every board has: names, a line that says what to do, and buttons that make moves.

import { mark } from "../players/marks.js";
import { namer, sitter } from "../table/sitters.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {Scene} scene @param {number} seat */
export function nameplate(scene, seat) {
  const holder = sitter(scene, seat);
  const { kind, bot, automated } = holder;
  const onTurn = scene.turn === seat;
  // A name may be cut short, but not the number that tells two alike apart.
  const [name, number] = namer(scene)(seat).split(/(?= \(\d+\)$)/);
  // A mark takes the name's room. Among guests alone, and where an organiser has named them, the
  // list of seats will do.
  const isMixed = !scene.setup.fixture && scene.seats.some(({ player }) => player);
  return h(
    "span.nameplate",
    { title: bot && `${bot} bot` },
    icon(onTurn ? "turn" : kind === "player" && !automated ? "person" : "bot"),
    h("bdi", name),
    number && h("span.namesake", number),
    (name !== "You" || number) && isMixed && mark(holder),
    kind === "away" && h("small", "away"),
    onTurn && h("span.unseen", "to move"),
  );
}

/** @param {Scene} scene @param {Child} text a refusal takes its place */
export function guidance({ refusal }, text) {
  return h("p.guidance", { class: { refused: refusal } }, h("span", refusal?.message ?? text));
}

/**
 * A button that is there on every turn, so that nothing jumps, and works when it has `onclick`.
 * @param {string} key
 * @param {Child} label
 * @param {(() => void) | false | null | undefined} onclick
 * @param {{main?: boolean, advised?: boolean}} [look] the keyboard's focus goes to the main one
 */
export function action(key, label, onclick, { main = false, advised = false } = {}) {
  return h(
    "button.action",
    {
      key,
      class: { main, advised },
      "data-action": key,
      "data-next": main,
      disabled: !onclick,
      onclick: onclick || null,
    },
    label,
  );
}

/**
 * The props of the part of a board that scrolls when a phone has no room for it all. Whatever in
 * it gains `data-in-sight` is scrolled to.
 * @param {string} label
 * @param {Props} [classes]
 */
export function scroller(label, classes) {
  return { class: { scroller: true, ...classes }, tabindex: 0, "aria-label": label };
}

/** The listed move of a type that has only one. @param {Scene} scene @param {string} type */
export function offered({ moves }, type) {
  return moves.find((move) => move.type === type);
}

/** A name as the object of a sentence. @param {string} name */
export function whom(name) {
  return name === "You" ? "you" : name;
}
