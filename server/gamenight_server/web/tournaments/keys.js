// Guests' keys: the one that this browser plays by, and those that its organiser hands out.

import { account } from "../players/account.js";
import { inBrowser } from "../ui/storage.js";

const MOST_FINISHED = 20;

/** Its `key` is null once the server has refused it. @typedef {TournamentListing & {key: string | null}} Pass */

/** The tournaments in which this browser is a guest, the latest first. @returns {Pass[]} */
export function passes() {
  return inBrowser.read("passes") ?? [];
}

/** @param {string} id */
export function passFor(id) {
  return passes().find(({ tournament }) => tournament === id);
}

/** @param {TournamentListing} listing @param {string | null} key */
export function keepPass({ tournament, name, game, status, created }, key) {
  const others = passes().filter((each) => each.tournament !== tournament);
  const stale = others.filter((each) => each.status === "finished").slice(MOST_FINISHED);
  const pass = { tournament, name, game, status, created, key };
  inBrowser.write("passes", [pass, ...others.filter((each) => !stale.includes(each))]);
}

/** @param {string} id */
export function forgetPass(id) {
  const others = passes().filter(({ tournament }) => tournament !== id);
  inBrowser.write("passes", others);
}

/** What this browser asks with, as an entrant. @param {string} id */
export function entrantsKey(id) {
  return passFor(id)?.key ?? account()?.key;
}

/** The server shows each key once. @param {string} id @param {Admitted[]} guests */
export function keepKeys(id, guests) {
  const added = Object.fromEntries(guests.map((each) => [each.entrant, each]));
  inBrowser.write(`guests:${id}`, { ...inBrowser.read(`guests:${id}`), ...added });
}

/**
 * Finds a guest's key, unless it was made, or has been replaced, in another browser.
 * @param {string} id
 * @returns {(guest: Entrant) => string | undefined}
 */
export function keptKeys(id) {
  const kept = inBrowser.read(`guests:${id}`) ?? {};
  return ({ entrant, renewals = 0 }) =>
    (kept[entrant]?.renewals ?? 0) >= renewals ? kept[entrant]?.key : undefined;
}

/** @param {Tournament} tournament */
export function noteProgress(tournament) {
  const pass = passFor(tournament.tournament);
  if (pass && pass.status !== tournament.status) keepPass(tournament, pass.key);
  if (tournament.status === "finished") inBrowser.write(`guests:${tournament.tournament}`, null);
}
