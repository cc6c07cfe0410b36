// Your own hand: its tiles, what it waits on, and the buttons for calls.

import {
  action,
  capitalised,
  guidance,
  h,
  moveByArrows,
  namer,
  offered,
  without,
} from "../../parts.js";
import { kindOf, mahjongTile, nameOf, together } from "./tiles.js";
import { showMove } from "./words.js";

/**
 * A tile is raised before it is discarded: by a pointer over it, by focus, or by a first tap.
 * @typedef {{tile: string, place: number}} Raised
 * @typedef {{raised: Raised | null, raise: (to: Raised | null) => void}} Pointing
 */

/** @param {BoardHost} host @param {Scene} scene @param {Pointing} pointing */
export function ownHand(host, scene, pointing) {
  const { hand, drawn } = scene.view;
  const tiles = drawn ? [...without(hand, [drawn]), drawn] : hand;
  /** @type {string[]} */
  const resting = drawn ? tiles.slice(0, -1) : tiles;
  const piece = (/** @type {string} */ tile, /** @type {number} */ place) => {
    const isDrawn = place >= resting.length;
    const copy = isDrawn ? "drawn" : place - resting.indexOf(tile);
    return tileInHand(host, scene, pointing, { tile, place }, `${tile} ${copy}`);
  };
  return h(
    "div.tray",
    guidance(scene, advice(scene, pointing.raised)),
    h(
      "div.hand",
      { role: "group", "aria-label": "Your hand", onkeydown: moveByArrows },
      tiles.map(piece),
    ),
    scene.live && h("div.actions", calls(host, scene)),
  );
}

/**
 * @param {BoardHost} host
 * @param {Scene} scene
 * @param {Pointing} pointing
 * @param {Raised} here
 * @param {string} key
 */
function tileInHand(host, { view, moves, advised }, { raised, raise }, here, key) {
  const drawn = key.endsWith("drawn");
  const discards = (/** @type {Move | null} */ move) =>
    move?.type === "dahai" && move.pai === here.tile && Boolean(move.tsumogiri) === drawn;
  const move = moves.find(discards);
  const canWin = moves.some(({ type }) => type === "hora");
  const isRaised = raised?.place === here.place;
  const lift = () => isRaised || raise(here);
  const byMouse = (/** @type {PointerEvent} */ event) =>
    move && event.pointerType === "mouse" && lift();
  return h(
    "button.piece",
    {
      key,
      class: {
        drawn,
        raised: isRaised,
        dora: view.doras.includes(kindOf(here.tile)),
        advised: discards(advised),
        spent: !move && moves.some(({ type }) => type === "dahai"),
        ready: view.ready_discards.some((/** @type {Loose} */ { pai }) => pai === here.tile),
      },
      "data-piece": `hand ${key}`,
      // Enter must not throw a win away.
      "data-next": !canWin && (drawn || !view.drawn || view.riichi.includes("declared")),
      disabled: !move,
      onclick: move && (() => (isRaised ? host.play(move) : lift())),
      onpointermove: byMouse,
      onpointerdown: byMouse,
      onpointerleave: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && raise(null),
      onfocus: (/** @type {Loose} */ event) => event.target.matches(":focus-visible") && lift(),
    },
    mahjongTile(here.tile),
  );
}

/** @param {Scene} scene @param {Raised | null} raised */
function advice(scene, raised) {
  const { view, moves, seat } = scene;
  if (view.offer && moves.length) {
    const verb = view.offer.kan ? "made a kan with" : "discarded";
    return [
      `${namer(scene)(view.offer.actor)} ${verb}`,
      together([view.offer.pai]),
      "Do you want it?",
    ];
  }
  if (offered(scene, "hora")) {
    return ["Your hand is complete!", raised && h("strong.bad", " A discard gives up the win.")];
  }
  if (raised) {
    const after = view.ready_discards.find((/** @type {Loose} */ { pai }) => pai === raised.tile);
    const again = h("span.by-touch", " · Tap again to discard");
    return [after ? waiting("Then you wait on", after) : capitalised(nameOf(raised.tile)), again];
  }
  if (moves.length && view.riichi[seat ?? 0] === "declared")
    return "Riichi! Now discard a bright tile.";
  if (moves.length && view.riichi[seat ?? 0])
    return waiting("Discard your draw. You wait on", view);
  if (view.waits.length) return waiting("Waiting on", view);
  if (moves.length && view.ready_discards.length)
    return "Discard an underlined tile, and you are one from a win.";
  return moves.length > 0 && "Pick a tile to discard. Aim for four sets and a pair.";
}

/** @param {string} lead @param {{waits: string[], no_yaku: string[], furiten: boolean}} hand */
function waiting(lead, { waits, no_yaku: lacking, furiten }) {
  const which = lacking.length < waits.length ? ` on ${lacking.map(nameOf).join(", ")}` : "";
  return [
    lead,
    together(waits),
    furiten && h("strong.bad", "Furiten: no ron"),
    !furiten && lacking.length > 0 && h("strong.bad", `No yaku${which}`),
  ];
}

/** @param {BoardHost} host @param {Scene} scene */
function calls(host, scene) {
  const { moves, view, advised } = scene;
  return moves
    .filter(({ type }) => type !== "dahai")
    .map((move) =>
      action(
        [move.type, ...(move.consumed ?? [])].join(" "),
        showMove(move, view),
        () => host.play(move),
        {
          main: offered(scene, "hora")
            ? move.type === "hora"
            : ["reach", "none"].includes(move.type),
          advised: JSON.stringify(move) === JSON.stringify(advised),
        },
      ),
    );
}
