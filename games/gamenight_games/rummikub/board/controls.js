// The line above the rack that says what to do, and the buttons around it.

import { action, confirmFirst, eventNamer, h, icon, offered } from "../../parts.js";
import { isOwn, openingWorth, worth } from "./layout.js";
import { tell } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @param {Scene} scene @param {Draft} draft */
export function advice(scene, draft) {
  const { layout, picked } = draft;
  const news = scene.events.findLast(({ type }) => /^(played|drew|passed|hand_ended)$/.test(type));
  const told = news && tell(news, eventNamer(scene, news));
  if (!scene.live || scene.turn !== scene.seat || scene.seat === null) return told;
  if (picked.length) return "Pick more tiles, or tap a meld to add them.";
  const [opened, least] = [scene.view.opened[scene.seat], scene.options.opening_minimum];
  const opening = !opened && h("strong", `Opening: ${openingWorth(layout)} of ${least}. `);
  if (!layout.table.every(worth)) return [opening, "Melds marked ! aren't valid yet."];
  if (!draft.changed) {
    const what = opened
      ? "Drag or tap tiles to lay them, or draw."
      : "Lay melds from your rack, or draw.";
    return [opened && news?.seat !== scene.seat && told && `${told} `, opening, what];
  }
  if (!layout.table.flat().some(isOwn)) return [opening, "Add at least one tile from your rack."];
  return [
    opening,
    !opened && openingWorth(layout) < least ? "Lay more." : "Lay more, or press Play.",
  ];
}

/** @param {string} sign @param {string} label @param {(() => void) | false} onclick */
function small(sign, label, onclick) {
  const props = { key: sign, "aria-label": label, title: label, disabled: !onclick };
  return h("button.action.small", { ...props, onclick: onclick || null }, icon(sign));
}

/**
 * These come and go, so they stand above the rack, far from the buttons that end a turn.
 * @param {Draft} draft
 */
export function forPicked(draft) {
  const { picked, layout } = draft;
  if (!picked.length) return null;
  const meld = layout.table.find((pieces) => picked.some((piece) => pieces.includes(piece)));
  const to = (/** @type {"rack" | "new"} */ row) =>
    draft.allows(picked, row) && (() => draft.move(picked, { row, at: layout.rack.length }));
  return h(
    "div.actions.for-picked",
    small("close", "Put down", () => draft.pick([])),
    meld && action("meld", "Pick all", () => draft.pick([...new Set([...meld, ...picked])])),
    meld && action("rack", "To rack", to("rack")),
    action("new", meld ? "Split off" : "Lay as a new meld", to("new"), { main: true }),
  );
}

/** @param {BoardHost} host @param {Scene} scene @param {Draft} draft */
export function controls(host, scene, draft) {
  const changed = draft.open && draft.changed;
  const giveUp = offered(scene, "draw") ?? offered(scene, "pass");
  const laid = draft.layout.table.flat().some(isOwn);
  const sort = `Sort by ${draft.nextSort}`;
  const verb = scene.view.stock ? "Draw" : "Pass";
  const askFirst = (/** @type {Move} */ move) =>
    confirmFirst(
      `${verb} instead?`,
      "The tiles that you have moved go back, and your turn ends.",
      verb,
      // The clock may have ended that turn meanwhile.
      () => draft.changed && host.play(move),
    );
  const end = giveUp && (() => (changed ? askFirst(giveUp) : host.play(giveUp)));
  return h(
    "div.actions.for-turn",
    small("undo", "Undo", changed && (() => draft.undo(1))),
    small("reset", "Reset", changed && (() => draft.undo(Infinity))),
    h(
      "button.action",
      { key: "sort", "aria-label": sort, title: sort, onclick: () => draft.sort() },
      "Sort",
    ),
    action("draw", verb, end, {
      advised: Boolean(giveUp) && scene.advised?.type === giveUp?.type,
    }),
    action("play", "Play", changed && laid && (() => draft.send()), { main: true }),
  );
}
