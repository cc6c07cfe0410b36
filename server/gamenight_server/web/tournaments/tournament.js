// A tournament's own screen, for its organiser, its entrants and anybody else.

import { getFile } from "../api/rest.js";
import { unusualRules } from "../home/options.js";
import { linkField } from "../table/links.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/keeping.js";
import { attempt, setTitle } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { counted, duration } from "../ui/words.js";
import { addressOf, linkTo } from "./addresses.js";
import { deskPanel } from "./desk.js";
import { entryButtons, entryPanel } from "./entry.js";
import { dueAt, escort } from "./escort.js";
import { showFollowing } from "./frame.js";
import { announcements } from "./next.js";
import { isOrganiser, progress } from "./reading.js";
import { rosterPanel } from "./roster.js";
import { roundsPanel } from "./rounds.js";
import { hasStandings, standingsTable } from "./standings.js";

/** @import { Following } from "./following.js" */

const MOST_ANNOUNCEMENTS = 3;

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export function openTournament(root, signal, id) {
  return showFollowing(root, signal, id, (following, redraw) => {
    const [rounds, lead] = [roundsPanel(following, redraw, signal), escort(signal)];
    return (tournament, game) => {
      lead(following);
      setTitle(dueAt(tournament) ? "● Your table is ready" : "", tournament.name);
      const running = isOrganiser(tournament) && tournament.status !== "finished";
      const ranked = hasStandings(tournament);
      const standings =
        ranked && h("section.panel.stack.ranks", h("h2", "Standings"), standingsTable(tournament));
      const roster = (running || !ranked) && rosterPanel(following, tournament, game);
      const tables = rounds(tournament);
      return h(
        "div.page",
        h("h1", h("bdi", tournament.name)),
        h("p.lead", `${game?.name ?? tournament.game} · ${progress(tournament)}`),
        h(
          "div.columns",
          h(
            "div.stack.apart",
            entryPanel(following, tournament),
            announcements(tournament, MOST_ANNOUNCEMENTS),
            running ? [deskPanel(following, tournament), tables] : standings,
          ),
          h(
            "div.stack.apart",
            running ? standings : tables,
            roster,
            aboutPanel(following, tournament, game),
          ),
        ),
      );
    };
  });
}

/** @param {Following} following @param {Tournament} tournament @param {GameInfo} [game] */
function aboutPanel(following, tournament, game) {
  const { id } = following;
  const { rounds, table_size, pairing, turn_seconds, duplicate, auto, options } = tournament.setup;
  const terms = [
    counted(rounds, "round"),
    `Tables of ${table_size}`,
    pairing === "swiss" ? "Swiss pairing" : "Mixed pairing",
    turn_seconds ? `${duration(turn_seconds)} a move` : "No clock",
    duplicate && "Duplicate",
    auto && "Rounds follow by themselves",
    ...(game ? unusualRules(game, options) : []),
  ];
  /** @param {string} label @param {string} route @param {string} name */
  function download(label, route, name) {
    const save = async () => saveFile(name, await getFile(`tournaments/${id}/${route}`));
    return hasStandings(tournament) && h("button", { key: route, onclick: attempt(save) }, label);
  }
  const share = () =>
    openDialog("Link to this tournament", () =>
      h(
        "div.body",
        h("p", "Anybody with this link can follow the tournament, and a player can enter it."),
        qrCode(linkTo(id)),
        linkField("Link", linkTo(id)),
      ),
    );
  return h(
    "section.panel.stack.particulars",
    h("h2", "Organised by ", h("bdi", tournament.organiser_name)),
    h(
      "ul.terms",
      terms.map((term) => term && h("li.tag", term)),
    ),
    h(
      "div.buttons",
      h("a.button", { href: addressOf(id, "screen") }, "Big screen"),
      h("button", { key: "share", onclick: share }, "Share"),
      download("Standings as CSV", "standings.csv", "standings.csv"),
      download("Records", "records", "records.ndjson"),
      entryButtons(following, tournament),
    ),
  );
}
