import { board } from "./board.js";
import { positionForm } from "./form.js";
import { numberTile } from "./pieces.js";
import { howToPlay, reword, showMove, showSteps, tell } from "./words.js";

/** @type {Game} */
export default {
  picture: () => ["k7", "b7", "J", "r7"].map(numberTile),
  howToPlay,
  board,
  tell,
  endsHand: "hand_ended",
  showMove,
  showSteps,
  adviceNote:
    "A large rack can be a strong one, yours or another's, since it gives more ways to go out at once. " +
    "With several hands, it counts the points that this one will bring you, on average.",
  secondOpinion: { bot: "normal", title: "The most that you can play" },
  reword,
  lingersOn: ["played", "hand_ended"],
  scoreName: "Points",
  tieBreak:
    "Of equal racks in a blocked hand, the one with fewer tiles wins, and then the earlier seat in turn.",
  positionForm,
};
