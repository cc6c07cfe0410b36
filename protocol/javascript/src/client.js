// The routes that need no match, most of which lead to one.

import { Account, keyOf } from "./account.js";
import { Admin } from "./admin.js";
import { LONGEST_WAIT, Match } from "./match.js";
import { segment } from "./paths.js";
import { Player } from "./player.js";
import { follow, pages } from "./reading.js";
import { Tournament } from "./tournament.js";
import { ApiError } from "./transport/errors.js";
import { send } from "./transport/rest.js";
import { pathOf, Server } from "./transport/server.js";

/** @import * as api from "../types/messages.js" */

/**
 * A gamenight server. Lost answers, outages and rate limits are waited out for up to `patience`
 * seconds in a row. Any other refusal is thrown at once, as an `ApiError`.
 *
 * With a player's `key`, or once `account` has signed in, you sit down as that player.
 */
export class Client {
  #server;

  /**
   * @param {string | URL} [url] behind a proxy with a password, `https://USER:PASSWORD@HOST/PATH`
   * @param {import("./transport/server.js").Settings & {key?: string}} [settings]
   */
  constructor(url = "http://127.0.0.1:8000", settings = {}) {
    this.#server = new Server(url, settings);
    /** Signing up and in, and your devices. @readonly */
    this.account = new Account(this.#server, settings.key);
  }

  /** The games on offer, with their house rules and bots. */
  async games() {
    /** @type {api.Schemas["Games"]} */
    const { games } = await send(this.#server, "GET", "v1/games");
    return games;
  }

  /**
   * Host a match. With a `name` or a key, you take its first open seat.
   * @template {api.GameId} Game
   * @param {api.NewMatch<Game>} body
   * @returns {Promise<Match<Game>>}
   */
  create(body) {
    return this.#sit("v1/matches", body);
  }

  /**
   * Take an open seat, the one that is kept for you, or the one that `key` leads to.
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {string} match
   * @param {api.Schemas["Join"]} [body]
   * @returns {Promise<Match<Game>>}
   */
  join(match, body = {}) {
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

  /** Turn down a challenge or a rematch. @param {string} match @param {string} [reason] */
  async decline(match, reason) {
    const request = { token: keyOf(this.account), body: { reason }, ifDone: "forbidden" };
    await send(this.#server, "POST", `${pathOf(match)}/decline`, request);
  }

  /**
   * Go back to a match with your key or the token that you kept, or else watch it.
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {string} match
   * @param {string} [token]
   * @returns {Match<Game>}
   */
  match(match, token) {
    return new Match(this.#server, { match, token: token?.trim(), seat: null }, this.account.key);
  }

  /**
   * Public matches, newest first. Pages are fetched as they are needed.
   * @param {Omit<api.Query<"/v1/matches">, "cursor" | "game"> & {game?: api.GameId}} [filters]
   * @returns {AsyncGenerator<api.Schemas["Listing"]>}
   */
  lobby(filters) {
    return pages(this.#server, "v1/matches", "matches", { query: filters });
  }

  /**
   * Your unfinished matches and invitations. `wait` makes it a long poll.
   * @param {api.Query<"/v1/me">} [query]
   * @returns {Promise<api.Schemas["Me"]>}
   */
  async me(query = {}) {
    const request = { token: keyOf(this.account), query, wait: query.wait && LONGEST_WAIT };
    return send(this.#server, "GET", "v1/me", request);
  }

  /**
   * `me` now and then always the newest, over a socket. You are online until you leave the loop,
   * or `signal` ends it.
   * @param {{signal?: AbortSignal}} [until]
   */
  follow({ signal } = {}) {
    return follow(this.#server, keyOf(this.account), signal);
  }

  /** Anybody's profile, history and records. @param {string} name */
  player(name) {
    return new Player(this.#server, name, this.account.key);
  }

  /**
   * @param {Omit<api.Query<"/v1/players">, "cursor">} [filters]
   * @returns {AsyncGenerator<api.Schemas["Profile"]>}
   */
  players(filters) {
    return pages(this.#server, "v1/players", "players", { query: filters });
  }

  /**
   * Settled ratings, the best first.
   * @param {api.GameId} game
   * @param {Omit<api.Query<"/v1/games/{game}/ratings">, "cursor">} [filters]
   * @returns {AsyncGenerator<api.Schemas["Ranked"]>}
   */
  leaderboard(game, filters) {
    return pages(this.#server, `v1/games/${segment(game)}/ratings`, "ratings", { query: filters });
  }

  /**
   * Create a tournament, with yourself as its organiser.
   * @template {api.GameId} Game
   * @param {api.NewTournament<Game>} body
   * @returns {Promise<Tournament<Game>>}
   */
  async createTournament(body) {
    const request = { token: keyOf(this.account), body, keyed: true };
    /** @type {api.Schemas["Tournament"]} */
    const { tournament } = await send(this.#server, "POST", "v1/tournaments", request);
    return this.tournament(tournament);
  }

  /**
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {string} id
   * @param {string} [key] a guest's, in place of the client's
   * @returns {Tournament<Game>}
   */
  tournament(id, key = this.account.key) {
    return new Tournament(this.#server, id, key);
  }

  /**
   * The public tournaments or, with `mine`, your own; newest first.
   * @param {Omit<api.Query<"/v1/tournaments">, "cursor">} [filters]
   * @returns {AsyncGenerator<api.Schemas["TournamentListing"]>}
   */
  tournaments(filters) {
    const request = { token: this.account.key, query: filters };
    return pages(this.#server, "v1/tournaments", "tournaments", request);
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
    const request = { token: this.account.key, body, keyed: true };
    return new Match(this.#server, await send(this.#server, "POST", path, request));
  }
}
