// The dialog that sets a match up. Its defaults are a match against a bot.

import { askForSeat } from "../api/rest.js";
import { goTo, keepTicket } from "../api/tickets.js";
import { account, hasPlayers } from "../players/account.js";
import { ratedSizes, ratedSwitch } from "../players/rated.js";
import { quickMatch } from "../table/seating.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, segments, select, stepper } from "../ui/fields.js";
import { range } from "../ui/lists.js";
import { attempt, inWords } from "../ui/notices.js";
import { inBrowser } from "../ui/storage.js";
import { duration, labelled } from "../ui/words.js";
import { nameField, playerName } from "./name.js";
import { fitted, optionsForm } from "./options.js";

/** @type {[string, string][]} */
const COMPANY = [
  ["bots", "Bots"],
  ["friends", "Friends"],
  ["anyone", "Quick match"],
];
/** @type {[number, string][]} */
export const BOT_DELAYS = [
  [1400, "Slow"],
  [750, "Normal"],
  [300, "Fast"],
  [0, "Instant"],
];
export const CLOCKS = [0, 15, 30, 60, 120, 300, 3600, 86_400, 3 * 86_400, 7 * 86_400];
const CLOCK_IF_NONE = 60;
const CALL_CLOCKS = [0, 5, 10, 20, 60];
const BREAKS = [15, 30, 60, 300];

/**
 * @typedef {object} Plan
 * @property {string} company
 * @property {string} level
 * @property {string[]} others every seat but the first, as the API names it
 * @property {Options} options as they were chosen, maybe for another number of seats
 * @property {number} [seconds] until it is chosen, it follows the company, as `hints` does
 * @property {boolean} [hints]
 * @property {number} [callSeconds] until it is chosen, the server's default
 * @property {number} breakSeconds
 * @property {number} delay
 * @property {boolean} listed
 * @property {boolean} seatless
 * @property {string} title
 * @property {string} pool
 * @property {string} opponent the name of a player to challenge to the second seat, or nothing
 * @property {boolean} rated
 */

/** @param {GameInfo & Game} game @param {string} [opponent] */
export function openSetup(game, opponent = "") {
  const { level: last, delay = 750 } = inBrowser.read("bots") ?? {};
  const level = [last, "normal"].find((each) => game.bots.includes(each)) ?? game.bots[0];
  /** @type {Plan} */
  let plan = {
    company: opponent ? "friends" : "bots",
    others: opponent
      ? ["open", ...range(Math.max(0, game.min_seats - 2)).map(() => `bot:${level}`)]
      : range(game.min_seats - 1).map(() => `bot:${level}`),
    level,
    delay,
    options: {},
    listed: false,
    seatless: false,
    title: "",
    pool: "",
    opponent,
    rated: false,
    breakSeconds: 30,
  };
  let failure = "";

  /** @param {Partial<Plan>} changes */
  function change(changes) {
    plan = { ...plan, ...changes };
    failure = "";
    redraw();
  }

  const onsubmit = attempt(() =>
    start(game, plan).catch((error) => {
      failure = inWords(error);
      redraw();
    }),
  );
  const verbs = { bots: "Play", friends: "Create the table", anyone: "Find a table" };
  const redraw = openDialog(game.name, () =>
    h(
      "form.setup",
      { onsubmit },
      h(
        "div.body",
        basics(game, plan, change),
        plan.company !== "anyone" && extras(game, plan, change),
      ),
      h(
        "div.footing",
        failure && h("p.failure", { role: "alert" }, failure),
        h(
          "button.primary",
          { autofocus: true },
          settled(game, plan).opponent ? "Send the challenge" : Reflect.get(verbs, plan.company),
        ),
      ),
    ),
  );
}

/**
 * What a plan comes to, with its company and its number of seats.
 * @param {GameInfo} game
 * @param {Plan} plan
 */
