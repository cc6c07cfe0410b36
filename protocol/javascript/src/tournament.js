import { LONGEST_WAIT, Match } from "./match.js";
import { segment } from "./paths.js";
import { file, records } from "./reading.js";
import { send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Request } from "./transport/rest.js" */
/** @import { Server } from "./transport/server.js" */

/**
 * The routes of one tournament, for its entrants and its organiser.
 * @template {api.GameId} [Game=api.KnownGame]
 */
export class Tournament {
  #server;
  #path;
  #token;

  /** @param {Server} server @param {string} id @param {string} [key] a player's or a guest's */
  constructor(server, id, key) {
    this.#server = server;
    this.#path = `v1/tournaments/${segment(id)}`;
    this.#token = key?.trim();
    this.id = id.trim();
  }

  /**
   * The entrants, rounds and standings. `wait` makes it a long poll.
   * @param {api.Query<"/v1/tournaments/{tournament}">} [query]
   * @returns {Promise<api.Schemas["Tournament"]>}
   */
  state(query = {}) {
    return this.#send("GET", "", { query, wait: query.wait && LONGEST_WAIT });
  }

  /**
   * Enter yourself or, as the organiser, guests by `names` or a `bot`.
   * @param {api.Schemas["Enter"]} [body]
   * @returns {Promise<api.Schemas["Admissions"]>}
   */
  enter(body = {}) {
    return this.#send("POST", "/entrants", { body, keyed: true });
  }

  /** Yourself or, as the organiser, anybody. @param {string} entrant */
  async withdraw(entrant) {
    await this.#send("DELETE", `/entrants/${segment(entrant)}`, { ifDone: "not_found" });
  }

  /** Sit down at your table in this round. @returns {Promise<Match<Game>>} */
  async seat() {
    return new Match(this.#server, await this.#send("POST", "/seat"));
  }

  /** The standings for a spreadsheet, as a file. */
  standingsCsv() {
    return file(this.#server, `${this.#path}/standings.csv`);
  }

  /** Every finished table's, streamed. @returns {AsyncGenerator<api.MatchRecord<Game>>} */
  records() {
    return records(this.#server, `${this.#path}/records`, {});
  }

  /** Seat the next round. It is sent only once, as a repeat might seat another. */
  nextRound() {
    return this.#order("/rounds", { once: true });
  }

  /** Who has sat down at this round's tables. @returns {Promise<api.Schemas["Attendance"]>} */
  attendance() {
    return this.#send("GET", "/attendance");
  }

  /** Start one table, or all, without those who are missing. @param {number} [table] */
  start(table) {
    return this.#order("/start", { body: { table } });
  }

  /** Settle a table that can't finish, or correct one. @param {api.Schemas["Settle"]} body */
  settle(body) {
    return this.#order("/results", { body });
  }

  pause() {
    return this.#order("/pause");
  }

  unpause() {
    return this.#order("/unpause");
  }

  /** Say something at every table. It is sent only once. @param {string} text */
  announce(text) {
    return this.#order("/announce", { body: { text }, once: true });
  }

  /** Replace a guest's key. @param {string} entrant @returns {Promise<api.Schemas["Admitted"]>} */
  async renewKey(entrant) {
    return this.#send("POST", `/entrants/${segment(entrant)}/key`);
  }

  /** End it early. */
  end() {
    return this.#order("/end");
  }

  /**
   * @param {string} route
   * @param {Request} [request]
   * @returns {Promise<api.Schemas["Tournament"]>}
   */
  #order(route, request) {
    return this.#send("POST", route, request);
  }

  /**
   * @template Answer
   * @param {"GET" | "POST" | "DELETE"} method
   * @param {string} route
   * @param {Request} [request]
   * @returns {Promise<Answer>}
   */
  #send(method, route, request) {
    return send(this.#server, method, this.#path + route, { ...request, token: this.#token });
  }
}
