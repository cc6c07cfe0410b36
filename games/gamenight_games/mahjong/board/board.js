// Mahjong's board. Tiles stand upright for every seat: around the table if there is room, and
// else in lanes, in the order of play.

import { counted, h, nameplate, number, range, scoreSheet, scroller } from "../../parts.js";
import { endingIn } from "./ending.js";
import { ownHand } from "./hand.js";
import { Switches } from "./switches.js";
import { kindOf, mahjongTile, meldOf, together, WINDS } from "./tiles.js";

/** @import { Raised } from "./hand.js" */

const SIDES = ["right", "across", "left", "own"];
const LONG_RIVER = 12;

/** @param {BoardHost} host */
export function board(host) {
  /** @type {Raised | null} */
  let raised = null;
  let choice = "";
  const sheet = scoreSheet(host);
  const switches = new Switches(host);

  /** @param {Raised | null} to */
  function raise(to) {
    raised = to;
    host.redraw();
  }

  return (/** @type {Scene} */ scene) => {
    const { view, seat, moves, live } = scene;
    // A raised tile may no longer be one to discard, as after riichi.
    if (choice !== JSON.stringify([view.hand, moves])) raised = null;
    choice = JSON.stringify([view.hand, moves]);
    switches.follow(scene);
    const ending = endingIn(scene);
    const long = view.rivers.some((/** @type {Loose[]} */ river) => river.length > LONG_RIVER);
    const lanes = () =>
      SIDES.map((side, index) => {
        const tools = live && side === "own" && switches.draw();
        return lane(scene, ((seat ?? 0) + 1 + index) % 4, side, raised, tools);
      });
    return (
      (ending && sheet(scene, ending)) ??
      h(
        "div.board.mahjong",
        h("div.square", { ...scroller("Table", { long }), role: "group" }, compass(view), lanes()),
        view.hand && ownHand(host, scene, { raised, raise }),
      )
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

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} side
 * @param {Raised | null} raised
 * @param {Child} tools
 */
function lane(scene, seat, side, raised, tools) {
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
    {
      class: { active: scene.turn === seat },
      "data-in-sight": seat === scene.seat && scene.moves.length > 0,
    },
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
    tools,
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
