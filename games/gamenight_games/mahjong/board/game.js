import { board } from "./board.js";
import { positionForm } from "./form.js";
import { mahjongTile } from "./tiles.js";
import { caption, howToPlay, reword, showMove, tell } from "./words.js";

/** @type {Game} */
export default {
  picture: () => ["5p", "3s", "E", "C"].map(mahjongTile),
  howToPlay,
  board,
  tell,
  caption,
  endsHand: "end_kyoku",
  showMove,
  reword,
  adviceNote:
    "A hand is ready when one more tile completes it, and each step takes one tile that helps. " +
    "Every win needs a yaku, a scoring pattern. Riichi, a bet on a ready hand, is one. " +
    "Bonus tiles (dora) have a star.",
  lingersOn: ["reach", "chi", "pon", "daiminkan", "hora", "ryukyoku"],
  scoreName: "Points",
  tieBreak: "The higher place goes to whoever was the dealer sooner.",
  inPrivate: (view) => Boolean(view.offer),
  positionForm,
};
