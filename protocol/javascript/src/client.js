// The routes that need no match, most of which lead to one.

import { Admin } from "./admin.js";
import { LONGEST_WAIT, Match } from "./match.js";
import { ApiError } from "./transport/errors.js";
import { send } from "./transport/rest.js";
import { pathOf, Server } from "./transport/server.js";

/** @import * as api from "../types/messages.js" */

/**
 * A gamenight server. Lost answers, outages and rate limits are waited out for up to `patience`
 * seconds in a row. Any other refusal is thrown at once, as an `ApiError`.
 */
export class Client {
  #server;

  /**
   * @param {string | URL} [url] behind a proxy with a password, `https://USER:PASSWORD@HOST/PATH`
   * @param {import("./transport/server.js").Settings} [settings]
   */
  constructor(url = "http://127.0.0.1:8000", settings = {}) {
    this.#server = new Server(url, settings);
  }

  /** The games on offer, with their house rules and bots. */
  async games() {
    /** @type {api.Schemas["Games"]} */
    const { games } = await send(this.#server, "GET", "v1/games");
    return games;
  }

  /**
   * Host a match. With a `name`, you take its first open seat.
   * @template {api.GameId} Game
   * @param {api.NewMatch<Game>} body
   * @returns {Promise<Match<Game>>}
   */
  create(body) {
    return this.#sit("v1/matches", body);
  }

  /**
   * Take an open seat, or the one that an invitation's `key` leads to.
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {string} match
   * @param {api.Schemas["Join"]} body
   * @returns {Promise<Match<Game>>}
   */
  join(match, body) {
    return this.#sit(`${pathOf(match)}/join`, body);
  }

  /**
   * Sit down with whoever else wants this game. Bots fill in if nobody does.
   * @template {api.GameId} Game
   * @param {api.QuickMatch<Game>} body
   * @returns {Promise<Match<Game>>}
   */
  quickMatch(body) {
    return this.#sit("v1/quickmatch", body);
  }

  /**
   * Go back to a match with the token that you kept, or watch it without one.
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {string} match
   * @param {string} [token]
   * @returns {Match<Game>}
   */
  match(match, token) {
    return new Match(this.#server, { match, token: token?.trim(), seat: null });
  }

  /**
   * Public matches, newest first. Pages are fetched as they are needed.
   * @param {Omit<api.Query<"/v1/matches">, "cursor" | "game"> & {game?: api.GameId}} [filters]
   * @returns {AsyncGenerator<api.Schemas["Listing"]>}
   */
  async *lobby(filters) {
    /** @type {string | null} */
    let cursor = null;
    do {
      /** @type {api.Schemas["Lobby"]} */
      const page = await send(this.#server, "GET", "v1/matches", { query: { ...filters, cursor } });
      yield* page.matches;
      cursor = page.cursor;
    } while (cursor);
  }

  /**
   * Have a bot rank the moves of any position.
   * @template {api.GameId} Game
   * @param {Game} game
   * @param {api.AskAdvice<Game>} body
   * @returns {Promise<api.Advice<Game>>}
   */
  advice(game, body) {
    const path = `v1/games/${encodeURIComponent(game)}/advice`;
    return send(this.#server, "POST", path, { body, wait: LONGEST_WAIT });
  }

  /** The operator's routes. @param {string} key the one that the server was started with */
  admin(key) {
    return new Admin(this.#server, key.trim());
  }

  /** Whether the server answers now. */
  isAlive() {
    return this.#probe("healthz");
  }

  /** Whether the server could save a move now. */
  isReady() {
    return this.#probe("readyz");
  }

  /** @param {string} path */
  async #probe(path) {
    try {
      await send(this.#server, "GET", path, { once: true });
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.passing) return false;
      throw error;
    }
  }

  /**
   * @template {api.GameId} Game
   * @param {string} path
   * @param {object} body
   * @returns {Promise<Match<Game>>}
   */
  async #sit(path, body) {
    return new Match(this.#server, await send(this.#server, "POST", path, { body, keyed: true }));
  }
}
