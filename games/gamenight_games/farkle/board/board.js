// Farkle's board: the race to the target, and the dice.

import {
  action,
  counted,
  diceCount,
  die,
  eventNamer,
  guidance,
  h,
  holds,
  icon,
  latestTurn,
  moveByArrows,
  nameplate,
  namer,
  number,
  offered,
  range,
  scroller,
  sum,
  unrolled,
} from "../../parts.js";
import { placesOf, toggled } from "./picking.js";
import { pointsOf } from "./scoring.js";
import { tell } from "./words.js";

const DICE = 6;
const FARKLES_IN_A_ROW = 3;

/**
 * @typedef {object} View
 * @property {number[]} scores
 * @property {number[]} farkles
 * @property {number} turn_points
 * @property {number} dice_left
 * @property {number[]} rolled
 * @property {boolean[]} opened
 * @property {number | null} closer
 *
 * @typedef {ReturnType<typeof latestTurn>} Turn
 *
 * @typedef {object} Pick the dice that are picked, and the turn as it would stand with them
 * @property {number[]} places
 * @property {number[]} dice
 * @property {number} points
 * @property {number} total
 * @property {number} left
 */

/** @param {BoardHost} host */
export function board(host) {
  return (/** @type {Scene<View>} */ scene) => {
    const { view, options } = scene;
    const turn = latestTurn(scene.events, ["banked", "farkled"]);
    const saved = host.memory.read();
    /** @type {number[]} */
    const places = view.rolled.length && saved?.roll === turn.roll?.version ? saved.places : [];
    const dice = places.map((place) => view.rolled[place]);
    const points = pointsOf(dice, options);
    const left = view.dice_left - dice.length || DICE;
    const pick = { places, dice, points, total: view.turn_points + points, left };
    /** @type {number[][]} */
    const teams = options.teams ?? scene.seats.map((_, seat) => [seat]);
    const lastRound = view.closer !== null && scene.turn !== null;
    return h(
      "div.board.farkle",
      h(
        "p.goal",
        { class: { closing: lastRound } },
        lastRound
          ? `Last round: beat ${number(Math.max(...view.scores))}`
          : `Race to ${number(options.target)}`,
      ),
      h(
        "ul.players",
        scroller("Players", { crowded: teams.length > 4, thronged: teams.length > 8 }),
        teams.map((seats) => team(scene, seats, pick)),
      ),
      h("div.throw", { onkeydown: moveByArrows }, thrown(host, scene, turn, pick)),
      keptDice(turn, pick),
      h(
        "div.tray",
        guidance(scene, advice(scene, turn, pick)),
        scene.live && actions(host, scene, pick),
      ),
    );
  };
}

/** @param {Scene<View>} scene @param {number[]} seats @param {Pick} pick */
function team(scene, seats, { total }) {
  const [score, farkles] = [scene.view.scores[seats[0]], scene.view.farkles[seats[0]]];
  const active = seats.includes(scene.turn ?? -1);
  const share = (/** @type {number} */ points) =>
    Math.max(0, Math.min(1, points / scene.options.target));
  const label = `${counted(farkles, "Farkle")} in a row`;
  return h(
    "li.player",
    { class: { active }, "data-in-sight": active },
    h(
      "span.members",
      seats.map((seat) => nameplate(scene, seat)),
    ),
    scene.options.farkle_penalty > 0 &&
      h(
        "span.strikes",
        { role: "img", "aria-label": label, title: label },
        range(FARKLES_IN_A_ROW).map((index) => h("span", index < farkles && icon("close"))),
      ),
    h("strong.score", number(score)),
    h("span.track", {
      style: { "--banked": share(score), "--at-stake": share(score + (active ? total : 0)) },
    }),
  );
}

