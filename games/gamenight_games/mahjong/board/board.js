// Mahjong's board. Tiles stand upright for every seat: around the table if there is room, and
// else in lanes, in the order of play.

import { counted, h, nameplate, number, range } from "../../parts.js";
import { endingScreen } from "./ending.js";
import { ownHand } from "./hand.js";
import { kindOf, mahjongTile, meldOf, together, WINDS } from "./tiles.js";

/** @import { Raised } from "./hand.js" */

const SIDES = ["right", "across", "left", "own"];

/** @param {BoardHost} host */
export function board(host) {
  /** @type {Raised | null} */
  let raised = null;
  let hand = "";
  /** The version of the last ending that was waved on. */
  let dismissed = host.memory.read();

  /** @param {Raised | null} to */
  function raise(to) {
    raised = to;
    host.redraw();
  }

  return (/** @type {Scene} */ scene) => {
    const { view, seat, events, live } = scene;
    if (hand !== String(view.hand)) raised = null;
    hand = String(view.hand);
    const ended = events.findLast(({ type }) => type === "end_kyoku")?.version;
    // A replay moves on by itself, where a player takes as long as they like.
    const passed = !live && seat !== null && view.phase !== "over" && view.rivers.flat().length > 0;
    if (view.endings.length && ended !== dismissed && !passed) {
      return endingScreen(scene, () => {
        dismissed = ended;
        host.memory.write(ended);
        host.redraw();
      });
    }
    return h(
      "div.board.mahjong",
      h(
        "div.square",
        compass(view),
        SIDES.map((side, index) => lane(scene, ((seat ?? 0) + 1 + index) % 4, side, raised)),
      ),
      view.hand && ownHand(host, scene, { raised, raise }),
    );
  };
}

/** @param {Loose} view */
function compass({
  bakaze,
  kyoku,
  tiles_left: left,
  honba,
  kyotaku,
  doras,
  dora_markers: markers,
}) {
  const stakes = [honba > 0 && counted(honba, "counter"), kyotaku > 0 && counted(kyotaku, "stick")];
  return h(
    "div.compass",
    h("strong", `${WINDS[bakaze]} ${kyoku}`),
    h("small", [`${left} left`, ...stakes].filter(Boolean).join(" · ")),
    h(
      "span.doras",
      h("span.marker", h("small", "Marker"), together(markers)),
      h("small", "Dora"),
      h("span.dora", together(doras)),
    ),
  );
}

/** @param {Scene} scene @param {number} seat @param {string} side @param {Raised | null} raised */
function lane(scene, seat, side, raised) {
  const { view } = scene;
  const wind = view.winds[seat];
  const title = `${WINDS[wind]}${seat === view.oya ? ", the dealer" : ""}`;
  const latest = Math.max(...view.rivers.flat().map((/** @type {Loose} */ { order }) => order));
  const discard = (/** @type {Loose} */ { pai, order, riichi, called }) =>
    h(
      "span.piece",
      {
        class: {
          sideways: riichi,
          called,
          latest: order === latest && !called,
          alike: raised && kindOf(raised.tile) === kindOf(pai),
          dora: view.doras.includes(kindOf(pai)),
        },
        "data-piece": `discard ${order}`,
        "data-from": `seat ${seat}`,
      },
      mahjongTile(pai),
      (riichi || called) && h("span.unseen", riichi ? "with riichi" : "called"),
    );
  const hidden = seat === scene.seat ? 0 : view.hand_sizes[seat];
  return h(
    `div.lane.player.side-${side}`,
    { class: { active: scene.turn === seat } },
    h(
      "div.plate",
      { "data-piece": `seat ${seat}`, "data-anchor": true },
      h(
        "span.wind",
        { class: { dealer: seat === view.oya }, role: "img", "aria-label": title, title },
        wind,
      ),
      nameplate(scene, seat),
      view.riichi[seat] && h("span.stick", "Riichi"),
      h("strong.score", number(view.scores[seat])),
    ),
    h(
      "div.holding",
      h(
        "span.backs",
        { "aria-hidden": true },
        range(hidden).map(() => h("span")),
      ),
      view.melds[seat].length > 0 &&
        h(
          "span.called-melds",
          { role: "group", "aria-label": "Melds" },
          view.melds[seat].map(meldOf),
        ),
    ),
    h("div.river", { role: "group", "aria-label": "Discards" }, view.rivers[seat].map(discard)),
  );
}
