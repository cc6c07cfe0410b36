// Rummikub's board: the melds and your rack. Tiles move by dragging, by taps or by keys.

import {
  counted,
  guidance,
  h,
  icon,
  moveByArrows,
  nameplate,
  scoreSheet,
  scroller,
  signed,
} from "../../parts.js";
import { advice, controls, forPicked } from "./controls.js";
import { Draft } from "./draft.js";
import { holdStill, startDrag } from "./dragging.js";
import { endingIn } from "./ending.js";
import { isOwn, tileOf, worth } from "./layout.js";
import { marksOf, marksOfStep } from "./marks.js";
import { numberTile } from "./pieces.js";
import { Walkthrough } from "./walkthrough.js";

const CROWDED_TABLE = 45;
const CROWDED_RACK = 16;

/** @typedef {{scene: Scene, draft: Draft, marks: ReturnType<typeof marksOf>, still: boolean}} Drawing */

/** @param {BoardHost} host */
export function board(host) {
  const draft = new Draft(host);
  const walkthrough = new Walkthrough(() => host.redraw());
  const sheet = scoreSheet(host);
  return (/** @type {Scene} */ live) => {
    draft.follow(live);
    const ending = endingIn(live);
    const shown = ending && sheet(live, ending);
    if (shown) return shown;
    walkthrough.follow(live);
    const { frame } = walkthrough;
    // A refusal is about the table that was sent, so it goes once a tile has moved.
    const scene = draft.isAsSent ? live : { ...live, refusal: null };
    const { table } = frame ?? draft.layout;
    const rack = draft.layout.rack.filter((piece) => !frame?.own || frame.rack.includes(piece));
    const marks = frame ? marksOfStep(frame.latest) : marksOf(scene, { table, rack });
    const drawing = { scene, draft, marks, still: Boolean(frame) };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => (event.key === "Escape" ? draft.pick([]) : moveByArrows(event));
    const layDown = () => draft.move(draft.picked, { row: "new", at: 0 });
    return h(
      "div.board.rummikub",
      { onkeydown },
      h(
        "ul.players",
        scene.seats.map((_, seat) => player(scene, seat)),
        stock(scene),
      ),
      h(
        "div.melds",
        {
          ...scroller("Table", { crowded: table.flat().length > CROWDED_TABLE }),
          role: "group",
          onclick: (/** @type {Event} */ event) =>
            event.target === event.currentTarget && !frame && layDown(),
        },
        table.map((pieces, row) => meld(drawing, pieces, row)),
        draft.open &&
          !frame &&
          h(
            "button.new-meld",
            { "data-row": "new", "aria-disabled": !draft.picked.length, onclick: layDown },
            icon("plus"),
            "New meld",
          ),
      ),
      h(
        "div.tray",
        (frame || !draft.picked.length) && walkthrough.controls(),
        !frame && guidance(scene, advice(scene, draft)),
        scene.view.rack &&
          h(
            "div.rack",
            {
              class: { crowded: scene.view.rack.length > CROWDED_RACK },
              role: "group",
              "aria-label": "Your rack",
              "data-row": "rack",
            },
            rack.map((_, at) => tile(drawing, rack, "rack", at)),
          ),
        scene.live && !frame && forPicked(draft),
        scene.live && !frame && controls(host, scene, draft),
      ),
    );
  };
}

/** @param {Scene} scene @param {number} seat */
function player(scene, seat) {
  const { rack_sizes: sizes, opened, scores } = scene.view;
  const notes = [
    counted(sizes[seat], "tile"),
    scene.options.hands > 1 && scores.some(Boolean) && h("strong", signed(scores[seat])),
    !opened[seat] && "unopened",
  ];
  return h(
    "li.player",
    { class: { active: scene.turn === seat }, "data-piece": `seat ${seat}`, "data-anchor": true },
    nameplate(scene, seat),
    h(
      "small",
      notes.map((note) => note && h("span", note)),
    ),
  );
}

/** @param {Scene} scene */
function stock({ view, options }) {
  return h(
    "li.player.stock",
    { "data-piece": "stock", "data-anchor": true },
    h("span", "Stock"),
    h(
      "small",
      h("span", view.stock),
      options.hands > 1 && h("span", `hand ${view.hand}/${options.hands}`),
    ),
  );
}

/** @param {Drawing} drawing @param {string[]} pieces @param {number} row */
function meld(drawing, pieces, row) {
  const invalid = !worth(pieces);
  const reworked = drawing.marks.reworked.includes(pieces);
  const label = `Meld ${row + 1}${invalid ? ", not valid" : reworked ? ", just changed" : ""}`;
  return h(
    "div.meld",
    {
      class: { invalid, reworked },
      role: "group",
      "aria-label": label,
      "data-row": row,
      "data-in-sight": reworked,
    },
    pieces.map((_, at) => tile(drawing, pieces, row, at)),
  );
}

/**
 * @param {Drawing} drawing
 * @param {string[]} pieces its row
 * @param {number | "rack"} row
 * @param {number} at
 */
function tile({ scene, draft, marks, still }, pieces, row, at) {
  const piece = pieces[at];
  const played = marks.played.includes(piece);
  const drawn = piece === marks.drawn;
  const look = {
    key: piece,
    class: {
      fresh: played || drawn,
      laid: row !== "rack" && isOwn(piece),
      advised: marks.advised.includes(piece),
      refused: marks.refused.includes(piece),
    },
    "data-piece": piece,
    "data-in-sight": draft.moved.includes(piece),
    "data-from": played ? `seat ${marks.player}` : drawn ? "stock" : null,
  };
  const face = numberTile(tileOf(piece));
  if (still || !(row === "rack" ? scene.live : draft.open)) return h("span.piece", look, face);

  /** A tap on another meld puts the picked tiles there. Any other tap picks or drops this one. */
  function onclick() {
    const { picked } = draft;
    const isTarget =
      row !== "rack" && picked.length && !picked.some((each) => pieces.includes(each));
    if (isTarget) draft.move(picked, { row, at: at === 0 && pieces.length > 1 ? 0 : at + 1 });
    else draft.toggle(piece);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const to = { ArrowLeft: Math.max(0, at - 1), ArrowRight: at + 2 }[event.key];
    if (!event.shiftKey || to === undefined) return;
    event.stopPropagation();
    draft.move([piece], { row, at: to });
  }
  const first = at === 0 && (row === 0 || row === "rack");
  return h(
    "button.piece",
    {
      ...look,
      "aria-pressed": draft.picked.includes(piece),
      "data-next": first && row === "rack",
      tabindex: first ? 0 : -1,
      onclick,
      onkeydown,
      onpointerdown: (/** @type {PointerEvent} */ event) => startDrag(event, draft, piece),
      ontouchmove: holdStill,
    },
    face,
  );
}
