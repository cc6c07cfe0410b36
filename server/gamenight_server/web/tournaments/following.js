// Follows a tournament by long polls, through outages, for as long as a screen is open.

import { ApiError, poll, post } from "../api/rest.js";
import { account } from "../players/account.js";
import { Backoff } from "../transport/backoff.js";
import { entrantsKey, keepPass, noteProgress, passFor } from "./keys.js";

const WAIT_SECONDS = 25;
// A browser has six connections to a server, which tabs that are out of sight mustn't hold.
const HIDDEN_SECONDS = 5;

export class Following {
  /** @type {Tournament | undefined} */
  tournament;
  /** Why it may be out of date. It is tried again if that is `passing`. @type {ApiError | null} */
  trouble = null;
  /** How many of the latest rounds are wanted. */
  lastRounds = 1;
  #run = new AbortController();
  #signal;
  #changed;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} signal */
  constructor(id, changed, signal) {
    this.id = id;
    this.#changed = changed;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#run.abort());
    // A phone that slept may hold a request that will never be answered.
    addEventListener("online", () => this.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
    this.refresh();
  }

  /** Look now, and follow on from there. */
  async refresh() {
    this.#run.abort();
    if (this.#signal.aborted) return;
    this.#run = new AbortController();
    const { signal } = this.#run;
    await this.#look(signal, 0);
    this.#follow(signal);
  }

  /** As the organiser. What it changes is on show when it returns. @param {string} route @param {object} [body] */
  async order(route, body) {
    await post(`tournaments/${this.id}/${route}`, body, account()?.key);
    await this.refresh();
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const failures = new Backoff(Infinity);
    while (!signal.aborted && this.trouble?.passing !== false) {
      if (!this.trouble) failures.restart();
      const failed = this.trouble && failures.pauseAfter(this.trouble);
      const pause = document.hidden ? HIDDEN_SECONDS : failed;
      if (pause) await new Promise((resume) => setTimeout(resume, 1000 * pause));
      if (!signal.aborted) await this.#look(signal, pause ? 0 : WAIT_SECONDS);
    }
  }

  /** @param {AbortSignal} signal @param {number} wait @returns {Promise<void>} */
  async #look(signal, wait) {
    const token = entrantsKey(this.id);
    const query = { last_rounds: this.lastRounds, mark: this.tournament?.mark, wait };
    try {
      const tournament = await poll(`tournaments/${this.id}`, query, token, signal);
      if (signal.aborted) return;
      [this.tournament, this.trouble] = [tournament, null];
      noteProgress(tournament);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      const pass = passFor(this.id);
      if (error.code === "bad_token" && pass && pass.key === token) keepPass(pass, null);
      if (error.code === "bad_token" && entrantsKey(this.id) !== token)
        return this.#look(signal, 0);
      this.trouble = error;
    }
    this.#changed();
  }
}
