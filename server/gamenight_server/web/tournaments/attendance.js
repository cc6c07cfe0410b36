// For the organiser: who has come to their table. No change at a table changes the tournament's
// mark, so this asks again and again while a round is open.

import { get } from "../api/rest.js";
import { account } from "../players/account.js";
import { clock } from "../table/clock.js";
import { h } from "../ui/dom.js";
import { isOrganiser, openTables } from "./reading.js";

const LOOK_EVERY_MS = 2000;

export class Attendance {
  /** @type {Map<string, OpenTable>} */
  #tables = new Map();
  #skew = 0;
  #asking = false;
  #following;
  #changed;

  /**
   * @param {import("./following.js").Following} following
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(following, changed, signal) {
    this.#following = following;
    this.#changed = changed;
    const timer = setInterval(() => this.look(), LOOK_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async look() {
    const { tournament, trouble, id } = this.#following;
    const wanted = tournament && isOrganiser(tournament) && openTables(tournament).length > 0;
    if (!wanted || trouble || document.hidden || this.#asking) return;
    this.#asking = true;
    /** @type {{time: number, tables: OpenTable[]} | null} */
    const found = await get(`tournaments/${id}/attendance`, account()?.key).catch(() => null);
    this.#asking = false;
    // After a failure it shows nothing, rather than what may no longer be so.
    this.#tables = new Map(found?.tables.map((each) => [each.match, each]));
    if (found) this.#skew = found.time - Date.now() / 1000;
    this.#changed();
  }

  /** @param {TournamentTable} table */
  isWaiting({ match, scores }) {
    return !scores && this.#tables.get(match)?.status === "waiting";
  }

  /** @param {TournamentTable} table @returns {import("./seating.js").Extras} */
  of(table) {
    const open = this.#tables.get(table.match);
    if (!open || table.scores || this.#following.tournament?.status === "finished") return {};
    const start = open.fills_at && ["Starts in ", clock(1000 * (open.fills_at - this.#skew))];
    return {
      status: this.isWaiting(table) ? start || "Waiting" : "Playing",
      seats: open.seats.map(presence),
    };
  }
}

/** @param {SeatInfo} seat */
function presence({ kind, earlier }) {
  if (kind === "reserved") return h("span.tag.urgent", "missing");
  if (kind === "away") return h("span.tag.urgent", "away");
  return kind === "bot" && earlier?.length ? h("span.tag", "a bot plays") : null;
}
