// Heckmeck's board: the stacks, the row of tiles, and the dice.

import {
  action,
  countOf,
  diceCount,
  eventNamer,
  guidance,
  h,
  latestTurn,
  moveByArrows,
  nameplate,
  namer,
  offered,
  range,
  scroller,
  unrolled,
} from "../../parts.js";
import { DICE, heckDie, TILES, totalOf, WORM, withinReach, wormSign, wormTile } from "./pieces.js";
import { alike, tell } from "./words.js";

/**
 * @typedef {object} View
 * @property {number[]} center
 * @property {number[][]} stacks
 * @property {number[]} kept
 * @property {number[]} rolled
 * @property {number} total
 * @property {number[]} worms
 *
 * @typedef {ReturnType<typeof latestTurn>} Turn
 * @typedef {{take?: number, steal?: number}} Prizes
 */

/** @param {BoardHost} host */
export function board(host) {
  return (/** @type {Scene<View>} */ scene) => {
    const turn = latestTurn(scene.events, ["took", "stole", "busted"]);
    const prizes = prizesOf(scene);
    return h(
      "div.board.heckmeck",
      h(
        "ul.players",
        scroller("Players"),
        scene.seats.map((_, seat) => player(scene, seat, prizes)),
      ),
      h(
        "ol.grill",
        { "aria-label": "Tiles in the centre" },
        TILES.map((tile) => slot(scene.view, tile, prizes)),
      ),
      h("div.throw", { onkeydown: moveByArrows }, thrown(host, scene, turn)),
      keptDice(scene.view, turn),
      h(
        "div.tray",
        guidance(scene, advice(scene, turn, prizes)),
        scene.live && actions(host, scene, prizes),
      ),
    );
  };
}

/**
 * What stopping now would take, and what could be stolen.
 * @param {Scene<View>} scene
 * @returns {Prizes}
 */
function prizesOf({ view: { center, stacks, kept, rolled, total }, turn }) {
  if (rolled.length || !kept.includes(WORM)) return {};
  const exposed = stacks.some((stack, seat) => seat !== turn && stack.at(-1) === total);
  return { take: withinReach(center, total), steal: exposed ? total : undefined };
}

/** @param {number} tile @param {string | false} prize */
function lying(tile, prize) {
  const props = { key: tile, "data-piece": `tile ${tile}`, class: { prize } };
  return h("span.lying", props, wormTile(tile), prize && h("span.flag", prize));
}

/** @param {Scene<View>} scene @param {number} seat @param {Prizes} prizes */
function player(scene, seat, { steal }) {
  const [top, ...buried] = scene.view.stacks[seat].toReversed();
  const worms = scene.view.worms[seat];
  return h(
    "li.player",
    {
      class: { active: scene.turn === seat },
      "data-in-sight": scene.turn === seat || (top ?? 0) === steal,
    },
    h(
      "span.stack",
      { class: { deep: buried.length } },
      top && lying(top, top === steal && "Steal"),
    ),
    h(
      "span.about",
      nameplate(scene, seat),
      h("strong.score", worms, wormSign, h("span.unseen", worms === 1 ? "worm" : "worms")),
      h("small.buried", buried.length > 0 && `on ${buried.join(" ")}`),
    ),
  );
}

/** @param {View} view @param {number} tile @param {Prizes} prizes */
function slot({ center, stacks }, tile, { take }) {
  if (center.includes(tile)) return h("li", lying(tile, tile === take && "Take"));
  const held = stacks.some((stack) => stack.includes(tile));
  return h("li", { "aria-hidden": true }, h(held ? "span.vacated" : "span.turned"));
}

/**
 * The roll, with each face as one button.
 * @param {BoardHost} host
 * @param {Scene<View>} scene
 * @param {Turn} turn
 */
function thrown(host, { view, moves, advised }, { roll, ending, start }) {
  if (!roll) return unrolled(ending ? DICE : DICE - view.kept.length);
  /** @type {number[]} */
  const dice = roll.dice;
  return [...new Set(dice)].map((face) => {
    const count = countOf(dice, face);
    const spent = Boolean(ending) || view.kept.includes(face);
    const move = moves.find((each) => each.face === face);
    const points = count * totalOf([face]);
    return h(
      "button.faces",
      {
        key: `${roll.version} ${face}`,
        class: { spent, advised: advised?.face === face },
        "aria-label": spent
          ? `${alike(count, face)}, already kept`
          : `Keep ${alike(count, face)}, +${points}`,
        "data-next": true,
        disabled: !move,
        onclick: move && (() => host.play(move)),
      },
      h(
        "span.dice",
        range(count).map((copy) =>
          h(
            "span.tumbling",
            { "data-piece": spent ? null : `${start} ${face} ${copy}` },
            heckDie(face),
          ),
        ),
      ),
      h("small", spent ? "kept" : `+${points}`),
    );
  });
}

/** @param {View} view @param {Turn} turn */
function keptDice(view, { keeps, ending, start }) {
  /** @type {number[]} */
  const kept = ending ? keeps.flatMap(({ face, count }) => Array(count).fill(face)) : view.kept;
  const place = (/** @type {number} */ index) => {
    if (index >= kept.length) return h("span.blank");
    const piece = `${start} ${kept[index]} ${index - kept.indexOf(kept[index])}`;
    return h("span", { "data-piece": piece }, heckDie(kept[index]));
  };
  return h(
    "div.kept",
    { class: { past: ending }, role: "group", "aria-label": "Dice kept" },
    h("span.dice", range(DICE).map(place)),
    h("span.total", h("small", "Total"), h("strong", totalOf(kept))),
  );
}

/** @param {Scene<View>} scene @param {Turn} turn @param {Prizes} prizes */
function advice(scene, { ending }, { take, steal }) {
  const { view, seat, turn, live } = scene;
  if (ending)
    return h(
      "span",
      { class: { bad: ending.type === "busted" } },
      tell(ending, eventNamer(scene, ending)),
    );
  if (!live || turn !== seat)
    return turn !== null && turn !== seat && `${namer(scene)(turn)} is playing.`;
  if (view.rolled.length) return "Pick a face to keep. Each can be kept only once.";
  if (!view.kept.length) return `Roll for a total of ${view.center[0]} or more, with a worm.`;
  if (!view.kept.includes(WORM)) return "You need a worm before you can stop.";
  if (!take && !steal) return `The lowest tile needs ${view.center[0]}.`;
  return offered(scene, "roll") ? "Stop here, or risk another roll." : "You can't roll again.";
}

/** @param {BoardHost} host @param {Scene<View>} scene @param {Prizes} prizes */
function actions(host, scene, prizes) {
  const own = scene.turn === scene.seat;
  const { take, steal } = own ? prizes : /** @type {Prizes} */ ({});
  const left = own ? DICE - scene.view.kept.length : 0;
  const canRoll = Boolean(offered(scene, "roll"));
  /** @param {string} type @param {string} label @param {boolean} main */
  const button = (type, label, main) => {
    const move = offered(scene, type);
    const advised = scene.advised?.type === type;
    return action(type, label, move && (() => host.play(move)), { main, advised });
  };
  const stop = take ? `Take ${take}` : offered(scene, "stop") ? "Stop and bust" : "Stop";
  return h(
    "div.actions",
    button("stop", stop, !canRoll && !steal),
    steal && button("steal", `Steal ${steal}`, !canRoll),
    button("roll", left && !scene.view.rolled.length ? `Roll ${diceCount(left)}` : "Roll", canRoll),
  );
}