function settled(game, plan) {
  const alone = plan.company === "bots";
  const seatless = plan.seatless && plan.company === "friends";
  const opponent = plan.company === "friends" && !seatless ? plan.opponent.trim() : "";
  const rated = plan.rated && Boolean(account());
  const [least, most] = rated
    ? [Math.min(...ratedSizes(game)), Math.max(...ratedSizes(game))]
    : [Math.max(game.min_seats, opponent ? 2 : 0), game.max_seats];
  const size = Math.max(least, Math.min(most, plan.others.length + 1));
  const filler = alone ? `bot:${plan.level}` : "open";
  const others = range(size - 1).map((seat) => plan.others[seat] ?? filler);
  const hasRivals = Boolean(opponent) || others.some((each) => !each.startsWith("bot:"));
  const needsClock = rated && hasRivals;
  const seconds = plan.seconds ?? (alone ? 0 : game.turn_seconds);
  return {
    ...plan,
    ...fitted(game, rated ? {} : plan.options, size),
    others,
    opponent,
    least,
    most,
    needsClock,
    seconds: needsClock ? seconds || game.turn_seconds || CLOCK_IF_NONE : seconds,
    callSeconds: needsClock ? plan.callSeconds || undefined : plan.callSeconds,
    hints: !rated && (plan.hints ?? alone),
    seatless,
    // In a listed match, a host without a seat would have no rights.
    listed: plan.listed && plan.company === "friends" && !seatless,
  };
}

/** @param {GameInfo} game @param {Plan} plan @param {(changes: Partial<Plan>) => void} change */
function basics(game, plan, change) {
  const { company, level, others, notes, listed, seatless, title, least, most, opponent } = settled(
    game,
    plan,
  );
  const friend = plan.seatless ? "reserved" : "open";
  /** @param {number} seats */
  const resize = (seats) =>
    change({ others: range(seats - 1).map((seat) => others[seat] ?? others[others.length - 1]) });
  /** @param {boolean} to */
  function stepAside(to) {
    const kind = to ? "reserved" : "open";
    change({ seatless: to, others: others.map((each) => (each === friend ? kind : each)) });
  }
  /** @type {[string, string][]} */
  const levels = game.bots.map((bot) => [bot, labelled(bot)]);
  return [
    segments("Play with", COMPANY, company, (to) =>
      change({ company: to, others: others.map(() => (to === "bots" ? `bot:${level}` : friend)) }),
    ),
    !seatless && nameField(),
    company === "friends" &&
      hasPlayers &&
      !seatless &&
      game.max_seats > 1 &&
      field(
        "Challenge",
        optionalText(plan.opponent, (to) => change({ opponent: to }), "A player's name"),
      ),
    ratedSwitch(game, plan.rated, (to) => change({ rated: to })),
    least < most && stepper("Players", others.length + 1, [least, most], resize),
    company !== "anyone" && notes.length > 0 && h("p.note", { role: "status" }, notes.join(" ")),
    company === "bots" &&
      h(
        "div.field.across",
        h("span", "Level"),
        segments("Level", levels, level, (to) =>
          change({ level: to, others: others.map((each) => each.replace(/^bot:.*/, `bot:${to}`)) }),
        ),
      ),
    company === "friends" && [
      field(
        "Title",
        optionalText(title, (to) => change({ title: to })),
      ),
      !opponent &&
        field(
          "Host without playing",
          checkbox(seatless, stepAside),
          seatless
            ? "Each seat gets a link of its own. You can pause, announce and substitute."
            : "",
        ),
      !seatless &&
        field(
          "List in the lobby",
          checkbox(listed, (to) => change({ listed: to })),
          opponent
            ? "Anyone can then watch."
            : "You get a link to send. A listed table is open to anyone.",
        ),
    ],
    company === "anyone" && [
      field(
        "Group",
        optionalText(plan.pool, (to) => change({ pool: to })),
        "You meet only those who type the same.",
      ),
      h(
        "p.note",
        "You join whoever else is looking, with the standard rules. After 15 seconds, bots take " +
          "the empty seats.",
      ),
    ],
  ];
}

