// A match's socket, as states to wait for and moves to await.

import { ApiError } from "./transport/errors.js";
import { Socket } from "./transport/socket.js";
import { joined } from "./transport/states.js";

/** @import * as api from "../types/messages.js" */
/** @import { Server } from "./transport/server.js" */

/**
 * @typedef {object} Following
 * @property {number | null} [after] events start after this version, or with null from now; 0
 * @property {string} [mark] that version's
 * @property {(online: boolean) => void} [onOnline] told when the link breaks or works again
 */

/**
 * `for await` gives its states: always the newest, with every event since the last. Leaving the
 * loop closes it.
 * @template {api.GameId} [Game=api.KnownGame]
 */
export class Connection {
  /** @type {api.State<Game>[]} */
  #unread = [];
  /** @type {(() => void)[]} */
  #readers = [];
  /** @type {{decision: number, saved: () => void, refused: (error: Error) => void} | null} */
  #move = null;
  /** @type {ApiError | null} */
  #failure = null;
  #closed = false;
  #online = false;
  /** @type {Socket<api.State<Game>>} */
  #socket;

  /**
   * @param {Server} server
   * @param {string} match
   * @param {string | undefined} token
   * @param {Following} [following]
   */
  constructor(server, match, token, { after, mark, onOnline } = {}) {
    /** @type {import("./transport/socket.js").Listener<api.State<Game>>} */
    const listener = {
      state: (state) => this.#take(state),
      refused: (error) => this.#refuse(error),
      online: (online) => {
        if (online === this.#online) return;
        this.#online = online;
        onOnline?.(online);
      },
      ended: (error) => {
        this.#failure = error;
        this.#refuse(error);
        this.close();
      },
    };
    this.#socket = new Socket(server, match, listener, { token, after, mark });
  }

  /** @returns {AsyncGenerator<api.State<Game>, void>} */
  async *[Symbol.asyncIterator]() {
    try {
      while (this.#unread.length || !this.#closed) {
        if (this.#unread.length) yield joined(this.#unread.splice(0));
        else await new Promise((wake) => this.#readers.push(() => wake(null)));
      }
      if (this.#failure) throw this.#failure;
    } finally {
      this.close();
    }
  }

  /**
   * Answer a state's prompt. It resolves once the move is saved, however often it had to be sent.
   * @param {api.State<Game>} state
   * @param {api.Move<Game>} move
   * @returns {Promise<void>}
   */
  move(state, move) {
    return new Promise((saved, refused) => {
      const decision = decisionOf(state, move);
      if (this.#closed) throw this.#failure ?? new Error("this connection is closed");
      if (this.#move) throw new Error("the last move has yet to be answered: await it first");
      this.#socket.move(decision, move, state.mark);
      this.#move = { decision, saved, refused };
    });
  }

  /** Find out now whether the link works. Call it when a page is shown again. */
  check() {
    this.#socket.check();
  }

  close() {
    this.#closed = true;
    this.#socket.close();
    this.#refuse(new Error("the connection was closed before the move was answered"));
    this.#wake();
  }

  /** @param {api.State<Game>} state */
  #take(state) {
    this.#unread.push(state);
    if (this.#move && this.#move.decision === state.ack) {
      this.#move.saved();
      this.#move = null;
    }
    this.#wake();
  }

  /** @param {Error} error */
  #refuse(error) {
    this.#move?.refused(error);
    this.#move = null;
  }

  #wake() {
    for (const wake of this.#readers.splice(0)) wake();
  }
}

/** @param {{prompt: {decision: number} | null}} state @param {unknown} move */
export function decisionOf({ prompt }, move) {
  if (!prompt) throw new ApiError({ code: "not_your_turn", message: "this state has no prompt" });
  if (typeof move !== "object" || move === null) {
    throw new TypeError(`a move is an object, such as one of \`prompt.moves\`, not ${move}`);
  }
  return prompt.decision;
}
