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
    "The coach judges the other players by their racks: a large one means that somebody is hoarding. " +
    "With several hands, it counts the points that this one will bring you, on average.",
  secondOpinion: { bot: "normal", title: "The most that you can play" },
  reword,
  lingersOn: ["played", "hand_ended"],
  scoreName: "Points",
  tieBreak:
    "Of equal racks in a blocked hand, the one with fewer tiles wins, and then the earlier seat in turn.",
  positionForm,
};
