import { die, field, h, heaps, numberInput, range, stepper, whose } from "../../parts.js";
import { board } from "./board.js";
import { howToPlay, showMove, tell } from "./words.js";

const MOST_SEATS = 16;
const KIT = { name: "dice", rows: [[1, 2, 3, 4, 5, 6]], draw: die };

/** @type {Game["positionForm"]} */
function positionForm(changed) {
  const { heap, setting } = heaps(changed, "Just rolled");
  /** @type {number[]} */
  const rolled = [];
  const [scores, farkles] = range(2).map(() => Array(MOST_SEATS).fill(0));
  let [seats, points, left] = [2, 0, 6];
  const player = (/** @type {number} */ seat) =>
    h(
      "div.pair",
      field(
        `${whose(seat)} score`,
        numberInput(
          scores[seat],
          setting((to) => (scores[seat] = to)),
          { step: 50 },
        ),
      ),
      field(
        `${whose(seat)} Farkles`,
        numberInput(
          farkles[seat],
          setting((to) => (farkles[seat] = to)),
          { min: 0, max: 2 },
        ),
      ),
    );
  return {
    draw: () => [
      heap("Just rolled", rolled, KIT, 6),
      h("p.note", "To ask whether to bank, leave the roll empty."),
      !rolled.length &&
        stepper(
          "Dice left",
          left,
          [1, 6],
          setting((to) => (left = to)),
        ),
      field(
        "Points kept this turn",
        numberInput(
          points,
          setting((to) => (points = to)),
          { min: 0, step: 50 },
        ),
      ),
      stepper(
        "Players",
        seats,
        [2, MOST_SEATS],
        setting((to) => (seats = to)),
      ),
      range(seats).map(player),
    ],
    view: () => ({
      scores: scores.slice(0, seats),
      farkles: farkles.slice(0, seats),
      turn_points: points,
      dice_left: rolled.length || left,
      rolled,
    }),
  };
}

/** @type {Game} */
export default {
  picture: () => [1, 5, 1, 1].map(die),
  howToPlay,
  board,
  tell,
  showMove,
  reword: (message) =>
    message.replace("the seat to move has", "you have").replace("so it has", "so you have"),
  lingersOn: ["banked", "farkled"],
  scoreName: "Points",
  positionForm,
};
