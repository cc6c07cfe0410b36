import { field, h, heaps, range, select } from "../../parts.js";
import { board } from "./board.js";
import { mahjongTile, WINDS } from "./tiles.js";
import { howToPlay, reword, showMove, tell } from "./words.js";

const SUITS = [..."mps"].map((suit) => [...range(9).map((below) => below + 1 + suit), `5${suit}r`]);
const KIT = { name: "mahjong", rows: [...SUITS, [..."ESWNPFC"]], draw: mahjongTile };

/** @type {Game["positionForm"]} */
function positionForm(changed) {
  const label = "Your 14 tiles, the drawn one last";
  const { heap, setting } = heaps(changed, label);
  /** @type {string[][]} */
  const [hand, markers] = [[], []];
  let wind = 0;
  /** @type {[number, string][]} */
  const winds = Object.values(WINDS).map((name, index) => [index, name]);
  return {
    draw: () => [
      heap(label, hand, KIT, 14),
      heap("Dora markers", markers, KIT, 5),
      field(
        "Your wind",
        select(
          winds,
          wind,
          setting((to) => (wind = to)),
        ),
      ),
      h("p.note", "This is for a closed hand, early in the first round, with nobody in riichi."),
    ],
    view() {
      if (hand.length < 14)
        throw new Error(`a hand has 14 tiles after its draw, not ${hand.length}`);
      return { hand, dora_markers: markers, oya: (4 - wind) % 4 };
    },
  };
}

/** @type {Game} */
export default {
  picture: () => ["5p", "3s", "E", "C"].map(mahjongTile),
  howToPlay,
  board,
  tell,
  showMove,
  reword,
  lingersOn: ["reach", "chi", "pon", "daiminkan", "hora", "ryukyoku"],
  scoreName: "Points",
  positionForm,
};
