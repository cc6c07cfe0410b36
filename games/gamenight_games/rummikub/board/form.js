// The advice page's form. You are seat 0.

import { checkbox, field, h, heaps, range, select, stepper, whose } from "../../parts.js";
import { COLOURS, HIGHEST, JOKER, numberTile } from "./pieces.js";

const RUNS = Object.keys(COLOURS).map((colour) =>
  range(HIGHEST).map((below) => colour + (below + 1)),
);
const KIT = { name: "numbers", rows: [...RUNS, [JOKER]], draw: numberTile };
const RACK = "Your rack";
const [DEALT, FULLEST_STOCK, LARGEST_RACK] = [14, 78, 92];

function emptyTable() {
  return {
    rack: /** @type {string[]} */ ([]),
    typed: "",
    melds: /** @type {string[][]} */ ([]),
    opened: true,
    seats: 2,
    stock: /** @type {number | null} */ (null),
    /** By seat. @type {{size: number | null, opened: boolean}[]} */
    others: range(4).map(() => ({ size: null, opened: true })),
  };
}

/** @type {Game["positionForm"]} */
export function positionForm(changed, entered) {
  /** @type {ReturnType<typeof emptyTable>} */
  const table = { ...emptyTable(), ...entered };
  const { heap, setting, show } = heaps(changed, RACK);
  const set = (/** @type {Loose} */ owner, /** @type {string} */ key) =>
    setting((value) => (owner[key] = value));
  const addMeld = setting(() => show(`Meld ${table.melds.push([])}`));

  /** @param {string} label @param {Loose} owner @param {string} key @param {number[]} numbers */
  function count(label, owner, key, numbers) {
    /** @type {[number | null, string][]} */
    const known = numbers.map((each) => [each, String(each)]);
    return field(label, select([[null, "Not counted"], ...known], owner[key], set(owner, key)));
  }

  /** @param {number} seat */
  function other(seat) {
    const player = table.others[seat];
    return h(
      "div.pair",
      { key: `seat ${seat}` },
      count(`${whose(seat)} tiles`, player, "size", range(LARGEST_RACK + 1).slice(1)),
      table.melds.flat().length > 0 &&
        field(`Player ${seat + 1} has opened`, checkbox(player.opened, set(player, "opened"))),
    );
  }

  const typing = () =>
    h("input", {
      type: "text",
      value: table.typed,
      placeholder: "red 5, b12, joker",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: setting((/** @type {Loose} */ { target }) => (table.typed = target.value)),
    });
  return {
    draw: () => [
      heap(RACK, table.rack, KIT),
      field("Or type your tiles", typing(), "k is black, b blue, r red, and o or y orange."),
      table.melds.map((meld, index) => heap(`Meld ${index + 1}`, meld, KIT)),
      h("button", { type: "button", onclick: addMeld }, "Add a meld from the table"),
      field("You have made your opening", checkbox(table.opened, set(table, "opened"))),
      stepper("Players", table.seats, [2, 4], set(table, "seats")),
      range(table.seats).slice(1).map(other),
      count("Tiles in the stock", table, "stock", range(FULLEST_STOCK + 1)),
      h("p.note", `With nothing counted, the others are taken to hold ${DEALT} tiles each.`),
    ],
    view: () => viewOf(table),
    entered: () => table,
  };
}

/** @param {ReturnType<typeof emptyTable>} entered */
function viewOf({ rack, typed, melds, opened, seats, stock, others }) {
  if (!rack.length && !typed.trim()) throw new Error("pick or type your tiles");
  if (rack.length && typed.trim())
    throw new Error("your tiles are both picked and typed: remove one or the other");
  const table = melds.filter((meld) => meld.length);
  const players = others.slice(1, seats);
  const sizes = players.map(({ size }) => size);
  if (sizes.includes(null) && sizes.some(Boolean))
    throw new Error("count the tiles of all the other players, or of none");
  return {
    rack: rack.length ? rack : typed,
    table,
    opened: [opened, ...players.map((player) => player.opened && table.length > 0)],
    rack_sizes: sizes.includes(null) ? null : [null, ...sizes],
    stock,
  };
}
