// Where a server is, and how to talk to it.

/**
 * @typedef {object} Encoding
 * @property {string} mediaType
 * @property {(message: unknown) => string | ArrayBuffer} encode
 * @property {(data: string | ArrayBuffer) => unknown} decode
 */

/**
 * @typedef {object} Settings
 * @property {Encoding} [encoding] JSON, unless you give that of `gamenight-client/msgpack`
 * @property {number} [timeout] seconds after which an answer counts as lost; 15
 * @property {number} [patience] seconds in a row for which to try again; 60
 * @property {(url: string, headers: Record<string, string>) => WebSocket} [openSocket]
 */

/** @type {Encoding} */
export const json = {
  mediaType: "application/json",
  encode: (message) => JSON.stringify(message),
  decode: (data) => JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data)),
};

export class Server {
  /** With any password, which a browser takes for a socket in no other way. */
  #address;

  /** @param {string | URL} url @param {Settings} [settings] */
  constructor(url, { encoding = json, timeout = 15, patience = 60, openSocket } = {}) {
    this.#address = readAddress(`${url}`.trim());
    this.encoding = encoding;
    this.timeout = timeout;
    this.patience = patience;
    this.openSocket = openSocket;
  }

  /** The header for a proxy's password. @returns {Record<string, string>} */
  login() {
    const { username, password } = this.#address;
    if (!username) return {};
    const bytes = `${username}:${password}`.replace(/%([0-9a-f]{2})/gi, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    return { Authorization: `Basic ${btoa(bytes)}` };
  }

  /** Without the password, as `fetch` demands. @param {string} path */
  urlOf(path) {
    return new URL(path, this.#address.origin + this.#address.pathname);
  }

  /** @param {string} path @returns {WebSocket} */
  socketTo(path) {
    const url = this.openSocket ? this.urlOf(path) : new URL(path, this.#address);
    const address = url.href.replace("http", "ws");
    return this.openSocket?.(address, this.login()) ?? new WebSocket(address);
  }
}

/** @param {string} match */
export function pathOf(match) {
  return `v1/matches/${encodeURIComponent(match.trim())}`;
}

/** @param {string} text */
function readAddress(text) {
  try {
    const url = new URL(text.includes("://") ? text : `http://${text}`);
    url.pathname = url.pathname.replace(/\/*$/, "/");
    if (/^https?:$/.test(url.protocol)) return url;
  } catch {
    // The parser's own error would show a password.
  }
  const shown = text.replace(/[^/]*@/, "");
  throw new TypeError(`a server's address looks like http://127.0.0.1:8000, not "${shown}"`);
}
