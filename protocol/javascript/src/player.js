import { segment } from "./paths.js";
import { pages, records } from "./reading.js";
import { send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Server } from "./transport/server.js" */

/** Others see only the public and rated matches. With their own key, a player sees all. */
export class Player {
  #server;
  #path;
  #token;

  /** @param {Server} server @param {string} name @param {string} [key] the asker's */
  constructor(server, name, key) {
    this.#server = server;
    this.#path = `v1/players/${segment(name)}`;
    this.#token = key;
  }

  /** @returns {Promise<api.Schemas["Profile"]>} */
  profile() {
    return send(this.#server, "GET", this.#path);
  }

  /**
   * Finished matches, newest first. Pages are fetched as they are needed.
   * @param {{game?: api.GameId, limit?: number}} [query]
   * @returns {AsyncGenerator<api.Schemas["PastMatch"]>}
   */
  matches(query) {
    return pages(this.#server, `${this.#path}/matches`, "matches", { token: this.#token, query });
  }

  /**
   * Their records, streamed.
   * @template {api.GameId} [Game=api.KnownGame]
   * @param {{game?: Game}} [query]
   * @returns {AsyncGenerator<api.MatchRecord<Game>>}
   */
  records(query) {
    return records(this.#server, `${this.#path}/records`, { token: this.#token, query });
  }

  /**
   * The last 500 values of a rating, oldest first.
   * @param {api.GameId} game
   * @param {{seats?: number}} [query]
   */
  async ratingCourse(game, query) {
    const path = `${this.#path}/ratings/${segment(game)}`;
    /** @type {api.Schemas["RatingCourse"]} */
    const { points } = await send(this.#server, "GET", path, { query });
    return points;
  }
}