/** @param {string} value @param {(value: string) => void} change */
function optionalText(value, change, placeholder = "Optional") {
  const oninput = (/** @type {Loose} */ event) => change(event.target.value);
  return h("input", { type: "text", maxlength: 64, placeholder, value, oninput });
}

/**
 * @param {GameInfo & Game} game
 * @param {Plan} plan
 * @param {(changes: Partial<Plan>) => void} change
 */
function extras(game, plan, change) {
  const {
    others,
    options,
    seconds,
    delay,
    hints,
    seatless,
    opponent,
    rated,
    needsClock,
    callSeconds,
  } = settled(game, plan);
  const allowed = (/** @type {number[]} */ clocks) => clocks.filter((each) => each || !needsClock);
  /** @type {[string, string][]} */
  const sitters = game.bots.map((bot) => [`bot:${bot}`, `${labelled(bot)} bot`]);
  /** @type {(choices: number[], unit?: string) => [number, string][]} */
  const times = (choices, unit = "") =>
    choices.map((each) => [each, each ? duration(each) + unit : "No clock"]);
  const seat = (/** @type {string} */ sitter, /** @type {number} */ index) =>
    field(
      `Seat ${index + 2}`,
      select([["open", "A friend"], ["reserved", "Reserved, by link"], ...sitters], sitter, (to) =>
        change({ others: others.with(index, to) }),
      ),
    );
  return [
    h(
      "details",
      h("summary", "Seats and clock"),
      h(
        "div.options",
        others.map(seat).slice(opponent ? 1 : 0),
        field(
          "Clock",
          select(times(allowed(CLOCKS), " a move"), seconds, (to) => change({ seconds: to })),
        ),
        game.inPrivate &&
          field(
            "Time for a call",
            select([[undefined, "Automatic"], ...times(allowed(CALL_CLOCKS))], callSeconds, (to) =>
              change({ callSeconds: to }),
            ),
          ),
        game.endsHand &&
          field(
            "Between hands",
            select(times(BREAKS), plan.breakSeconds, (to) => change({ breakSeconds: to })),
          ),
        field(
          "Bots' speed",
          select(BOT_DELAYS, delay, (to) => change({ delay: to })),
        ),
        !rated &&
          field(
            "Allow hints",
            checkbox(hints, (to) => change({ hints: to })),
          ),
      ),
    ),
    !rated &&
      h(
        "details",
        h("summary", "House rules"),
        optionsForm(game, options, (to) => change({ options: to }), others.length + 1, !seatless),
      ),
  ];
}

/** @param {GameInfo} game @param {Plan} plan */
async function start(game, plan) {
  const {
    company,
    level,
    others,
    options,
    seconds,
    delay,
    hints,
    listed,
    seatless,
    title,
    opponent,
    rated,
    callSeconds,
  } = settled(game, plan);
  if (company === "anyone") {
    // A phone's keyboard capitalises by itself, and adds a space.
    const pool = plan.pool.trim().normalize().toLowerCase() || undefined;
    goTo(
      await quickMatch({ game: game.id, name: playerName(), size: others.length + 1, pool, rated }),
    );
    return;
  }
  inBrowser.write("bots", { level, delay });
  const ticket = await askForSeat("matches", {
    game: game.id,
    name: seatless ? undefined : playerName(),
    title: company === "friends" ? title.trim() : undefined,
    seats: [
      seatless ? "reserved" : "open",
      ...(opponent ? others.with(0, `player:${opponent}`) : others),
    ],
    sit: seatless ? false : undefined,
    rated,
    options: { first_seat: "random", ...options },
    public: listed,
    turn_seconds: seconds,
    call_seconds: callSeconds,
    break_seconds: plan.breakSeconds,
    bot_delay_ms: delay,
    hints,
  });
  keepTicket(ticket);
  goTo(ticket.match);
}
