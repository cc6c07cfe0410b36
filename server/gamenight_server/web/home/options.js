// House rules: a form made from a game's option schema.

import { h } from "../ui/dom.js";
import { checkbox, field, numberInput, select } from "../ui/fields.js";
import { range } from "../ui/lists.js";
import { labelled, listed, number } from "../ui/words.js";

/**
 * @param {GameInfo} game
 * @param {Options} chosen the preset, and the options that override it
 * @param {(chosen: Options) => void} change
 * @param {number} [seats] without it, the options that name seats are left out
 * @param {boolean} [seated] whether the first seat is the viewer's
 */
export function optionsForm(game, chosen, change, seats, seated = true) {
  const values = inFull(game, chosen);
  /** @type {[string | null, string][]} */
  const presets = game.presets.map((name) => [name, labelled(name)]);
  const pick = (/** @type {string | null} */ preset) => change(withPreset(game, chosen, preset));
  return h(
    "div.options",
    presets.length > 0 &&
      field(
        "Preset",
        select([[null, "Standard"], ...presets], chosen.preset ?? null, pick),
        presetSets(game, chosen.preset),
      ),
    Object.entries(game.options.properties).map(([name, schema]) => {
      const set = (/** @type {Loose} */ value) => change({ ...chosen, [name]: value });
      if (name === "first_seat")
        return seats && firstSeat(schema, chosen[name], set, seats, seated);
      const input = name !== "preset" && control(schema, values[name], set, seats);
      return input && field(schema.title, input, schema.anyOf ? "" : explained(schema));
    }),
  );
}

/**
 * A preset sets the rules that it is about, and leaves every other choice alone.
 * @param {GameInfo} game
 * @param {Options} chosen
 * @param {string | null} preset
 */
function withPreset(game, chosen, preset) {
  const set = game.preset_options[preset ?? ""] ?? {};
  const kept = Object.entries(chosen).filter(([name]) => name !== "preset" && !(name in set));
  return Object.fromEntries(preset ? [...kept, ["preset", preset]] : kept);
}

/** @param {GameInfo} game @param {string} [preset] */
function presetSets(game, preset = "") {
  const names = Object.keys(game.preset_options[preset] ?? {});
  const titles = names.map((name) => game.options.properties[name].title);
  return titles.length > 0 ? `It sets ${listed(titles)}.` : "";
}

/**
 * The choices that name seats, for this many. Groups are dealt again, and what can't be is told of.
 * @param {GameInfo} game
 * @param {Options} chosen
 * @param {number} seats
 * @returns {{options: Options, notes: string[]}}
 */
export function fitted(game, chosen, seats) {
  const options = { ...chosen };
  const notes = [];
  for (const [name, value] of Object.entries(chosen)) {
    if (name === "first_seat" && value >= seats) options[name] = "random";
    if (Array.isArray(value)) {
      [options[name]] = groupings(seats).find(([groups]) => groups?.length === value.length) ?? [
        null,
      ];
    }
    if (JSON.stringify(options[name]) !== JSON.stringify(value)) {
      const now = options[name] === null ? "none" : shown(options[name]);
      notes.push(`${game.options.properties[name].title} with ${seats} players: ${now}.`);
    }
  }
  return { options, notes };
}

/** @param {GameInfo} game @param {Options} chosen @returns {Options} */
export function inFull(game, chosen) {
  const defaults = Object.entries(game.options.properties).map(([name, { default: value }]) => [
    name,
    value,
  ]);
  return { ...Object.fromEntries(defaults), ...game.preset_options[chosen.preset], ...chosen };
}

/**
 * The house rules that differ from the standard ones.
 * @param {GameInfo} game
 * @param {Options} options
 */
export function unusualRules(game, options) {
  return Object.entries(game.options.properties)
    .filter(([name]) => !["preset", "first_seat"].includes(name))
    .filter(([name, schema]) => (options[name] ?? null) !== schema.default)
    .map(([name, schema]) => `${schema.title}: ${shown(options[name])}`);
}

/**
 * @param {Loose} schema
 * @param {Loose} value
 * @param {(value: Loose) => void} set
 * @param {number} [seats]
 */
function control(schema, value, set, seats) {
  if (schema.enum) {
    const choices = schema.enum.map((/** @type {string} */ each) => [each, labelled(each)]);
    return choices.length > 1 && select(choices, value, set);
  }
  if (schema.type === "boolean") return checkbox(value, set);
  if (schema.type === "integer") {
    const { minimum: min, maximum: max, multipleOf: step } = schema;
    return numberInput(value, set, { min, max, step });
  }
  const groupsSeats = schema.anyOf?.[0].items?.type === "array";
  return groupsSeats && seats && seats > 2 ? select(groupings(seats), value, set) : null;
}

/**
 * @param {Loose} schema
 * @param {Loose} value
 * @param {(value: Loose) => void} set
 * @param {number} seats
 * @param {boolean} seated
 */
function firstSeat(schema, value, set, seats, seated) {
  /** @type {[string | number, string][]} */
  const choices = range(seats).map((seat) => [seat, seat || !seated ? `Seat ${seat + 1}` : "You"]);
  return field(schema.title, select([["random", "Random"], ...choices], value ?? "random", set));
}

/** Ways to deal the seats out into groups. @param {number} seats @returns {[Loose, string][]} */
function groupings(seats) {
  const dealt = range(Math.ceil(seats / 2) - 1).map((more) =>
    range(more + 2).map((group) => range(seats).filter((seat) => seat % (more + 2) === group)),
  );
  return [null, ...dealt].map((groups) => [groups, groups ? shown(groups) : "None"]);
}

/** A description, with the choices spelt as the form spells them. @param {Loose} schema */
function explained({ description = "", enum: choices = [] }) {
  return description.replace(/\w+(?=:)/g, (/** @type {string} */ word) =>
    choices.includes(word) ? labelled(word) : word,
  );
}

/** @param {Loose} value */
function shown(value) {
  if (Array.isArray(value)) {
    const named = (/** @type {number[]} */ group) => group.map((seat) => seat + 1).join("+");
    return `Seats ${value.map(named).join(" v ")}`;
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? number(value) : String(value).replaceAll("_", " ");
}
