const FIRST_PAUSE = 0.2;
const LONGEST_PAUSE = 4;

/** One run of failures, which may last for `patience` seconds. */
export class Backoff {
  #patience;
  #failures = 0;
  #giveUpAt = 0;

  /** @param {number} patience */
  constructor(patience) {
    this.#patience = patience;
  }

  restart() {
    this.#failures = 0;
  }

  /**
   * Seconds to wait, or null once patience has run out. The random part keeps a restarted server's
   * clients from all coming back at once.
   * @param {import("./errors.js").ApiError} error
   */
  pauseAfter(error) {
    const now = performance.now() / 1000;
    if (!this.#failures) this.#giveUpAt = now + this.#patience;
    const asked = error.retry_after ?? 0;
    const left = this.#giveUpAt - now;
    if (asked >= left) return null;
    const ceiling = Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** this.#failures++);
    return Math.min(left, asked + ceiling * (0.5 + Math.random() / 2));
  }
}
