// The advice page's form. You are seat 0, and all but your hand may be left as it is.

import { field, h, heaps, numberInput, range, select, sum, whose } from "../../parts.js";
import { kindOf, mahjongTile, WINDS } from "./tiles.js";

/**
 * @typedef {object} Seated
 * @property {number} points
 * @property {string[]} river
 * @property {string[]} melds their tiles, one meld after the other
 * @property {string[]} kans one tile for each closed kan
 * @property {number | null} riichi the number of its discard, or 0 if that isn't known
 */

const SUITS = [..."mps"].map((suit) => [...range(9).map((below) => below + 1 + suit), `5${suit}r`]);
const KIT = { name: "mahjong", rows: [...SUITS, [..."ESWNPFC"]], draw: mahjongTile };
const HAND = "Your tiles, the drawn one last";
const OFFER = "The discarded tile";
const SEATS = ["You", "Player 2, on your right", "Player 3, across", "Player 4, on your left"];
const USUAL_WALL = 50;

function emptyTable() {
  return {
    hand: /** @type {string[]} */ ([]),
    typed: "",
    discarder: 0,
    offer: /** @type {string[]} */ ([]),
    markers: /** @type {string[]} */ ([]),
    wind: 0,
    round: 0,
    counters: 0,
    sticks: 0,
    wall: /** @type {number | null} */ (null),
    /** @type {Seated[]} */
    seats: SEATS.map(() => ({ points: 25000, river: [], melds: [], kans: [], riichi: null })),
  };
}

/** @type {Game["positionForm"]} */
export function positionForm(changed, entered) {
  /** @type {ReturnType<typeof emptyTable>} */
  const table = { ...emptyTable(), ...entered };
  const { heap, setting, show } = heaps(changed, HAND);
  const set = (/** @type {Loose} */ owner, /** @type {string} */ key) =>
    setting((value) => (owner[key] = value));

  /** @param {string} label @param {"wind" | "round"} key @param {string[]} names @param {string} [note] */
  const oneOf = (label, key, names, note) =>
    field(label, select([...names.entries()], table[key], set(table, key)), note);

  /** @param {string} label @param {"counters" | "sticks"} key */
  const count = (label, key) =>
    field(label, numberInput(table[key], set(table, key), { min: 0, max: 99 }));

  /** @param {Seated} seated @param {number} seat */
  function player(seated, seat) {
    /** @type {[number | null, string][]} */
    const riichi = range(seated.river.length + 1).map((n) => [n, n ? `With discard ${n}` : "Yes"]);
    const limits = { min: 0, max: 1000000, step: 100 };
    return h(
      "details.seated",
      { key: `seat ${seat}` },
      h("summary", SEATS[seat], h("small", summary(seated))),
      h(
        "div.pair",
        field(`${whose(seat)} points`, numberInput(seated.points, set(seated, "points"), limits)),
        field(
          `${whose(seat)} riichi`,
          select([[null, "No"], ...riichi], declaredAt(seated), set(seated, "riichi")),
        ),
      ),
      heap(`${whose(seat)} discards, oldest first`, seated.river, KIT, 30),
      heap(`${whose(seat)} open melds, one after the other`, seated.melds, KIT, 16),
      heap(`${whose(seat)} closed kans, one tile for each`, seated.kans, KIT, 4),
    );
  }

  function typing() {
    const input = h("input", {
      type: "text",
      value: table.typed,
      placeholder: "234678m 056p 345s 11z",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: setting((/** @type {Loose} */ { target }) => (table.typed = target.value)),
    });
    const note =
      "m is characters, p circles and s bamboo, and 0 is a red five. " +
      "1z to 7z are East, South, West, North and the white, green and red dragons.";
    return h("div.typed-tiles", field("Or type your tiles", input, note));
  }

  const turns = SEATS.map((_, seat) => (seat ? `${whose(seat)} discard` : "Your own turn"));
  const rounds = [..."ESW"].flatMap((wind) => range(4).map((n) => `${WINDS[wind]} ${n + 1}`));
  /** @type {[number | null, string][]} */
  const walls = range(70).map((drawn) => [69 - drawn, String(69 - drawn)]);
  const decideOn = setting((/** @type {number} */ seat) => {
    table.discarder = seat;
    show(seat ? OFFER : HAND);
  });
  return {
    draw: () => [
      heap(HAND, table.hand, KIT, 14),
      typing(),
      field("Deciding on", select([...turns.entries()], table.discarder, decideOn)),
      table.discarder > 0 && heap(OFFER, table.offer, KIT, 1),
      heap("Dora markers", table.markers, KIT, 5),
      h(
        "div.pair",
        oneOf("Your wind", "wind", Object.values(WINDS)),
        oneOf("Round", "round", rounds),
      ),
      table.round > 3 &&
        h("p.note", "If your game always has a South round, set its length under House rules."),
      field(
        "Draws left in the wall",
        select(
          [[null, wallOf(table) === null ? "Count them" : `About ${wallOf(table)}`], ...walls],
          table.wall,
          set(table, "wall"),
        ),
      ),
      table.seats.map(player),
      h(
        "details.seated",
        h("summary", "Counters and sticks"),
        h("div.pair", count("Counters", "counters"), count("Sticks of earlier hands", "sticks")),
      ),
    ],
    view: () => viewOf(table),
    entered: () => table,
  };
}

