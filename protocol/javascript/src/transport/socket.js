// A match's socket. It reconnects, catches up, and sends a move until the server has answered it.

import { Backoff } from "./backoff.js";
import { ApiError, noAnswer } from "./errors.js";
import { json, pathOf } from "./server.js";
import { joined, reached } from "./states.js";

const QUIET_SECONDS = 15; // before a ping
const TOO_LARGE = 1009;
const FINAL_CODES = [4400, 4401, 4403, 4404];
const UNREAD = ["malformed", "invalid_request", "rate_limited"]; // may come with no `decision`

/** @typedef {{type: "move", decision: number, move: object, mark?: string}} MoveFrame */

/**
 * @template State
 * @typedef {object} Listener
 * @property {(state: State) => void} state gets each state, with the events since the last
 * @property {(error: ApiError) => void} refused a move was not made
 * @property {(online: boolean) => void} online
 * @property {(error: ApiError, code: number) => void} ended for good, with the close code
 */

/**
 * @typedef {object} Start
 * @property {string} [token]
 * @property {number | null} [after] events start after this version, or with null from now; 0
 * @property {string} [mark] that version's
 * @property {{pending: MoveFrame | null}} [outbox] holds the move that has yet to be answered
 */

/** @template {import("./states.js").Progress} State */
export class Socket {
  /** @type {WebSocket | null} */
  #link = null;
  /** The pages so far of a long history. @type {State[]} */
  #pages = [];
  /** Only a link's first state holds it. @type {State["setup"]} */
  #setup = undefined;
  /** Why the server is about to close the link. @type {ApiError | null} */
  #reason = null;
  #greeted = false;
  #closed = false;
  /** @type {Partial<Record<"link" | "resend", ReturnType<typeof setTimeout>>>} */
  #timers = {};
  #server;
  #path;
  #listener;
  #hello;
  #outbox;
  #linkFailures;
  #moveFailures;

  /**
   * @param {import("./server.js").Server} server
   * @param {string} match
   * @param {Listener<State>} listener
   * @param {Start} [start]
   */
  constructor(server, match, listener, { token, after = 0, mark, outbox } = {}) {
    this.#server = server;
    this.#path = `${pathOf(match)}/ws`;
    this.#listener = listener;
    this.#hello = { type: "hello", token, after, mark };
    this.#outbox = outbox ?? { pending: null };
    this.#linkFailures = new Backoff(server.patience);
    this.#moveFailures = new Backoff(server.patience);
    this.#connect();
  }

  /** @param {number} decision @param {object} move @param {string} [mark] by default the latest */
  move(decision, move, mark = this.#hello.mark) {
    /** @type {MoveFrame} */
    const frame = { type: "move", decision, move, mark };
    this.#server.encoding.encode(frame); // what can't be sent is the caller's error, and now
    this.#outbox.pending = frame;
    this.#moveFailures.restart();
    if (this.#greeted) this.#ask(frame);
  }

  /** Find out now whether the link works, as after a device has slept. */
  check() {
    if (this.#closed) return;
    if (!this.#link) this.#connect();
    else if (this.#greeted) this.#ask(this.#outbox.pending ?? { type: "ping" });
  }

  close() {
    this.#closed = true;
    this.#drop();
  }

  #connect() {
    const link = this.#server.socketTo(this.#path);
    link.binaryType = "arraybuffer";
    link.onopen = () => this.#ask(this.#hello);
    link.onmessage = ({ data }) => this.#receive(data);
    link.onerror = () => {}; // a close follows, and in Node an unheard error ends the process
    link.onclose = ({ code }) => this.#lose(code);
    this.#link = link;
    this.#after("link", this.#server.timeout, () => this.#lose());
  }

  /** Every frame gets an answer, so silence means a dead link. @param {object} frame */
  #ask(frame) {
    this.#link?.send(this.#server.encoding.encode(frame));
    this.#after("link", this.#server.timeout, () => this.#lose());
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#after("link", QUIET_SECONDS, () => this.check());
    const encoding = typeof data === "string" ? json : this.#server.encoding;
    const frame = /** @type {State & import("./errors.js").Refusal} */ (encoding.decode(data));
    this.#reason = frame.type === "error" ? new ApiError(frame) : null;
    if (frame.type === "state") this.#takeState(frame);
    else if (this.#reason && this.#isAboutMove(frame)) this.#takeRefusal(this.#reason);
  }

  /** @param {import("./errors.js").Refusal} refusal */
  #isAboutMove({ code, decision }) {
    const { pending } = this.#outbox;
    if (!pending || !this.#greeted) return false;
    return decision ? decision === pending.decision : UNREAD.includes(code);
  }

  /** @param {State} page */
  #takeState(page) {
    this.#setup = page.setup ?? this.#setup;
    this.#pages.push(page);
    if (page.more) return;
    const state = { ...joined(this.#pages.splice(0)), setup: this.#setup };
    this.#hello = { ...this.#hello, after: reached(state), mark: state.mark };
    if (state.ack && state.ack === this.#outbox.pending?.decision) this.#settle();
    if (!this.#greeted && this.#outbox.pending) this.#ask(this.#outbox.pending);
    this.#greeted = true;
    this.#linkFailures.restart();
    this.#listener.online(true);
    this.#listener.state(state);
  }

  /** @param {ApiError} error */
  #takeRefusal(error) {
    const pause = error.passing ? this.#moveFailures.pauseAfter(error) : null;
    if (pause === null) {
      this.#reason = null;
      this.#settle();
      this.#listener.online(true);
      this.#listener.refused(error);
    } else {
      this.#after("resend", pause, () => this.check());
      this.#listener.online(false);
    }
  }

  #settle() {
    this.#outbox.pending = null;
    clearTimeout(this.#timers.resend);
  }

  /** @param {number} [code] */
  #lose(code = 0) {
    const error = (code >= 4000 && this.#reason) || noAnswer();
    this.#drop();
    const pause = FINAL_CODES.includes(code) ? null : this.#linkFailures.pauseAfter(error);
    if (pause === null) {
      this.#closed = true;
      this.#settle();
      this.#listener.ended(error, code);
      return;
    }
    this.#after("link", pause, () => this.#connect());
    if (code === TOO_LARGE && this.#outbox.pending) {
      this.#takeRefusal(new ApiError({ code: "too_large", message: "the move is too large" }));
    }
    this.#listener.online(false);
  }

  #drop() {
    Object.values(this.#timers).forEach(clearTimeout);
    if (this.#link) {
      Object.assign(this.#link, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#link = null;
    this.#reason = null;
    this.#greeted = false;
    this.#pages = [];
  }

  /** @param {"link" | "resend"} timer @param {number} seconds @param {() => void} act */
  #after(timer, seconds, act) {
    clearTimeout(this.#timers[timer]);
    this.#timers[timer] = setTimeout(act, 1000 * seconds);
  }
}
