import { send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Server } from "./transport/server.js" */

/** The operator's routes, which `Client.admin` gives you. All are safe to repeat. */
export class Admin {
  #server;
  #token;

  /** @param {Server} server @param {string} key */
  constructor(server, key) {
    this.#server = server;
    this.#token = key;
  }

  /**
   * Every match, in no order. One may come twice.
   * @param {Omit<api.Query<"/v1/admin/matches">, "cursor">} [filters]
   * @returns {AsyncGenerator<api.Schemas["Surveyed"]>}
   */
  async *matches(filters) {
    /** @type {string | null} */
    let cursor = null;
    do {
      /** @type {api.Schemas["SurveyPage"]} */
      const page = await this.#send("GET", "matches", { query: { ...filters, cursor } });
      yield* page.matches;
      cursor = page.cursor;
    } while (cursor);
  }

  /** @param {string} match @returns {Promise<api.Schemas["Surveyed"]>} */
  close(match) {
    return this.#send("POST", `matches/${encodeURIComponent(match.trim())}/close`);
  }

  /** @returns {Promise<api.Schemas["Orders"]>} */
  orders() {
    return this.#send("GET", "orders");
  }

  /** @param {string} address @param {string} [note] @returns {Promise<api.Schemas["Orders"]>} */
  block(address, note) {
    return this.#send("POST", "block", { body: { address, note } });
  }

  /** @param {string} address @returns {Promise<api.Schemas["Orders"]>} */
  unblock(address) {
    return this.#send("POST", "unblock", { body: { address } });
  }

  /** @param {boolean} enabled @returns {Promise<api.Schemas["Orders"]>} */
  switchAdvice(enabled) {
    return this.#send("POST", "advice", { body: { enabled } });
  }

  /**
   * @template Answer
   * @param {"GET" | "POST"} method
   * @param {string} route
   * @param {import("./transport/rest.js").Request} [request]
   * @returns {Promise<Answer>}
   */
  #send(method, route, request) {
    return send(this.#server, method, `v1/admin/${route}`, { ...request, token: this.#token });
  }
}
