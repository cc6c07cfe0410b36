// The organiser's controls for the whole tournament.

import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt, toast } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { openTables, roundsSeated } from "./reading.js";

/** @import { Following } from "./following.js" */

/** @param {Following} following @param {Tournament} tournament */
export function deskPanel(following, tournament) {
  const { paused, status, entrants } = tournament;
  const [open, next] = [openTables(tournament).length, roundsSeated(tournament) + 1];
  const enough = entrants.filter(({ withdrawn }) => !withdrawn).length > 1;
  /** @param {string} route @param {string} label @param {boolean} primary */
  const button = (route, label, primary) =>
    h(
      "button",
      { key: route, class: { primary }, onclick: attempt(() => following.order(route)) },
      label,
    );
  const end = () =>
    confirmFirst(
      "End the tournament now?",
      "Tables under way count for nothing, and no more rounds can be played.",
      "End it",
      () => following.order("end").catch(toast),
    );
  /** @param {Loose} event */
  function onsubmit(event) {
    const input = event.currentTarget.elements.text;
    // The text stays in its field until the server has it.
    return attempt(async () => {
      const text = input.value;
      if (text.trim()) await following.order("announce", { text: text.trim() });
      if (input.value === text) input.value = "";
    })(event);
  }
  const input = { name: "text", maxlength: 500, autocomplete: "off", placeholder: "To everybody" };
  return h(
    "section.panel.stack.desk",
    h("h2", "Run it"),
    h("p", standing(tournament, open, enough)),
    h(
      "div.buttons",
      !open && enough && button("rounds", `Start round ${next}`, !paused),
      paused && button("unpause", "Play on", true),
      !paused && status === "playing" && button("pause", "Pause all", false),
      h("button", { key: "end", onclick: end }, "End early"),
    ),
    h(
      "form.across",
      { onsubmit },
      h("input", { type: "text", "aria-label": "Announcement", ...input }),
      h("button", "Announce"),
    ),
  );
}

/** @param {Tournament} tournament @param {number} open @param {boolean} enough */
function standing({ paused, status, setup }, open, enough) {
  if (paused) return "Every table's clocks and bots are stopped.";
  if (open) {
    const then = setup.auto ? " Rounds follow by themselves." : "";
    return `${counted(open, "table has", "tables have")} no result yet.${then}`;
  }
  if (!enough) return "A round needs two entrants. Add guests or bots, or share the link.";
  if (status === "playing") return "Every table has its result.";
  return "Hand the guests their links, and then start. Latecomers join from the next round.";
}
