// A socket on which each message is whole, and replaces the last, as on `/v1/me/ws`. It reconnects.

import { Backoff } from "./backoff.js";
import { ApiError, noAnswer } from "./errors.js";
import { json } from "./server.js";

const QUIET_SECONDS = 15; // before a ping
const FINAL_CODES = [4400, 4401, 4403, 4404, 4501];

/**
 * @template News
 * @typedef {object} Listener
 * @property {(news: News) => void} news gets each message, and the latest again on a new link
 * @property {(error: ApiError) => void} lost the link is down, and will be tried again
 * @property {(error: ApiError, code: number) => void} ended for good, with the close code
 */

/** @template News */
export class Feed {
  /** @type {WebSocket | null} */
  #link = null;
  /** Why the server is about to close the link. @type {ApiError | null} */
  #reason = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #greeted = false;
  #closed = false;
  #server;
  #path;
  #listener;
  #token;
  #failures;

  /**
   * @param {import("./server.js").Server} server
   * @param {string} path such as `v1/me/ws`
   * @param {Listener<News>} listener
   * @param {string} [token]
   */
  constructor(server, path, listener, token) {
    this.#server = server;
    this.#path = path;
    this.#listener = listener;
    this.#token = token;
    this.#failures = new Backoff(server.patience);
    this.#connect();
  }

  /** Find out now whether the link works, as after a device has slept. */
  check() {
    if (this.#closed) return;
    if (!this.#link) this.#connect();
    else if (this.#greeted) this.#ask({ type: "ping" });
  }

  close() {
    this.#closed = true;
    this.#drop();
  }

  #connect() {
    this.#link = Object.assign(this.#server.socketTo(this.#path), {
      binaryType: "arraybuffer",
      onopen: () => this.#ask({ type: "hello", token: this.#token }),
      onmessage: (/** @type {MessageEvent} */ { data }) => this.#receive(data),
      onerror() {}, // a close follows, and in Node an unheard error ends the process
      onclose: (/** @type {CloseEvent} */ { code }) => this.#lose(code),
    });
    this.#after(this.#server.timeout, () => this.#lose());
  }

  /** @param {object} frame */
  #ask(frame) {
    this.#link?.send(this.#server.encoding.encode(frame));
    this.#after(this.#server.timeout, () => this.#lose());
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#after(QUIET_SECONDS, () => this.check());
    const frame = /** @type {News & import("./errors.js").Refusal & {type: string}} */ (
      (typeof data === "string" ? json : this.#server.encoding).decode(data)
    );
    this.#reason = frame.type === "error" ? new ApiError(frame) : null;
    if (this.#reason || frame.type === "pong") return;
    this.#greeted = true;
    this.#failures.restart();
    this.#listener.news(frame);
  }

  /** @param {number} [code] */
  #lose(code = 0) {
    const error = (code >= 4000 && this.#reason) || noAnswer();
    const pause = FINAL_CODES.includes(code) ? null : this.#failures.pauseAfter(error);
    if (pause === null) {
      this.close();
      this.#listener.ended(error, code);
    } else {
      this.#drop();
      this.#after(pause, () => this.#connect());
      this.#listener.lost(error);
    }
  }

  #drop() {
    clearTimeout(this.#timer);
    const link = this.#link;
    this.#link = this.#reason = null;
    this.#greeted = false;
    if (link) Object.assign(link, { onopen: null, onmessage: null, onclose: null }).close();
  }

  /** @param {number} seconds @param {() => void} act */
  #after(seconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, 1000 * seconds);
  }
}
