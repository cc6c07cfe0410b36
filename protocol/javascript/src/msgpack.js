// Apart from the rest, so that a page that speaks JSON loads no library.

import { decode, encode } from "@msgpack/msgpack";

/** Give it to a `Client` as `encoding`. @type {import("./transport/server.js").Encoding} */
export const msgpack = {
  mediaType: "application/msgpack",
  encode: (message) => encode(message, { ignoreUndefined: true }).slice().buffer,
  decode: (data) => decode(/** @type {ArrayBuffer} */ (data)),
};
