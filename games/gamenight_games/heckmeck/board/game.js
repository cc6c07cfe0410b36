import { countOf, h, heaps, range, stepper, whose } from "../../parts.js";
import { board } from "./board.js";
import { DICE, heckDie, TILES, wormTile } from "./pieces.js";
import { howToPlay, showMove, tell } from "./words.js";

const MOST_SEATS = 7;
const DICE_KIT = { name: "dice", rows: [[1, 2, 3, 4, 5, 6]], draw: heckDie };
const TILE_KIT = { name: "worms", rows: [TILES.slice(0, 8), TILES.slice(8)], draw: wormTile };

/** @type {Game["positionForm"]} */
function positionForm(changed, entered = {}) {
  const { heap, setting } = heaps(changed, "Just rolled");
  /** @type {number[][]} */
  const [kept, rolled, turned, ...stacks] = entered.heaps ?? range(3 + MOST_SEATS).map(() => []);
  let { seats = 2 } = entered;
  return {
    draw: () => [
      heap("Just rolled", rolled, DICE_KIT, DICE),
      heap("Kept so far", kept, DICE_KIT, DICE),
      stepper(
        "Players",
        seats,
        [2, MOST_SEATS],
        setting((to) => (seats = to)),
      ),
      range(seats).map((seat) =>
        heap(`${whose(seat)} stack, bottom first`, stacks[seat], TILE_KIT),
      ),
      heap("Turned down", turned, TILE_KIT),
      h(
        "p.note",
        "All other tiles are in the centre. To ask whether to stop, leave the roll empty.",
      ),
    ],
    entered: () => ({ heaps: [kept, rolled, turned, ...stacks], seats }),
    view() {
      const gone = [turned, ...stacks.slice(0, seats)].flat();
      const twice = gone.find((tile, index) => gone.indexOf(tile) < index);
      if (twice) throw new Error(`there is only one tile ${twice}`);
      const center = TILES.filter((tile) => !gone.includes(tile));
      return { center, stacks: stacks.slice(0, seats), kept, rolled };
    },
  };
}

/** @type {Game} */
export default {
  picture: () => [wormTile(24), wormTile(33), heckDie(6), heckDie(5)],
  howToPlay,
  board,
  tell,
  showMove,
  viewAfter: ({ face }, view) => ({
    ...view,
    kept: [...view.kept, ...Array(countOf(view.rolled, face)).fill(face)],
  }),
  adviceNote: "The others are taken to play as well as the expert does.",
  lingersOn: ["took", "stole", "busted"],
  scoreName: "Worms",
  tieBreak: "The higher place goes to whoever has the highest tile.",
  positionForm,
};
