// A link as a picture, for a phone in the same room.

import { encode } from "../vendor/uqr.js";
import { h, remembered } from "./dom.js";

const QUIET_ZONE = 4; // the white margin that scanners need, in modules

export const qrCode = remembered((text) => {
  const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return h(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code of the link" },
    h("path", { d: squares.join("") }),
  );
});
