import { segment } from "./paths.js";
import { pages } from "./reading.js";
import { send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Server } from "./transport/server.js" */

/** The operator's routes, which `Client.admin` gives you. */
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
  matches(filters) {
    const request = { token: this.#token, query: filters };
    return pages(this.#server, "v1/admin/matches", "matches", request);
  }

  /** @param {string} match @returns {Promise<api.Schemas["Surveyed"]>} */
  async close(match) {
    return this.#send("POST", `matches/${segment(match)}/close`);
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
   * Refuse a player's keys or, with `false`, take them again.
   * @param {string} name
   * @returns {Promise<api.Schemas["Standing"]>}
   */
  async ban(name, banned = true) {
    return this.#send("POST", `players/${segment(name)}/ban`, { body: { banned } });
  }

  /**
   * After a lost answer, `not_found` may mean that it has been done.
   * @param {string} name
   * @param {string} newName
   * @returns {Promise<api.Schemas["Standing"]>}
   */
  async rename(name, newName) {
    return this.#send("POST", `players/${segment(name)}/rename`, { body: { name: newName } });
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
