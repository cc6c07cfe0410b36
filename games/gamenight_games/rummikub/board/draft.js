// A turn in the making: its steps, the tiles that are picked up, and the order of the rack.

import { memoryOf, without } from "../../parts.js";
import { inOrderOf, isOwn, layoutOf, moved, sorted, tileOf } from "./layout.js";

/** @import { Layout, Place } from "./layout.js" */

export class Draft {
  /** @type {string[]} */
  picked = [];
  /** The pieces that were moved last. @type {string[]} */
  moved = [];
  /** Whether the table may be changed now. */
  open = false;
  /** The position that the steps start from. */
  #position = "";
  /** @type {Layout[]} */
  #steps = [];
  /** A way of sorting, or the tiles as their owner has put them. @type {string | string[]} */
  #order = "colour";
  /** @type {Layout | undefined} */
  #sent;
  #host;
  #memory;

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    this.#memory = memoryOf(host, "draft");
    const saved = this.#memory.read();
    if (saved) [this.#position, this.#steps, this.#order] = saved;
  }

  /** Start again if the position is another one. @param {Scene} scene */
  follow({ view: { table, rack, stock, passes }, moves }) {
    this.open = moves.length > 0;
    const position = JSON.stringify([table, rack, stock, passes]);
    if (position === this.#position) return;
    this.#position = position;
    this.moved = [];
    this.#steps = [layoutOf(table, rack ?? [])];
    this.picked = this.picked.filter((piece) => this.#steps[0].rack.includes(piece));
  }

  /** @returns {Layout} */
  get layout() {
    const { table, rack } = this.#steps[this.#steps.length - 1];
    const order = this.#order;
    return { table, rack: Array.isArray(order) ? inOrderOf(rack, order) : sorted(rack, order) };
  }

  get changed() {
    return this.#steps.length > 1;
  }

  get isAsSent() {
    return this.#sent === this.#steps.at(-1);
  }

  get nextSort() {
    return this.#order === "colour" ? "number" : "colour";
  }

  /** @param {string[]} pieces @param {Place["row"]} row */
  allows(pieces, row) {
    return row === "rack" ? pieces.every(isOwn) : this.open;
  }

  /** @param {string[]} pieces @param {Place} place */
  move(pieces, place) {
    if (pieces.length && this.allows(pieces, place.row)) {
      const before = this.layout;
      const after = moved(before, pieces, place);
      if (JSON.stringify(after.table) !== JSON.stringify(before.table)) this.#steps.push(after);
      else if (place.row === "rack") this.#order = after.rack.map(tileOf);
      this.picked = [];
      this.moved = pieces;
    }
    this.#save();
  }

  /** @param {string} piece */
  toggle(piece) {
    const { picked } = this;
    this.pick(picked.includes(piece) ? without(picked, [piece]) : [...picked, piece]);
  }

  /** @param {string[]} pieces */
  pick(pieces) {
    this.picked = pieces;
    this.#host.redraw();
  }

  sort() {
    this.#order = this.nextSort;
    this.#save();
  }

  /** @param {number} count how many steps to take back */
  undo(count) {
    this.#steps = this.#steps.slice(0, Math.max(1, this.#steps.length - count));
    this.picked = [];
    this.#save();
  }

  send() {
    this.#sent = this.#steps.at(-1);
    this.#host.play({ type: "play", table: this.layout.table.map((meld) => meld.map(tileOf)) });
  }

  #save() {
    this.#memory.write([this.#position, this.#steps, this.#order]);
    this.#host.redraw();
  }
}
