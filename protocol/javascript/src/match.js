// The routes of one match.

import { Connection, decisionOf } from "./connection.js";
import { ApiError } from "./transport/errors.js";
import { send } from "./transport/rest.js";
import { pathOf } from "./transport/server.js";
import { joined, reached } from "./transport/states.js";

/** @import * as api from "../types/messages.js" */
/** @import { Request } from "./transport/rest.js" */
/** @import { Server } from "./transport/server.js" */

export const LONGEST_WAIT = 30; // seconds for which the server holds an answer back
const OVERTAKEN = ["stale_decision", "not_your_turn", "wrong_status"];

/**
 * Your way into one match, which a `Client` gives you. Keep `id` and `token` to come back.
 * @template {api.GameId} [Game=api.KnownGame]
 */
export class Match {
  #server;
  #token;
  #secret;

  /**
   * @param {Server} server
   * @param {{match: string, seat: number | null, token?: string, invites?: api.Invite[]}} ticket
   * @param {string} [key] a player's, for when there is no token
   */
  constructor(server, { match, seat, token, invites = [] }, key) {
    this.#server = server;
    this.#token = token;
    this.#secret = token ?? key;
    this.id = match.trim();
    /** The ticket's. After `Client.match`, read it from a state. */
    this.seat = seat;
    /** For a host: the keys to the reserved seats. */
    this.invites = invites;
  }

  /** A secret, which is why logging a match doesn't show it. */
  get token() {
    return this.#token;
  }

  /**
   * Answer every prompt with `bot(state)`, and return the last state. Each state brings the bot all
   * the events since it was last asked. If the clock beats it, it carries on with the next
   * decision, and takes its seat back if need be. An illegal move is thrown.
   * @param {(state: api.Prompted<Game>) => api.Move<Game> | Promise<api.Move<Game>>} bot
   * @returns {Promise<api.Finished<Game>>}
   */
  async play(bot) {
    const connection = this.connect();
    /** @type {api.State<Game>[]} */
    const unseen = [];
    for await (const state of connection) {
      unseen.push(state);
      if (state.result) break;
      try {
        if (state.prompt) {
          const asked = /** @type {api.Prompted<Game>} */ (joined(unseen.splice(0)));
          await connection.move(state, await bot(asked));
        } else if (state.seat !== null && state.seats[state.seat].kind === "away") {
          await this.resume();
        } else if (state.seat !== null && state.on_break?.ready.includes(state.seat) === false) {
          await this.ready();
        }
      } catch (error) {
        // A newer state follows these.
        if (!(error instanceof ApiError && OVERTAKEN.includes(error.code))) throw error;
      }
    }
    return /** @type {api.Finished<Game>} */ (joined(unseen));
  }

