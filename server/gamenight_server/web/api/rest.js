// The REST half of the API. Addresses are relative, so the page works under any path.

const PATIENCE_MS = 60_000;
const RETRIES = 3;

export class ApiError extends Error {
  /** @param {Refusal} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path @param {string} [token] */
export function get(path, token) {
  return retrying(() => send("GET", path, { token }));
}

/**
 * Sent once, for what must not happen twice.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 */
export function post(path, body, token) {
  return send("POST", path, { body, token });
}

/**
 * Create or join a match. With the key, a repeat gets the same ticket and no second seat.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Ticket>}
 */
export function askForSeat(path, body) {
  // `randomUUID` is missing on a plain http address, which is how a home network reaches us.
  const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
  const key = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return retrying(() => send("POST", path, { body, key }));
}

/** @type {GameInfo[] | undefined} */
let games;

/** @returns {Promise<GameInfo[]>} */
export async function catalogue() {
  games ??= (await get("games")).games;
  return games ?? [];
}

/** @param {() => Promise<Loose>} request */
async function retrying(request) {
  for (let tries = 0; ; tries++) {
    try {
      return await request();
    } catch (error) {
      const passing = error instanceof ApiError && /unavailable|rate_limited/.test(error.code);
      if (!passing || tries === RETRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 500 * 2 ** tries));
    }
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, token?: string, key?: string}} parts
 * @returns {Promise<Loose>}
 */
async function send(method, path, { body, token, key }) {
  const headers = new Headers({ "Content-Type": "application/json" });
  // Not as `Authorization`, in which the browser may have a password to send to a proxy.
  if (token) headers.set("X-Gamenight-Token", token);
  if (key) headers.set("Idempotency-Key", key);
  // `fetch` refuses an address with a password, which the page's own may hold.
  const address = new URL(`v1/${path}`, location.origin + location.pathname);
  let response;
  let answer;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(address, { method, headers, body: JSON.stringify(body), signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError({ code: "unavailable", message: "the server can't be reached just now" });
  }
  if (!response.ok) throw new ApiError(answer);
  return answer;
}
