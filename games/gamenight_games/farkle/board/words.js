// Farkle in words: its rules, its log and its moves.

import { diceCount, die, h, number } from "../../parts.js";

/** @param {Options} options */
export function howToPlay(options) {
  /** @type {[string, number[], number][]} */
  const combinations = [
    ["Each 1", [1], 100],
    ["Each 5", [5], 50],
    ["Three 1s", [1, 1, 1], options.three_ones],
    ["Triple: 100 × face", [4, 4, 4], 400],
    ["Four of a kind", [2, 2, 2, 2], options.four_of_a_kind],
    ["Five of a kind", [2, 2, 2, 2, 2], options.five_of_a_kind],
    ["Six of a kind", [2, 2, 2, 2, 2, 2], options.six_of_a_kind],
    ["Three pairs", [2, 2, 3, 3, 6, 6], options.three_pairs],
    ["Four and a pair", [3, 3, 3, 3, 4, 4], options.four_with_pair],
    ["Two triples", [2, 2, 2, 6, 6, 6], options.two_triples],
    ["Straight", [1, 2, 3, 4, 5, 6], options.straight],
  ];
  const rows = combinations
    .filter(([, , points]) => points)
    .map(([name, dice, points]) =>
      h(
        "tr",
        h("th", { scope: "row" }, name),
        h("td", h("span.move", dice.map(die))),
        h("td", number(points)),
      ),
    );
  const end = options.last_round ? "Then the others have one more turn to beat you." : "That wins.";
  const penalty = ` Three in a row cost ${number(options.farkle_penalty)} points.`;
  return [
    h("p", `Be the first to bank ${number(options.target)} points. ${end}`),
    h(
      "ol",
      h("li", "Roll six dice, and keep at least one that scores."),
      h(
        "li",
        "Bank your points, or roll the rest for more. If all six have scored, roll them all.",
      ),
      h(
        "li",
        "A roll in which nothing scores is a Farkle, and the turn's points are lost.",
        options.farkle_penalty > 0 && penalty,
      ),
    ),
    h("h3", "What scores, within one roll"),
    h("table", h("tbody", rows)),
  ];
}

/** @type {Game["tell"]} */
export function tell({ type, seat, dice, points, penalty }, name) {
  switch (type) {
    case "rolled":
      return `${name(seat)} rolled ${dice.join(", ")}.`;
    case "kept":
      return `${name(seat)} kept ${dice.join(", ")} for ${number(points)}.`;
    case "banked":
      return `${name(seat)} banked ${number(points)}.`;
    case "farkled":
      if (penalty) return `A third Farkle in a row! ${name(seat)} lost ${number(penalty)}.`;
      return `Farkle! ${name(seat)} scored nothing.`;
    default:
      return null;
  }
}

/** @type {Game["showMove"]} */
export function showMove({ type, dice }, view) {
  if (type === "keep") return ["Keep", dice.map(die)];
  return type === "bank" ? `Bank ${number(view.turn_points)}` : `Roll ${diceCount(view.dice_left)}`;
}