/** @param {BoardHost} host @param {Scene<View>} scene @param {Turn} turn @param {Pick} pick */
function thrown(host, { view, moves, advised }, { roll, ending, keeps, start }, { places }) {
  if (!roll) return unrolled(view.dice_left);
  /** @type {number[]} */
  const faces = roll.dice;
  const legal = moves.flatMap((move) => (move.dice ? [move.dice] : []));
  const pointedAt = ending ? [] : placesOf(advised?.dice ?? [], faces, places);
  return faces.map((face, place) => {
    const scores = legal.some((dice) => dice.includes(face));
    function onclick() {
      host.memory.write({ roll: roll?.version, places: toggled(faces, places, place, legal) });
      host.redraw();
    }
    return h(
      "button.piece",
      {
        key: `${roll.version} ${place}`,
        class: { spent: ending || (legal.length && !scores), advised: pointedAt.includes(place) },
        "aria-pressed": places.includes(place),
        "data-piece": ending
          ? null
          : `${start} ${keeps.length} ${face} ${place - faces.indexOf(face)}`,
        "data-next": true,
        disabled: !scores,
        onclick,
      },
      h("span.tumbling", die(face)),
    );
  });
}

/** @param {Turn} turn @param {Pick} pick */
function keptDice({ keeps, ending, start }, { total }) {
  const group = (/** @type {MatchEvent} */ { dice }, /** @type {number} */ nth) =>
    h(
      "span.dice",
      /** @type {number[]} */ (dice).map((face, place) =>
        h(
          "span",
          { "data-piece": `${start} ${nth} ${face} ${place - dice.indexOf(face)}` },
          die(face),
        ),
      ),
    );
  const points = ending ? sum(keeps.map((keep) => keep.points)) : total;
  return h(
    "div.kept",
    {
      class: { past: ending, lost: ending?.type === "farkled" },
      role: "group",
      "aria-label": "Dice kept",
    },
    h("span.groups", keeps.length ? keeps.map(group) : h("small", "No dice kept yet")),
    h("span.total", h("small", ending ? "Last turn" : "This turn"), h("strong", number(points))),
  );
}

/** @param {Scene<View>} scene @param {Turn} turn @param {Pick} pick */
function advice(scene, { ending }, { dice, points, total, left }) {
  const { view, seat, turn, live, options } = scene;
  if (ending)
    return h(
      "span",
      { class: { bad: ending.type === "farkled" } },
      tell(ending, eventNamer(scene, ending)),
    );
  if (turn === null) return null;
  if (!live || turn !== seat) return turn !== seat && `${namer(scene)(turn)} is playing.`;
  if (view.rolled.length && !dice.length) return "Pick the scoring dice that you want to keep.";
  if (!total) return "Roll the dice. Ones, fives and triples score.";
  const worth = dice.length ? `These score ${number(points)}. ` : "";
  if (!mayBank(scene, total))
    return `${worth}Your first bank needs ${number(options.opening_minimum)}.`;
  return (
    worth +
    (left === DICE ? "Hot dice: you may roll all six again!" : "Bank, or risk it and roll on.")
  );
}

/** @param {Scene<View>} scene @param {number} total */
function mayBank({ view, turn, options }, total) {
  return total > 0 && (view.opened[turn ?? 0] || total >= options.opening_minimum);
}

/**
 * Each button keeps the picked dice first, if there are any.
 * @param {BoardHost} host
 * @param {Scene<View>} scene
 * @param {Pick} pick
 */
function actions(host, scene, { dice, total, left }) {
  const keep = scene.moves.find(
    (move) => move.dice?.length === dice.length && holds(move.dice, dice),
  );
  // What follows the advised dice is no advice for others, so it is unmarked while others are picked.
  const hint = scene.advice;
  const onCourse = !keep || String(keep.dice) === String(hint?.move.dice);
  const finish = onCourse ? (hint?.then?.[0] ?? hint?.move) : undefined;
  /** @param {string} type @param {string} label @param {boolean} allowed */
  const button = (type, label, allowed) => {
    const ready = allowed && Boolean(keep ?? offered(scene, type));
    const play = () => host.play(...(keep ? [keep] : []), { type });
    const look = { main: type === "roll", advised: finish?.type === type };
    return action(type, ready ? label : label.split(" ")[0], ready && play, look);
  };
  return h(
    "div.actions",
    button("bank", `Bank ${number(total)}`, mayBank(scene, total)),
    button("roll", `Roll ${diceCount(left)}`, true),
  );
}
