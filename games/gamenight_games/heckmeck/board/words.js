// Heckmeck in words: its rules, its log and its moves.

import { counted, countOf, h, range, whom } from "../../parts.js";
import { heckDie, totalOf, WORM, withinReach, wormsOn, wormTile } from "./pieces.js";

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/** @type {Record<string, string>} */
const BUSTS = {
  flip: "The highest tile in the centre is turned down for good.",
  return: "Your top tile goes back, and the highest is turned down, unless it is that one.",
  return_and_flip: "Your top tile goes back, and the highest in the centre is turned down.",
};

/** @param {Options} options */
export function howToPlay({ bust }) {
  return [
    h("p", "Win tiles with your dice. When the centre is empty, the most worms win."),
    h(
      "ol",
      h("li", "Roll, and keep all the dice of one face. A worm counts 5."),
      h(
        "li",
        "Roll the rest, and keep a face that you haven't kept yet. Go on as long as you dare.",
      ),
      h(
        "li",
        "Once you have a worm, you may stop and take the highest tile that your total reaches.",
      ),
    ),
    h("p.example", [6, 6, 5, 5, 4].map(heckDie), "takes", wormTile(24)),
    h("h3", "Stealing"),
    h("p", "If your total is exactly another player's top tile, you may take that one."),
    h("h3", "Busting"),
    h(
      "p",
      `You bust if a roll has no new face, or you end with no worm or no tile. ${BUSTS[bust]}`,
    ),
  ];
}

/** @param {number} face */
function faceName(face) {
  return face === WORM ? "worm" : String(face);
}

/** As in "two 5s". @param {number} count @param {number} face */
export function alike(count, face) {
  return `${COUNTS[count - 1]} ${faceName(face)}${count > 1 ? "s" : ""}`;
}

/** @type {Game["tell"]} */
export function tell(event, name) {
  const { seat, tile } = event;
  switch (event.type) {
    case "rolled":
      return `${name(seat)} rolled ${event.dice.map(faceName).join(", ")}.`;
    case "kept":
      return `${name(seat)} kept ${alike(event.count, event.face)}.`;
    case "took":
      return `${name(seat)} took ${tile}, with ${counted(wormsOn(tile), "worm")}.`;
    case "stole":
      return `${name(seat)} stole ${tile} from ${whom(name(event.victim))}!`;
    case "busted": {
      const returned = event.returned ? ` ${event.returned} went back.` : "";
      const flipped = event.flipped ? ` ${event.flipped} was turned down.` : "";
      return `${name(seat)} went bust!${returned}${flipped}`;
    }
    default:
      return null;
  }
}

/** @type {Game["showMove"]} */
export function showMove({ type, face }, { center, kept, rolled }) {
  if (type === "keep") return ["Keep", range(countOf(rolled, face)).map(() => heckDie(face))];
  if (type === "steal") return `Steal ${totalOf(kept)}`;
  if (type === "roll") return "Roll";
  const tile = withinReach(center, totalOf(kept));
  return tile ? `Stop and take ${tile}` : "Stop and bust";
}
