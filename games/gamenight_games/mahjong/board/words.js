// Mahjong in words: its rules, its log and its moves.

import { h, labelled, number, whom } from "../../parts.js";
import { kindOf, nameOf, together, WINDS } from "./tiles.js";
import { DRAWS, YAKU } from "./yaku.js";

/** @type {Record<string, string>} */
const CALLS = { chi: "Chi", pon: "Pon", daiminkan: "Kan", ankan: "Kan", kakan: "Kan" };
const COMMON_YAKU = [
  "riichi",
  "menzen_tsumo",
  "tanyao",
  "chun",
  "seat_wind",
  "toitoi",
  "honitsu",
  "chiitoitsu",
];

export function howToPlay() {
  const term = (/** @type {string} */ name, /** @type {string} */ meaning) =>
    h("li", h("strong", name), ` ${meaning}`);
  const sets = [
    ["2m", "3m", "4m"],
    ["5p", "6p", "7p"],
    ["3s", "3s", "3s"],
    ["C", "C", "C"],
    ["E", "E"],
  ];
  return [
    h(
      "p",
      "Draw a tile and discard one, until you hold four sets and a pair. " +
        "A set is a run in one suit, or three alike.",
    ),
    h("p.example", sets.map(together)),
    h(
      "p",
      "A win also needs a yaku, a scoring pattern. The easiest way to one is to pass on every " +
        "call, and declare riichi when its button appears. The most points win the match.",
    ),
    h("h3", "The buttons"),
    h(
      "ul",
      term(
        "Riichi",
        "bets 1,000 that you will win. You are one tile away, and your hand is then fixed.",
      ),
      term(
        "Chi, pon and kan",
        "take a discard for a run, a triplet or four alike. That rules out riichi.",
      ),
      term("Tsumo", "wins on your own draw, and everyone pays."),
      term("Ron", "wins on a discard, and its owner pays."),
      term("Pass calls", "passes every chi, pon and kan for you, but never a win."),
      term("Take wins", "declares tsumo and ron for you."),
    ),
    h("h3", "On the table"),
    h(
      "ul",
      term("Dora", "are bonus tiles, marked with a star. They are no yaku."),
      term("Furiten", "means that you have discarded or passed a tile that you wait on: no ron."),
      term("Sticks", "are riichi bets, which lie on the table until somebody wins."),
      term("Counters", "come with each draw or dealer's win, and add 300 each to the next win."),
      term("Safe tiles", "against a player are those in that player's own discards."),
    ),
    h("h3", "Common yaku"),
    h(
      "ul",
      COMMON_YAKU.map((yaku) => term(`${labelled(yaku)}:`, YAKU[yaku].toLowerCase())),
    ),
  ];
}

/** @param {Loose} win @param {(seat: number) => string} name */
export function headline({ actor, target }, name) {
  return `${name(actor)} won by ${actor === target ? "tsumo" : `ron from ${whom(name(target))}`}`;
}

/** @type {Game["tell"]} */
export function tell(event, name) {
  const { type, actor, pai } = event;
  switch (type) {
    case "start_kyoku":
      return `${WINDS[event.bakaze]} ${event.kyoku}: ${whom(name(event.oya))} dealt.`;
    case "tsumo":
      return pai === "?" ? null : `${name(actor)} drew ${nameOf(pai)}.`;
    case "dahai":
      return `${name(actor)} discarded ${nameOf(pai)}.`;
    case "reach":
      return `${name(actor)} declared riichi!`;
    case "chi":
    case "pon":
    case "daiminkan":
      return `${name(actor)} called ${CALLS[type].toLowerCase()} on ${nameOf(pai)}.`;
    case "ankan":
    case "kakan":
      return `${name(actor)} made a kan of ${nameOf(kindOf(event.consumed[0]))}.`;
    case "dora":
      return `A new dora marker was turned: ${nameOf(event.dora_marker)}.`;
    case "hora":
      return `${headline(event, name)}, for ${number(event.hora_points)}.`;
    case "ryukyoku":
      return `${DRAWS[event.reason]}.`;
    default:
      return null;
  }
}

/** @type {Game["tell"]} */
export function caption({ type, actor }, name) {
  if (type === "reach_accepted") return `${name(actor)} put down a stick of 1,000.`;
  return type === "tsumo" ? `${name(actor)} drew a tile.` : null;
}

/** @type {Game["showMove"]} */
export function showMove({ type, pai, consumed, actor, target, tsumogiri }) {
  if (type === "dahai") return ["Discard", together([pai]), tsumogiri && h("small", "just drawn")];
  if (type === "hora") return actor === target ? "Tsumo: win" : "Ron: win";
  if (type in CALLS) return [CALLS[type], together(type === "kakan" ? [pai] : consumed)];
  return { reach: "Riichi", ryukyoku: "Call the hand off", none: "Pass" }[type];
}

/** @param {string} message */
export function reword(message) {
  return message.replace(/\b(?:[1-9][mps]r?|[ESWNPFC])\b/g, nameOf);
}
