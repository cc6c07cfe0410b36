// The standings and the seating, for a screen that a whole room reads and nobody touches.

import { all, h } from "../ui/dom.js";
import { setTitle } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { addressOf } from "./addresses.js";
import { showFollowing } from "./frame.js";
import { announcements } from "./next.js";
import { progress } from "./reading.js";
import { seatingPlan } from "./seating.js";
import { hasStandings, standingsTable } from "./standings.js";

const TURN_MS = 8000;
const TURNED = 0.85; // of a pane's height, so that a row cut by its edge is seen whole next

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export function openBigScreen(root, signal, id) {
  const timer = setInterval(() => all(root, ".pane:not(:focus)").forEach(turnPage), TURN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return showFollowing(root, signal, id, () => (followed, game) => {
    const tournament = { ...followed, you: undefined };
    const { name, status, entrants, rounds } = tournament;
    const latest = rounds.at(-1);
    const names = () => entrants.map((each) => h("li", { key: each.entrant }, h("bdi", each.name)));
    setTitle(name);
    return h(
      "div.big-screen",
      h(
        "div.across",
        h("h1", h("a", { href: addressOf(id) }, h("bdi", name))),
        h("p", `${game?.name ?? tournament.game} · ${progress(tournament)}`),
      ),
      announcements(tournament, 1),
      h(
        "div.panes",
        hasStandings(tournament) && pane("Standings", standingsTable(tournament)),
        latest &&
          (status !== "finished" || !hasStandings(tournament)) &&
          pane(`Round ${latest.round}`, seatingPlan(tournament, latest)),
        !latest && pane(counted(entrants.length, "entrant"), h("ul.names", names())),
      ),
    );
  });
}

/** @param {string} title @param {Child} content */
function pane(title, content) {
  return h("section.panel.pane", { tabindex: 0, "aria-label": title }, h("h2", title), content);
}

/** What doesn't fit is shown in turn. @param {HTMLElement} pane */
function turnPage(pane) {
  const { scrollTop, clientHeight, scrollHeight } = pane;
  const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
  pane.scrollTo(0, isAtEnd ? 0 : scrollTop + TURNED * clientHeight);
}
