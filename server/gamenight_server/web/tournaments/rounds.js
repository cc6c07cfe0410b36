// The panel of a round's tables, with what the viewer may do about each.

import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { range } from "../ui/lists.js";
import { attempt, toast } from "../ui/notices.js";
import { Attendance } from "./attendance.js";
import { isOrganiser, namerOf, openTables, placeOf, roundsSeated } from "./reading.js";
import { seatingPlan } from "./seating.js";

/** @import { Following } from "./following.js" */

const LARGEST_SCORE = 10 ** 9;

/**
 * Returns what draws it.
 * @param {Following} following
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
export function roundsPanel(following, redraw, signal) {
  const attendance = new Attendance(following, redraw, signal);
  /** An earlier round, or null for whichever is the latest. @type {number | null} */
  let chosen = null;

  /** @param {Tournament} tournament @param {number} to */
  function choose(tournament, to) {
    chosen = to < roundsSeated(tournament) ? to : null;
    following.lastRounds = chosen ? tournament.setup.rounds - chosen + 1 : 1;
    following.refresh();
  }

  /** @param {number} table */
  function startWithout(table) {
    const text =
      "A bot plays for whoever is missing. They forfeit, unless they come and take over.";
    const start = () => following.order("start", { table }).then(() => attendance.look());
    confirmFirst(`Start table ${table} now?`, text, "Start", () => start().catch(toast));
  }

  /** @param {Tournament} tournament @param {number} round @param {TournamentTable} table @param {number} nth */
  function buttons(tournament, round, table, nth) {
    const isOpen = round === roundsSeated(tournament) && openTables(tournament).length > 0;
    /** @param {string} verb */
    const label = (verb) => ({ key: verb, "aria-label": `${verb} table ${nth}` });
    const [look, verb] = table.scores ? ["See", "Correct"] : ["Watch", "Settle"];
    // A table that was settled or called off may never have been played.
    const isThere = table.scores ? !table.settled : isOpen;
    return h(
      "div.buttons",
      attendance.isWaiting(table) &&
        isOpen &&
        h("button", { ...label("Start"), onclick: () => startWithout(nth) }, "Start"),
      isThere &&
        !(isOpen && tournament.setup.duplicate) &&
        h("a.button", { ...label(look), href: `#/match/${table.match}` }, look),
      isOrganiser(tournament) &&
        h("button", { ...label(verb), onclick: () => settle(following, round, nth, table) }, verb),
    );
  }

  return (/** @type {Tournament} */ tournament) => {
    const seated = roundsSeated(tournament);
    const shown = chosen ?? seated;
    const round = tournament.rounds.find((each) => each.round === shown);
    /** @type {[number, string][]} */
    const choices = range(seated).map((index) => [seated - index, `Round ${seated - index}`]);
    const chooser = select(choices, shown, (to) => choose(tournament, to));
    return (
      seated > 0 &&
      h(
        "section.panel.stack.round",
        h(
          "div.across",
          h("h2", seated > 1 ? "Tables" : "Tables of round 1"),
          seated > 1 && h("label", h("span.unseen", "Round"), chooser),
        ),
        round &&
          seatingPlan(tournament, round, (table, nth) => ({
            ...attendance.of(table),
            footing: buttons(tournament, shown, table, nth),
          })),
      )
    );
  };
}

/** @param {Following} following @param {number} round @param {number} nth @param {TournamentTable} table */
function settle(following, round, nth, { entrants, scores, forfeits = [] }) {
  if (!following.tournament) return;
  const name = namerOf(following.tournament);
  const limits = { required: true, min: -LARGEST_SCORE, max: LARGEST_SCORE };
  const input = (/** @type {string} */ entrant, /** @type {number} */ seat) =>
    field(
      name(entrant),
      h("input", { type: "number", ...limits, value: `${scores?.[seat] ?? ""}` }),
    );
  /** @param {Loose} event @param {() => void} close */
  function save(event, close) {
    const typed = [...event.currentTarget.querySelectorAll("input")];
    const result = { round, table: nth, scores: typed.map((each) => each.valueAsNumber) };
    return attempt(() => following.order("results", result).then(close))(event);
  }
  openDialog(placeOf({ tournament: following.id, round, table: nth }), (close) =>
    h(
      "form.settling",
      { onsubmit: (/** @type {Event} */ event) => save(event, close) },
      h(
        "div.body",
        h(
          "p",
          "The highest score comes first. ",
          !scores && "This ends the table's match.",
          forfeits.length > 0 && "A corrected table has no forfeits.",
        ),
        entrants.map(input),
      ),
      h("div.footing", h("button.primary", "Save the result")),
    ),
  );
}
