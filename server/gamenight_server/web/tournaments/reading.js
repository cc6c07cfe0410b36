// What follows from a tournament as the API gives it.

import { account } from "../players/account.js";

/** @param {Tournament} tournament */
export function isOrganiser({ organiser }) {
  return organiser === account()?.player;
}

/** @param {Entrant} entrant */
export function isGuest({ player, bot }) {
  return !player && !bot;
}

/** @param {Tournament} tournament */
export function ownEntrant({ entrants, you }) {
  return entrants.find(({ entrant }) => entrant === you);
}

/** The number of the latest round, or 0. @param {Tournament} tournament */
export function roundsSeated({ rounds }) {
  return rounds.at(-1)?.round ?? 0;
}

/** Those that have no result yet. @param {Tournament} tournament */
export function openTables({ rounds, status }) {
  return status === "finished" ? [] : (rounds.at(-1)?.tables.filter(({ scores }) => !scores) ?? []);
}

/** The viewer's table, while they should be at it. @param {Tournament} tournament */
export function ownTable(tournament) {
  const own = ownEntrant(tournament);
  if (!own || own.withdrawn) return null;
  const table = openTables(tournament).find(({ entrants }) => entrants.includes(own.entrant));
  const tables = tournament.rounds.at(-1)?.tables ?? [];
  return table ? { ...table, number: tables.indexOf(table) + 1 } : null;
}

/** @param {Tournament} tournament @returns {(entrant: string) => string} */
export function namerOf({ entrants }) {
  const names = new Map(entrants.map(({ entrant, name }) => [entrant, name]));
  return (entrant) => names.get(entrant) ?? "";
}

/** @param {Fixture} fixture */
export function placeOf({ round, table }) {
  return `Round ${round}, table ${table}`;
}

/** How far it has come, in a few words. @param {Tournament} tournament */
export function progress(tournament) {
  const [seated, { rounds }] = [roundsSeated(tournament), tournament.setup];
  if (tournament.status === "finished") return "Finished";
  const over = openTables(tournament).length === 0 ? " is over" : "";
  const words = seated ? `Round ${seated} of ${rounds}${over}` : "Not started";
  return tournament.paused ? `${words} · Paused` : words;
}
