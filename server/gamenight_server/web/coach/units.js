// What the bots' values mean, so that each is labelled as what it is.

import { labelled, number } from "../ui/words.js";

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {string} [meaning] a line for somebody who has never seen it
 * @property {(value: number) => string} show
 * @property {number} grain the smallest difference that `show` shows
 * @property {Forecast} [forecast] for a unit that foretells how the whole match will end
 *
 * @typedef {object} Forecast
 * @property {(seats: number) => number} most
 * @property {(result: Result, seat: number) => number} outcome what it came to
 */

/** @type {Record<string, Unit>} */
const UNITS = {
  win_probability: {
    name: "Chance of winning",
    meaning:
      "A chance of 60% means that you would win 60 matches in 100 from here, playing on as advised.",
    grain: 0.001,
    show: (value) => (value > 0.9995 && value < 1 ? ">99.9%" : `${(100 * value).toFixed(1)}%`),
    forecast: { most: () => 1, outcome: ({ winners }, seat) => Number(winners.includes(seat)) },
  },
  opponents_beaten: {
    name: "Opponents beaten, on average",
    meaning: "How many players will finish below you, on average: 0 is certain last place.",
    grain: 0.01,
    show: (value) => value.toFixed(2),
    forecast: {
      most: (seats) => seats - 1,
      outcome: ({ places = [] }, seat) => {
        const below = places.filter((place) => place > places[seat]).length;
        return below + (places.filter((place) => place === places[seat]).length - 1) / 2;
      },
    },
  },
  tiles: { name: "Tiles", meaning: "How many tiles the move lays.", grain: 0.01, show: rounded },
};

/** @param {string} name @returns {Unit} */
export function unitNamed(name) {
  return UNITS[name] ?? { name: labelled(name), grain: 0.01, show: rounded };
}

/** A gain or a loss, with its sign. @param {Unit} unit @param {number} change */
export function showChange(unit, change) {
  const size = unit.show(Math.abs(change));
  if (!/[1-9]/.test(size)) return size;
  return (change < 0 ? "−" : "+") + size;
}

/** @param {number} value */
function rounded(value) {
  return number(Math.round(100 * value) / 100 || 0);
}
