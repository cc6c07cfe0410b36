import { die, field, h, heaps, numberInput, range, stepper, whose } from "../../parts.js";
import { board } from "./board.js";
import { pointsOf } from "./scoring.js";
import { howToPlay, showMove, tell } from "./words.js";

const MOST_SEATS = 16;
const KIT = { name: "dice", rows: [[1, 2, 3, 4, 5, 6]], draw: die };

/** @type {Game["positionForm"]} */
function positionForm(changed, entered = {}) {
  const { heap, setting } = heaps(changed, "Just rolled");
  const zeros = () => Array(MOST_SEATS).fill(0);
  const { rolled = [], scores = zeros(), farkles = zeros() } = entered;
  let { seats = 2, points = 0, left = 6 } = entered;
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
    entered: () => ({ rolled, scores, farkles, seats, points, left }),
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
  viewAfter: ({ dice }, view, options) => ({
    turn_points: view.turn_points + pointsOf(dice, options),
    dice_left: view.dice_left - dice.length || 6,
  }),
  reword: (message) =>
    message.replace("the seat to move has", "you have").replace("so it has", "so you have"),
  adviceNote: "The others are taken to play as well as the expert does.",
  lingersOn: ["banked", "farkled"],
  scoreName: "Points",
  tieBreak: "The win goes to whoever reached the score first.",
  positionForm,
};
