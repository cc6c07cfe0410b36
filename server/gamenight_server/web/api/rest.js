// The REST half of the API, by way of the JavaScript client. The server is where the page came
// from, under any path.

import { account, dropIfKey } from "../players/account.js";
import { ApiError } from "../transport/errors.js";
import { download, send } from "../transport/rest.js";
import { Server } from "../transport/server.js";

export { ApiError };

const server = new Server(new URL(".", location.href), { timeout: 60, patience: 4 });
// A poll says how long its answer may take, so one that is lost is soon noticed.
const polled = new Server(new URL(".", location.href), { timeout: 10, patience: 0 });

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {import("../transport/rest.js").Request} request
 * @returns {Promise<Loose>}
 */
async function ask(method, path, request, to = server) {
  try {
    return await send(to, method, `v1/${path}`, request);
  } catch (error) {
    if (error instanceof ApiError && error.code === "bad_token") dropIfKey(request.token);
    throw error;
  }
}

/** @param {string} path @param {string} [token] @returns {Promise<Loose>} */
export function get(path, token) {
  return ask("GET", path, { token });
}

/**
 * A long poll, which is tried once.
 * @param {string} path
 * @param {{wait: number}} query
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 */
export function poll(path, query, token, signal) {
  return ask("GET", path, { token, query, wait: query.wait, once: true, signal }, polled);
}

/**
 * Sent once, for what must not happen twice.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 * @returns {Promise<Loose>}
 */
export function post(path, body, token) {
  return ask("POST", path, { body, token, once: true });
}

/**
 * Sent until it is answered, to a route that knows a repeat by its Idempotency-Key.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 */
export function postSurely(path, body, token) {
  return ask("POST", path, { body, token, keyed: true });
}

/** @param {string} path @param {string} token */
export function remove(path, token) {
  return ask("DELETE", path, { token, once: true });
}

/** A whole file, or an error. @param {string} path @param {string} [token] */
export async function getFile(path, token) {
  const response = await download(server, `v1/${path}`, { token });
  return response.blob().catch((cause) => {
    throw new Error("the download was cut short, so nothing was saved", { cause });
  });
}

/**
 * Create or join a match. A repeat gets the same ticket and no second seat.
 * @param {string} path
 * @param {object} body
 * @param {boolean} [asGuest] even if this browser is signed in
 * @returns {Promise<Ticket>}
 */
export function askForSeat(path, body, asGuest = false) {
  return postSurely(path, body, asGuest ? undefined : account()?.key);
}

/** @type {GameInfo[] | undefined} */
let games;

/** @returns {Promise<GameInfo[]>} */
export async function catalogue() {
  games ??= (await get("games")).games;
  return games ?? [];
}
