// A tournament's part in the screen of one of its tables: where this is, and where to go next.

import { goTo } from "../api/tickets.js";
import { clock } from "../table/clock.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { inTab } from "../ui/storage.js";
import { addressOf } from "./addresses.js";
import { dueAt, escort, noteVisit, takeSeat } from "./escort.js";
import { Following } from "./following.js";
import { announcements, nextStep } from "./next.js";
import { ownTable } from "./reading.js";

/** @import { Table } from "../table/table.js" */

const LINGER_MS = 8000; // on a result, when the next round is there at once

/** For a screen that has nothing to say of the tournament. @param {Fixture} fixture @param {AbortSignal} signal */
export function awaitNextRound({ tournament }, signal) {
  const lead = escort(signal);
  /** @type {Following} */
  const following = new Following(tournament, () => lead(following), signal);
}

/** For a table that is gone, or closed to the viewer. @param {string} match */
export function wayBackFrom(match) {
  const id = inTab.read(`tournament:${match}`);
  return id && addressOf(id);
}

export class Usher {
  /** Not while the viewer is playing here. @type {Following | undefined} */
  #following;
  #wasPlaying = false;
  #leaveAt = 0;
  #id;
  #lead;
  #table;
  #signal;

  /** @param {Table} table @param {State} state @param {AbortSignal} signal */
  constructor(table, { match, setup }, signal) {
    this.#id = setup.fixture?.tournament ?? "";
    inTab.write(`tournament:${match}`, this.#id);
    this.#table = table;
    this.#signal = signal;
    this.#lead = escort(signal, (match) => this.#arrive(match));
  }

  /** @param {State} state */
  see({ seat, result, match }) {
    const playing = seat !== null && !result;
    if (playing && !this.#wasPlaying) noteVisit(this.#id, match);
    if (result && this.#wasPlaying) {
      this.#leaveAt = Date.now() + LINGER_MS;
      setTimeout(() => this.#changed(), LINGER_MS + 1);
    }
    this.#wasPlaying = playing;
    if (playing) return;
    this.#following ??= new Following(this.#id, () => this.#changed(), this.#signal);
  }

  panel() {
    if (this.#wasPlaying) return null;
    const id = this.#id;
    const tournament = this.#following?.tournament;
    const own = tournament && ownTable(tournament);
    // The tournament hears of a result a moment after its table does.
    const isBehind = this.#table.state?.result && own?.match === this.#table.state.match;
    const step = tournament && !isBehind && nextStep(tournament);
    const onclick = attempt(async () => this.#arrive(await takeSeat(id)));
    const soon = tournament && dueAt(tournament) && this.#leaveAt > Date.now();
    return h(
      "section.panel.next",
      { "aria-label": "Tournament" },
      step && [h("h2", { "aria-live": "polite" }, step[0]), h("p", step[1])],
      tournament && announcements(tournament, 1),
      h(
        "div.buttons",
        own &&
          !isBehind &&
          h("button.primary", { onclick }, "Go to your table", soon && clock(this.#leaveAt)),
        h("a.button", { href: addressOf(id) }, "Standings and tables"),
      ),
    );
  }

  #changed() {
    if (this.#signal.aborted || !this.#following) return;
    this.#table.draw();
    if (Date.now() >= this.#leaveAt) this.#lead(this.#following);
  }

  /** @param {string} match */
  #arrive(match) {
    if (match === this.#table.state?.match) this.#table.connect();
    else goTo(match);
  }
}
