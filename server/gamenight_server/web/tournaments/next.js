// What an entrant is to do now, and what the organiser has said.

import { h } from "../ui/dom.js";
import { counted, listed, ordinal, timeOfDay } from "../ui/words.js";
import { namerOf, openTables, ownEntrant, ownTable, roundsSeated } from "./reading.js";
import { points } from "./standings.js";

const STAY = "Keep this page open, and it takes you to your table.";

/** @param {Tournament} tournament @returns {[headline: string, detail: string] | null} */
export function nextStep(tournament) {
  const { status, you, rounds, setup, standings } = tournament;
  const [own, table] = [ownEntrant(tournament), ownTable(tournament)];
  const [seated, latest] = [roundsSeated(tournament), rounds.at(-1)];
  const line = standings.find(({ entrant }) => entrant === you);
  if (!own) return null;
  if (status === "finished") {
    if (!line || line.played + line.byes === 0) return ["The tournament is over", ""];
    const tied = standings.some((each) => each !== line && each.place === line.place);
    const place = `${tied ? "joint " : ""}${ordinal(line.place)} of ${standings.length}`;
    return [`You finished ${place}`, `Your points: ${points(line.points)}.`];
  }
  if (own.withdrawn) return ["You have withdrawn", "Your results so far stand."];
  if (table) {
    const others = table.entrants.filter((each) => each !== you).map(namerOf(tournament));
    return [`Round ${seated}: go to table ${table.number}`, `You play ${listed(others)}.`];
  }
  if (!latest) return ["You are in", `Round 1 hasn't started. ${STAY}`];
  const open = openTables(tournament).length;
  const waiting = open ? `${counted(open, "table is", "tables are")} still playing.` : "";
  const [headline, detail] =
    seated < setup.rounds
      ? [`Wait for round ${seated + 1}`, `${waiting} ${STAY}`]
      : ["Wait for the final standings", waiting];
  if (latest.bye === you) return [headline, `You have a bye, for half a point. ${detail}`];
  const played = latest.tables.some(({ entrants }) => entrants.includes(own.entrant));
  return [headline, played ? detail : `Round ${seated} began without you. ${detail}`];
}

/** The latest first. @param {Tournament} tournament @param {number} most */
export function announcements({ announcements: said = [] }, most) {
  const line = (/** @type {(typeof said)[0]} */ { time, text }) =>
    h("li", { key: time }, h("small", timeOfDay(time)), " ", h("bdi", text));
  const lines = said.slice(-most).reverse().map(line);
  return lines.length > 0 && h("ul.announcements", { "aria-label": "Announcements" }, lines);
}
