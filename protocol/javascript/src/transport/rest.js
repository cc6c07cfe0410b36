// HTTP requests, sent again until they are answered.

import { Backoff } from "./backoff.js";
import { ApiError, noAnswer } from "./errors.js";
import { json } from "./server.js";

/** @typedef {import("./server.js").Server} Server */

/**
 * @typedef {object} Request
 * @property {string} [token]
 * @property {object} [body]
 * @property {object} [query]
 * @property {number} [wait] seconds for which the server may hold its answer back
 * @property {boolean} [keyed] a repeat is recognised only by its Idempotency-Key
 * @property {boolean} [once] a repeat would be carried out twice
 * @property {AbortSignal} [signal] gives up a request that is sent `once`, as if it had no answer
 * @property {string} [ifDone] how a repeat is refused if the first try got through; that gives null
 */

/**
 * @template Answer
 * @param {Server} server
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {Request} [request]
 * @returns {Promise<Answer>}
 */
export async function send(server, method, path, request = {}) {
  const url = urlOf(server, path, request);
  const body = request.body && server.encoding.encode(request.body);
  const parts = { method, body, headers: headersOf(server, request), signal: request.signal };
  const seconds = server.timeout + (request.wait ?? 0);
  const backoff = new Backoff(request.once ? 0 : server.patience);
  for (let unsure = false; ; ) {
    try {
      return /** @type {Answer} */ (await tryOnce(server, url, parts, seconds));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (unsure && error.code === request.ifDone) return /** @type {Answer} */ (null);
      const pause = error.passing ? backoff.pauseAfter(error) : null;
      if (pause === null) throw error;
      unsure ||= error.code === "unavailable";
      await new Promise((resume) => setTimeout(resume, 1000 * pause));
    }
  }
}

/**
 * Start to fetch a file, once. Its body may take as long as it needs, and fails if it is cut short.
 * @param {Server} server
 * @param {string} path
 * @param {Pick<Request, "token" | "query">} [request]
 * @returns {Promise<Response>}
 */
export async function download(server, path, request = {}) {
  const impatience = new AbortController();
  const timer = setTimeout(() => impatience.abort(), 1000 * server.timeout);
  const parts = { headers: headersOf(server, request), signal: impatience.signal };
  let response;
  let data;
  try {
    response = await fetch(urlOf(server, path, request), parts);
    if (response.ok) return response;
    data = await response.arrayBuffer();
  } catch (cause) {
    throw noAnswer(cause);
  } finally {
    clearTimeout(timer);
  }
  throw refusalIn(decoded(server, response, data), response);
}

/** @param {Server} server @param {string} path @param {Request} request */
function urlOf(server, path, { query }) {
  const url = server.urlOf(path);
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value !== undefined && value !== null) url.searchParams.set(name, value);
  }
  return url;
}

/** @param {Server} server @param {Request} request */
function headersOf(server, { token, body, keyed }) {
  const headers = new Headers({ Accept: server.encoding.mediaType, ...server.login() });
  if (body) headers.set("Content-Type", server.encoding.mediaType);
  // Not as `Authorization`, in which a browser may have a password to send to a proxy.
  if (token) headers.set("X-Gamenight-Token", token);
  if (keyed) {
    // `randomUUID` is missing on a plain http address, as on a home network.
    const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
    headers.set(
      "Idempotency-Key",
      bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    );
  }
  return headers;
}

/** @param {Server} server @param {URL} url @param {RequestInit} parts @param {number} seconds */
async function tryOnce(server, url, parts, seconds) {
  // Safari has `AbortSignal.any` only since 17.4.
  const impatience = new AbortController();
  const giveUp = () => impatience.abort();
  const timer = setTimeout(giveUp, 1000 * seconds);
  parts.signal?.addEventListener("abort", giveUp);
  let response;
  let data;
  try {
    response = await fetch(url, { ...parts, signal: impatience.signal });
    data = await response.arrayBuffer();
  } catch (cause) {
    throw noAnswer(cause);
  } finally {
    clearTimeout(timer);
    parts.signal?.removeEventListener("abort", giveUp);
  }
  if (response.status === 204) return null;
  const answer = decoded(server, response, data);
  if (response.ok) return answer;
  throw refusalIn(answer, response);
}

/** @param {Server} server @param {Response} response @param {ArrayBuffer} data */
function decoded(server, response, data) {
  const mediaType = response.headers.get("Content-Type") ?? "";
  let answer;
  try {
    answer = (mediaType.startsWith(json.mediaType) ? json : server.encoding).decode(data);
  } catch {
    throw strangersAnswer(response);
  }
  if (typeof answer !== "object" || answer === null) throw strangersAnswer(response);
  return answer;
}

/** @param {object} answer @param {Response} response */
function refusalIn(answer, response) {
  if (!("type" in answer && answer.type === "error")) return strangersAnswer(response);
  return new ApiError(
    /** @type {import("./errors.js").Refusal} */ (/** @type {unknown} */ (answer)),
  );
}

/** What a proxy says, or another program at that address. @param {Response} response */
function strangersAnswer({ status, url, headers }) {
  if (status >= 500) return noAnswer(`status ${status}`);
  const retry_after = Number(headers.get("Retry-After")) || undefined;
  const code = status === 429 ? "rate_limited" : "unexpected_answer";
  const message =
    status === 401
      ? "a proxy wants a password: give the address as https://USER:PASSWORD@HOST"
      : `${url} answered with status ${status}, and not as a gamenight server does`;
  return new ApiError({ code, message, retry_after });
}
