// A play shown on the board one step at a time: the coach's, or else the latest of another seat.

import { eventNamer, h, icon } from "../../parts.js";
import { layoutOf, tileOf } from "./layout.js";
import { latestPlay } from "./marks.js";
import { tellStep } from "./words.js";

/**
 * @import { Layout } from "./layout.js"
 * @typedef {{action: string, meld: string[], origins: (number | null)[]}} Step
 * @typedef {{title: string, table: string[][], rack: string[], steps: Step[], own: boolean}} Shown
 */

export class Walkthrough {
  /** @type {Shown | null} */
  #play = null;
  /** How many steps have been made; null while the board shows the real table. @type {number | null} */
  #made = null;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Close if the play to show is another one. @param {Scene} scene */
  follow(scene) {
    const play = playIn(scene);
    if (JSON.stringify(play) !== JSON.stringify(this.#play)) this.#made = null;
    this.#play = play;
  }

  /** What to draw in the real table's place, with the meld that has just been made. */
  get frame() {
    if (!this.#play || this.#made === null) return null;
    const { table, rack, steps, own } = this.#play;
    const start = layoutOf(table, rack);
    // Another seat's tiles mustn't be taken for their twins on your rack.
    if (!own) start.rack = start.rack.map((piece) => `${piece} theirs`);
    return { ...after(start, steps.slice(0, this.#made)), own };
  }

  controls() {
    const [play, made] = [this.#play, this.#made];
    if (!play) return null;
    const go = (/** @type {number | null} */ to) => () => {
      this.#made = to;
      this.#redraw();
    };
    // The way on keeps its key, and so the keyboard's focus, from the first step to the last.
    const onward = (/** @type {string} */ label, /** @type {number | null} */ to) =>
      h("button", { key: "on", onclick: go(to) }, label);
    if (made === null) return h("div.walkthrough", onward(`Show ${play.title} step by step`, 1));
    const { steps, table } = play;
    const last = made === steps.length;
    const words = made
      ? [h("strong", `Step ${made} of ${steps.length}. `), tellStep(steps[made - 1], table)]
      : "The table before the play.";
    const back = { key: "back", "aria-label": "Step back", disabled: !made, onclick: go(made - 1) };
    return h(
      "div.walkthrough",
      h("p", { key: "words", "aria-live": "polite" }, words),
      h("button", back, icon("back")),
      onward(last ? "Done" : "Next", last ? null : made + 1),
      !last &&
        h("button", { key: "close", "aria-label": "Close", onclick: go(null) }, icon("close")),
    );
  }
}

/** @param {Scene} scene @returns {Shown | null} */
function playIn(scene) {
  const { advice, view } = scene;
  if (advice?.steps?.length) {
    const { table, rack } = view;
    return { title: "the coach's play", table, rack, steps: advice.steps, own: true };
  }
  const { play, before } = latestPlay(scene) ?? {};
  if (!play?.steps?.length || !before) return null;
  const title = `${eventNamer(scene, play)(play.seat)}'s play`;
  return { title, table: before, rack: play.tiles, steps: play.steps, own: false };
}

/**
 * Each new meld goes beside the old one that it first takes from.
 * @param {Layout} layout
 * @param {Step[]} steps
 */
function after(layout, steps) {
  const [remains, rack] = [layout.table.map((meld) => [...meld]), [...layout.rack]];
  /** @type {string[][][]} */
  const beside = [...remains.map(() => []), []];
  /** @type {string[]} */
  let latest = [];
  for (const { meld, origins } of steps) {
    latest = meld.flatMap((tile, at) => {
      const origin = origins[at];
      const from = origin === null ? rack : remains[origin];
      return from.splice(from.map(tileOf).indexOf(tile), 1);
    });
    beside[origins.find((origin) => origin !== null) ?? remains.length].push(latest);
  }
  const table = beside.flatMap((melds, place) => [remains[place] ?? [], ...melds]);
  return { table: table.filter((meld) => meld.length), rack, latest };
}
