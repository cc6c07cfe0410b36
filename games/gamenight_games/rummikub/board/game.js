import { checkbox, field, h, heaps, range, stepper } from "../../parts.js";
import { board } from "./board.js";
import { COLOURS, HIGHEST, JOKER, numberTile } from "./pieces.js";
import { howToPlay, reword, showMove, tell } from "./words.js";

const RUNS = Object.keys(COLOURS).map((colour) =>
  range(HIGHEST).map((below) => colour + (below + 1)),
);
const KIT = { name: "numbers", rows: [...RUNS, [JOKER]], draw: numberTile };

/** @type {Game["positionForm"]} */
function positionForm(changed) {
  const { heap, setting, show } = heaps(changed, "Your rack");
  /** @type {string[]} */
  const rack = [];
  /** @type {string[][]} */
  const table = [];
  let [seats, opened] = [2, true];
  const addMeld = setting(() => show(`Meld ${table.push([])}`));
  return {
    draw: () => [
      heap("Your rack", rack, KIT),
      table.map((meld, index) => heap(`Meld ${index + 1}`, meld, KIT)),
      h("button", { type: "button", onclick: addMeld }, "Add a meld from the table"),
      field(
        "You have made your opening",
        checkbox(
          opened,
          setting((to) => (opened = to)),
        ),
      ),
      stepper(
        "Players",
        seats,
        [2, 4],
        setting((to) => (seats = to)),
      ),
    ],
    view() {
      const melds = table.filter((meld) => meld.length);
      return {
        rack,
        table: melds,
        opened: range(seats).map((seat) => (seat ? melds.length > 0 : opened)),
      };
    },
  };
}

/** @type {Game} */
export default {
  picture: () => ["k7", "b7", "J", "r7"].map(numberTile),
  howToPlay,
  board,
  tell,
  showMove,
  adviceNote:
    "These are the expert's own chances, against players who lay all that they can. It holds its tiles back, and misses no way to go out.",
  secondOpinion: { bot: "normal", title: "The most that you can play" },
  reword,
  lingersOn: ["played", "hand_ended"],
  scoreName: "Points",
  positionForm,
};
