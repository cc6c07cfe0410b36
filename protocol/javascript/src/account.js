import { segment } from "./paths.js";
import { ApiError } from "./transport/errors.js";
import { send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Request } from "./transport/rest.js" */
/** @import { Server } from "./transport/server.js" */

/** A client's `account`. Whatever gives a key also signs the client in with it. */
export class Account {
  #server;
  #key;

  /** @param {Server} server @param {string} [key] */
  constructor(server, key) {
    this.#server = server;
    this.#key = key?.trim();
  }

  /** A secret, which is why logging a client doesn't show it. */
  get key() {
    return this.#key;
  }

  /**
   * Become a player. Keep the key and the recovery code: neither can be shown again.
   * @param {api.Schemas["SignUp"]} body
   * @returns {Promise<api.Schemas["SignedUp"]>}
   */
  signUp(body) {
    return this.#getKey("v1/players", body);
  }

  /**
   * Get a new key for a recovery code.
   * @param {api.Schemas["Recover"]} body
   * @returns {Promise<api.Schemas["SignedIn"]>}
   */
  recover(body) {
    return this.#getKey("v1/recover", body);
  }

  /**
   * On a new device: get the code for a signed-in one to `approve`.
   * @param {api.Schemas["NewLink"]} [body]
   * @returns {Promise<api.Schemas["Link"]>}
   */
  openLink(body = {}) {
    return send(this.#server, "POST", "v1/links", { body });
  }

  /**
   * Null until the link's code is approved. Ask every second or two.
   * @param {{secret: string}} link
   */
  async collect({ secret }) {
    /** @type {api.Schemas["Collected"]} */
    const { signed_in } = await send(this.#server, "POST", "v1/links/collect", {
      body: { secret },
    });
    this.#key = signed_in?.key ?? this.#key;
    return signed_in;
  }

  /**
   * Sign in the device that shows this code.
   * @param {string} code
   * @returns {Promise<api.Schemas["Device"]>}
   */
  approve(code) {
    return this.#send("POST", "/devices", { body: { code } });
  }

  async devices() {
    /** @type {api.Schemas["Devices"]} */
    const { devices } = await this.#send("GET", "/devices");
    return devices;
  }

  /** @param {string} device */
  async revoke(device) {
    await this.#send("DELETE", `/devices/${segment(device)}`, { ifDone: "not_found" });
  }

  /** Replace your recovery code. */
  async renewRecovery() {
    /** @type {api.Schemas["Recovery"]} */
    const { recovery } = await this.#send("POST", "/recovery", { keyed: true });
    return recovery;
  }

  /** Stop being a player, for good. */
  async delete() {
    await this.#send("DELETE", "", { ifDone: "bad_token" });
    this.#key = undefined;
  }

  /** @template {{key: string}} Answer @param {string} path @param {object} body */
  async #getKey(path, body) {
    /** @type {Answer} */
    const signedIn = await send(this.#server, "POST", path, { body, keyed: true });
    this.#key = signedIn.key;
    return signedIn;
  }

  /**
   * @template Answer
   * @param {"GET" | "POST" | "DELETE"} method
   * @param {string} route
   * @param {Request} [request]
   * @returns {Promise<Answer>}
   */
  async #send(method, route, request) {
    return send(this.#server, method, `v1/me${route}`, { ...request, token: keyOf(this) });
  }
}

/** @param {Account} account */
export function keyOf({ key }) {
  if (key) return key;
  const message = "this needs a player's key: give the client one, or sign up";
  throw new ApiError({ code: "bad_token", message });
}