/** What a folded part of the form holds, so that none of it is forgotten. @param {Seated} seated */
function summary({ points, river, melds, kans, riichi }) {
  const parts = [
    points.toLocaleString("en"),
    river.length > 0 && `${river.length} discarded`,
    melds.length + kans.length > 0 && "melds",
    riichi !== null && "riichi",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Its discard may have been taken out again. @param {Seated} seated */
function declaredAt({ riichi, river }) {
  return riichi !== null && riichi > river.length ? 0 : riichi;
}

/**
 * The draws left, as far as the longest row of discards tells, since the others may be left out.
 * With every row entered it is null, and the server counts exactly.
 * @param {{seats: Seated[]}} table
 */
function wallOf({ seats }) {
  const lengths = seats.map(({ river }) => river.length);
  if (Math.min(...lengths) > 0) return null;
  const longest = Math.max(...lengths);
  const melded = sum(seats.map(({ melds, kans }) => Math.ceil(melds.length / 3) + kans.length));
  return longest ? Math.max(68 - 4 * longest - melded, 0) : USUAL_WALL;
}

/** @param {string} tile */
function closedKan(tile) {
  const kind = kindOf(tile);
  return { type: "ankan", tiles: [kind[0] === "5" ? `${kind}r` : kind, kind, kind, kind] };
}

/** @param {ReturnType<typeof emptyTable>} table */
function viewOf(table) {
  const { seats, discarder, offer } = table;
  if (!table.hand.length && !table.typed.trim()) throw new Error("pick or type your tiles");
  if (discarder && !offer.length) throw new Error("pick the tile that was discarded");
  if (table.hand.length && table.typed.trim())
    throw new Error("your tiles are both picked and typed: remove one or the other");
  return {
    hand: table.hand.length ? table.hand : table.typed,
    offer: discarder ? { actor: discarder, pai: offer[0] } : null,
    dora_markers: table.markers,
    oya: (4 - table.wind) % 4,
    bakaze: "ESW"[Math.floor(table.round / 4)],
    kyoku: (table.round % 4) + 1,
    honba: table.counters,
    kyotaku: table.sticks + sum(seats.map(({ riichi }) => Number(riichi !== null))),
    tiles_left: table.wall ?? wallOf(table),
    scores: seats.map(({ points }) => points),
    riichi: seats.map(({ riichi }) => (riichi === null ? null : "accepted")),
    rivers: seats.map(({ river, riichi }) =>
      river.map((pai, before) => ({ pai, riichi: before + 1 === riichi })),
    ),
    melds: seats.map(({ melds, kans }) => [melds.join(" "), ...kans.map(closedKan)]),
  };
}
