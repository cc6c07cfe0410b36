// The way from the first forecast to the result, in as many parts as can be told apart.

import { h } from "../ui/dom.js";
import { sum } from "../ui/lists.js";
import { showChange } from "./units.js";

/** @import { Unit } from "./units.js" */

/**
 * @param {Reviewed[]} decisions
 * @param {Unit} unit
 * @param {number} seats
 * @param {number | null} outcome
 */
export function luckAndPlay(decisions, unit, seats, outcome) {
  // Parts are rounded first, so that they add up as they are shown.
  const shown = (/** @type {number} */ value) => Math.round(value / unit.grain) * unit.grain;
  const play = shown(-sum(decisions.map(({ cost }) => cost)));
  const measured = decisions.every(({ luck }) => luck !== undefined);
  if (!measured && unit.forecast && -play > unit.forecast.most(seats)) {
    return h(
      "p.note",
      "The costs of your decisions overlap, as they do when one chance is let go again and again, " +
        "so play can't be told from luck in this match.",
    );
  }
  if (outcome === null) {
    const counts = unit.name.toLowerCase();
    const why = unit.forecast
      ? "the match was not played to its end"
      : `these values count ${counts}, not chances`;
    const cost = `${unit.show(-play)}${unit.forecast ? "" : ` ${counts}`}`;
    return h("p.note", `Your decisions cost ${cost} in all. Luck can't be measured, since ${why}.`);
  }
  const start = shown(decisions[0].best_value);
  const dice = shown(sum(decisions.map(({ luck }) => luck ?? 0)));
  /** @type {Record<string, number>} */
  const parts = {
    "Your play": play,
    ...(measured && { "Your dice": dice }),
    "All the rest": outcome - start - play - dice,
  };
  const scale = Math.max(...Object.values(parts).map(Math.abs)) || 1;
  const share = (/** @type {[string, number]} */ [name, change]) =>
    h(
      "div.share",
      h("dt", name),
      h(
        "dd",
        h("span.gauge", {
          class: { loss: change < 0 },
          style: { "--size": Math.abs(change) / scale },
        }),
        h("span.value", showChange(unit, change)),
      ),
    );
  return [
    h("dl", Object.entries(parts).map(share)),
    h(
      "p.note",
      `Together they took you from ${unit.show(start)} to ${unit.show(outcome)}. Your play is ` +
        "what your decisions cost beside the best ones. ",
      measured
        ? "Your dice are how far your own rolls beat average ones. The rest came in turns that " +
            "you didn't play, from dice and decisions alike."
        : "The rest is luck, the others' play and the forecast's own errors, which can't be told " +
            "apart in this game.",
    ),
  ];
}
