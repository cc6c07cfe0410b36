// A match's socket, which is the JavaScript client's. For the page it keeps the whole history, and
// a move outlives a reload.

import { Feed } from "../transport/feed.js";
import { Server } from "../transport/server.js";
import { Socket } from "../transport/socket.js";
import { inTab } from "../ui/storage.js";

const server = new Server(new URL(".", location.href), { timeout: 8, patience: Infinity });

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state gets every state, whose `events` are the whole history
 * @property {(refusal: Refusal) => void} refused a move was not made
 * @property {(online: boolean) => void} online
 * @property {(code: number, why: Error) => void} ended the match is gone (4404), the token is no
 * good (4401), or the viewer may not look (4403)
 */

export class Connection {
  /** The server's clock less this browser's, in seconds. */
  skew = 0;
  /** @type {MatchEvent[]} */
  #history = [];
  /** @type {Socket<State>} */
  #socket;
  #match;
  #token;

  /**
   * @param {string} match
   * @param {string | undefined} token
   * @param {Listener} listener
   * @param {AbortSignal} signal closes it for good
   */
  constructor(match, token, listener, signal) {
    this.#match = match;
    this.#token = token;
    /** @type {import("../transport/socket.js").Listener<State>} */
    const relay = {
      ...listener,
      state: (state) => {
        this.#history = state.reset ? state.events : this.#history.concat(state.events);
        this.skew = state.time - Date.now() / 1000;
        listener.state({ ...state, events: this.#history });
      },
      ended: (why, code) => listener.ended(code, why),
    };
    const socket = new Socket(server, match, relay, { token, outbox: this });
    this.#socket = socket;
    keepOpen(socket, signal);
  }

  /** The move that the server has yet to answer. */
  get pending() {
    return this.#token ? inTab.read(`move:${this.#match}`) : null;
  }

  set pending(frame) {
    inTab.write(`move:${this.#match}`, frame);
  }

  /** @param {number} decision @param {Move} move */
  move(decision, move) {
    this.#socket.move(decision, move);
  }
}

/**
 * Follow a socket on which each message is whole.
 * @template News
 * @param {string} path
 * @param {import("../transport/feed.js").Listener<News>} listener
 * @param {AbortSignal} signal closes it for good
 * @param {string} [token]
 */
export function follow(path, listener, signal, token) {
  keepOpen(new Feed(server, `v1/${path}`, listener, token), signal);
}

/** @param {{check(): void, close(): void}} socket @param {AbortSignal} signal */
function keepOpen(socket, signal) {
  signal.addEventListener("abort", () => socket.close());
  // A phone that slept may hold a socket that only looks open.
  addEventListener("online", () => socket.check(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || socket.check(), {
    signal,
  });
}