  /**
   * Follow the match over a socket.
   * @param {import("./connection.js").Following} [following]
   * @returns {Connection<Game>}
   */
  connect(following) {
    return new Connection(this.#server, this.id, this.#secret, following);
  }

  /**
   * Read the match, with every event `after` a version. `wait` and `until` make it a long poll,
   * whose answer may have no news.
   * @param {api.Query<"/v1/matches/{match}">} [query]
   */
  async state(query = {}) {
    const wait = query.wait || query.until ? LONGEST_WAIT : 0;
    return this.#whole(await this.#send("GET", "", { query, wait }));
  }

  /**
   * Answer a state's prompt over REST. It resolves, with the events since, once the move is saved.
   * @param {api.State<Game>} state
   * @param {api.Move<Game>} move
   * @param {{until?: "prompt"}} [waiting]
   */
  async move(state, move, { until } = {}) {
    const body = { decision: decisionOf(state, move), move, mark: state.mark };
    const query = { after: state.version, mark: state.mark, until };
    return this.#whole(await this.#change("/moves", { body, query, wait: until && LONGEST_WAIT }));
  }

  /** As the host, have bots take the empty seats now. */
  async start() {
    const state = await this.#changeOnce("/start");
    if (state.view === null) throw tooLate("this match was aborted, so it can't be started");
    return state;
  }

  /** As the host, end a match that is waiting, or in which you have no seat. */
  async abort() {
    const state = await this.#changeOnce("/abort");
    if (state.result?.reason !== "abandoned") throw tooLate("it is too late to abort this match");
    return state;
  }

  /** As the host, stop the clocks and the bots. */
  pause() {
    return this.#change("/pause");
  }

  unpause() {
    return this.#change("/unpause");
  }

  /** End the break between two hands, for your seat. */
  ready() {
    return this.#change("/ready");
  }

  /** Forfeit. Unlike after `leave`, you can still read, chat and review. */
  resign() {
    return this.#change("/resign");
  }

  /** Give up your seat for good. Your token stops working. */
  async leave() {
    // A player is still known afterwards, as a spectator.
    const ifDone = /^gn[pt]_/.test(this.#secret ?? "") ? "forbidden" : "bad_token";
    await this.#send("POST", "/leave", { ifDone });
  }

  /** Take your seat back from the bot that plays it while you are away. */
  resume() {
    return this.#change("/resume");
  }

  /**
   * As the host, take a player's seat away. It is sent only once, as another may have sat down.
   * @param {number} seat
   */
  remove(seat) {
    return this.#change("/remove", { body: { seat }, once: true });
  }

  /**
   * A key to join with, once: to your seat on another device or, as the host, to a vacant one.
   * @param {number} seat
   * @returns {Promise<api.Invite>}
   */
  invite(seat) {
    return this.#send("POST", "/invite", { body: { seat } });
  }

  /**
   * Say something. It is sent only once: after `unavailable`, look for it in the events.
   * @param {string} text
   */
  chat(text) {
    return this.#change("/chat", { body: { text }, once: true });
  }

  /** Your moves, best first, if the match allows hints. @returns {Promise<api.Advice<Game>>} */
  hint() {
    return this.#send("GET", "/hint", { wait: LONGEST_WAIT });
  }

  /** Take your seat in a finished match's follow-up. @returns {Promise<Match<Game>>} */
  async rematch() {
    return new Match(this.#server, await this.#send("POST", "/rematch"));
  }

  /** A finished match's seed and moves. @returns {Promise<api.MatchRecord<Game>>} */
  record() {
    return this.#send("GET", "/record");
  }

  /** What each of your decisions in a finished match cost. @returns {Promise<api.Review<Game>>} */
  review() {
    return this.#send("GET", "/review", { wait: LONGEST_WAIT });
  }

  /** Your view of a finished match, at each version in which the game moved on. */
  async replay() {
    /** @type {api.Moment<Game>[]} */
    const moments = [];
    for (let more = true; more; ) {
      const query = { after: moments.at(-1)?.version };
      /** @type {{moments: api.Moment<Game>[], more?: boolean}} */
      const page = await this.#send("GET", "/replay", { query, wait: LONGEST_WAIT });
      moments.push(...page.moments);
      more = Boolean(page.more);
    }
    return moments;
  }

  /** @param {api.State<Game>} first @returns {Promise<api.State<Game>>} */
  async #whole(first) {
    const pages = [first];
    for (let page = first; page.more; pages.push(page)) {
      page = await this.#send("GET", "", { query: { after: reached(page), mark: page.mark } });
    }
    return joined(pages);
  }

  /** For what is too late the second time. @param {string} route */
  async #changeOnce(route) {
    return (await this.#change(route, { ifDone: "wrong_status" })) ?? this.state();
  }

  /** @param {string} route @param {Request} [request] @returns {Promise<api.State<Game>>} */
  #change(route, request) {
    return this.#send("POST", route, request);
  }

  /**
   * @template Answer
   * @param {"GET" | "POST"} method
   * @param {string} route
   * @param {Request} [request]
   * @returns {Promise<Answer>}
   */
  #send(method, route, request) {
    return send(this.#server, method, pathOf(this.id) + route, { ...request, token: this.#secret });
  }
}

/** @param {string} message */
function tooLate(message) {
  return new ApiError({ code: "wrong_status", message });
}
