// Who sat where, and when. What a seat did is put down to whoever had it at that version.

import { timeOfDay } from "../ui/words.js";

/** @typedef {Pick<State, "seats" | "seat" | "version">} Seating */

/**
 * What the viewer calls each seat, by default at the version on show.
 * @param {Seating} table
 * @param {number} [version]
 */
export function namer(table, version = table.version) {
  const sitters = table.seats.map((seat) => holderAt(seat, version));
  return (/** @type {number} */ seat) => {
    const { name } = sitters[seat];
    if (seat === table.seat && sitters[seat] === lastPerson(table.seats[seat])) return "You";
    if (name === undefined) return `Seat ${seat + 1}`;
    const others = [
      "You",
      ...sitters.flatMap((each, at) => (at === seat ? [] : (each.name ?? []))),
    ];
    return others.some((other) => alike(other, name)) ? `${name} (${seat + 1})` : name;
  };
}

/**
 * The names for telling of an event. What a bot did for an absent player is put down to the bot.
 * @param {Seating & {events: MatchEvent[]}} table
 * @param {MatchEvent} event
 */
export function eventNamer(table, event) {
  const { version } = event;
  const [name, mover] = [namer(table, version), event.seat ?? event.actor];
  const latest = (/** @type {MatchEvent[]} */ some) =>
    some.findLast((each) => each.seat === mover && each.version <= version);
  const byBot =
    latest(comingsAndGoings(table.events))?.type === "away" ||
    latest(timeouts(table.events))?.version === version;
  return (/** @type {number} */ seat) => {
    if (!byBot || seat !== mover) return name(seat);
    return name(seat) === "You" ? "Your bot" : `${name(seat)}'s bot`;
  };
}

/**
 * What to call the person behind a line of chat or a farewell, whose seat a bot may have by then.
 * @param {State} state
 * @param {MatchEvent} event
 */
export function personBehind(state, { seat, version }) {
  const own = comingsAndGoings(state.events).filter((event) => event.seat === seat);
  const arrival = own.findLast((event) => event.type === "joined" && event.version <= version);
  if (!arrival) return namer(state, version)(seat);
  const start = state.events.find(({ type }) => type === "started")?.version ?? Infinity;
  // A seat's `earlier` has only those who played.
  const leftUnplayed = own.some(
    (event) => event.type === "left" && event.version > arrival.version && event.version < start,
  );
  return leftUnplayed ? String(arrival.name) : namer(state, arrival.version)(seat);
}

/**
 * Whether the person behind a line of chat was a guest, a player or a program.
 * @param {State} state
 * @param {MatchEvent} event
 */
export function bearerBehind({ seats, events }, { seat, version }) {
  const arrival = comingsAndGoings(events).findLast(
    (event) => event.type === "joined" && event.seat === seat && event.version <= version,
  );
  const { name, player } = arrival ?? seats[seat];
  return { name, player, automated: player === seats[seat].player && seats[seat].automated };
}

/**
 * A seat as it was at the version on show.
 * @param {Seating & {events: MatchEvent[]}} table
 * @param {number} seat
 * @returns {SeatInfo}
 */
export function sitter({ seats, version, events }, seat) {
  const { name, bot, player } = holderAt(seats[seat], version);
  const automated = player === seats[seat].player && seats[seat].automated;
  const latest = comingsAndGoings(events).findLast((event) => event.seat === seat);
  const kind = bot ? "bot" : latest?.type === "away" ? "away" : "player";
  return { name, bot, player, automated, kind };
}

/**
 * As in "Ada until 9:04 PM, then Finch (a bot)", or nothing if the seat has never changed hands.
 * @param {State} state
 * @param {number} seat
 */
export function succession({ seats, events }, seat) {
  const { earlier = [] } = seats[seat];
  const who = (/** @type {Pick<SeatInfo, "name" | "bot">} */ { name, bot }) =>
    bot ? `${name} (a bot)` : name;
  const spells = earlier.map((each) => {
    const time = comingsAndGoings(events).find(({ version }) => version === each.until)?.time;
    return time ? `${who(each)} until ${timeOfDay(time)}` : who(each);
  });
  return spells.length > 0 ? [...spells, who(seats[seat])].join(", then ") : "";
}

/** @param {SeatInfo} seat */
export function isPersons({ kind }) {
  return kind === "player" || kind === "away";
}

/** @param {SeatInfo} seat */
export function isEmpty({ kind }) {
  return kind === "open" || kind === "reserved";
}

/** The person who has a seat, or who had it before its bot. @param {SeatInfo} seat */
export function lastPerson(seat) {
  return seat.kind === "bot" ? seat.earlier?.at(-1) : seat;
}

/** @param {SeatInfo} seat @param {number} version */
function holderAt(seat, version) {
  return seat.earlier?.find(({ until }) => version < until) ?? seat;
}

/** @param {string} one @param {string} other */
function alike(one, other) {
  return one.localeCompare(other, "en", { sensitivity: "accent" }) === 0;
}

const MOVEMENTS = ["joined", "left", "resigned", "moved_device", "away", "resumed"];
export const comingsAndGoings = sieve(MOVEMENTS);
const timeouts = sieve(["timed_out"]);

/** A long match is sifted once, and not for each line of its log. @param {string[]} types */
function sieve(types) {
  /** @type {WeakMap<MatchEvent[], MatchEvent[]>} */
  const sifted = new WeakMap();
  return (/** @type {MatchEvent[]} */ events) => {
    const found = sifted.get(events) ?? events.filter(({ type }) => types.includes(type));
    sifted.set(events, found);
    return found;
  };
}
