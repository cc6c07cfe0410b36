// Dragging tiles, with a mouse or a finger.

import { all } from "../../parts.js";

/** @import { Draft } from "./draft.js" */
/** @import { Place } from "./layout.js" */

const SLACK = 8; // pixels that a tap may wander
const REACH = 7; // pixels around a meld that still count as on it

/** Whether the finger that is down may scroll the table, where it would else drag a tile. */
let mayScroll = false;

/** @param {TouchEvent} event */
export function holdStill(event) {
  if (!mayScroll && event.cancelable) event.preventDefault();
}

/**
 * On a table that is too long for the screen, a swipe up or down scrolls. A tile is then dragged by
 * starting sideways, or by picking it first. A picked tile takes the others along.
 * @param {PointerEvent} press
 * @param {Draft} draft
 * @param {string} piece
 */
export function startDrag(press, draft, piece) {
  if (press.button !== 0 || !press.isPrimary) return;
  const board = /** @type {HTMLElement} */ (
    /** @type {Element} */ (press.target).closest(".board")
  );
  const table = /** @type {Element} */ (press.target).closest(".melds");
  mayScroll = Boolean(table && isPartlyHidden(table, board)) && !draft.picked.includes(piece);
  const pieces = draft.picked.includes(piece) ? draft.picked : [piece];
  const tiles = pieces.flatMap((each) => all(board, `[data-piece="${each}"]`));
  const origins = tiles.map((tile) => tile.getBoundingClientRect());
  const [grip, scrolled] = [origins[pieces.indexOf(piece)], scrollY];
  const done = new AbortController();
  const { signal } = done;
  let dragging = false;

  /** @param {HTMLElement} [row] */
  function mark(row) {
    for (const each of all(board, "[data-row]")) each.toggleAttribute("data-over", each === row);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    const swipes = mayScroll && event.pointerType !== "mouse" && Math.abs(y) > Math.abs(x);
    dragging ||= Math.hypot(x, y) > SLACK && !swipes;
    if (dragging) mayScroll = false;
    if (!dragging) return;
    tiles.forEach((tile, index) => {
      const beside = grip.x + (index - pieces.indexOf(piece)) * grip.width - origins[index].x;
      const level = grip.y - origins[index].y + scrollY - scrolled;
      tile.style.transform = `translate(${x + beside}px, ${y + level}px)`;
      tile.toggleAttribute("data-dragged", true);
    });
    const row = rowAt(board, event);
    mark(row && draft.allows(pieces, placeIn(row, event).row) ? row : undefined);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    done.abort();
    if (!dragging) return;
    const row = event.type === "pointerup" ? rowAt(board, event) : undefined;
    mark();
    if (row) draft.move(pieces, placeIn(row, event));
    for (const tile of tiles) {
      tile.style.removeProperty("transform");
      tile.removeAttribute("data-dragged");
    }
  }

  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}

/** @param {Element} table @param {HTMLElement} board */
function isPartlyHidden(table, board) {
  return table.scrollHeight > table.clientHeight + 1 || board.offsetHeight > innerHeight;
}

/**
 * The rack, which may cover melds; or a meld; or else the bare table.
 * @param {HTMLElement} board
 * @param {PointerEvent} event
 */
function rowAt(board, { clientX: x, clientY: y }) {
  const under = (/** @type {string} */ selector) =>
    all(board, selector).find((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
    });
  if (under(".tray")) return all(board, ".rack")[0];
  return under(".melds") && (under(".meld") ?? all(board, ".new-meld")[0]);
}

/** @param {HTMLElement} element @param {PointerEvent} event @returns {Place} */
function placeIn(element, { clientX: x, clientY: y }) {
  const { row } = element.dataset;
  const at = all(element, "[data-piece]").findLastIndex((tile) => {
    const { left, width, top, bottom } = tile.getBoundingClientRect();
    const passed = y > bottom + REACH || (y > top - REACH && x > left + width / 2);
    return passed && !tile.hasAttribute("data-dragged");
  });
  return { row: row === "rack" || row === "new" ? row : Number(row), at: at + 1 };
}
