// The REST half of the API, by way of the JavaScript client. The server is where the page came
// from, under any path.

import { send } from "../transport/rest.js";
import { Server } from "../transport/server.js";

export { ApiError } from "../transport/errors.js";

const server = new Server(new URL(".", location.href), { timeout: 60, patience: 4 });

/** @param {string} path @param {string} [token] @returns {Promise<Loose>} */
export function get(path, token) {
  return send(server, "GET", `v1/${path}`, { token });
}

/**
 * Sent once, for what must not happen twice.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 * @returns {Promise<Loose>}
 */
export function post(path, body, token) {
  return send(server, "POST", `v1/${path}`, { body, token, once: true });
}

/**
 * Create or join a match. A repeat gets the same ticket and no second seat.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Ticket>}
 */
export function askForSeat(path, body) {
  return send(server, "POST", `v1/${path}`, { body, keyed: true });
}

/** @type {GameInfo[] | undefined} */
let games;

/** @returns {Promise<GameInfo[]>} */
export async function catalogue() {
  games ??= (await get("games")).games;
  return games ?? [];
}
