// Where a tournament's screens are.

import { isLocal } from "../table/links.js";
import { h } from "../ui/dom.js";

/** @param {string} id @param {...string} parts */
export function addressOf(id, ...parts) {
  return ["#/tournament", id, ...parts].join("/");
}

/** A guest's key is in the fragment, which no server is sent. @param {string} id @param {string} [key] */
export function linkTo(id, key) {
  return location.origin + location.pathname + addressOf(id, ...(key ? ["guest", key] : []));
}

/** Said before it matters, since a browser keeps what it knows apart for each address. */
export function localWarning() {
  return (
    isLocal() &&
    h(
      "p.panel.caution",
      `Phones can't open links to ${location.hostname}. For a club's evening, start the server ` +
        "with --host 0.0.0.0, and open this page by its address on your network.",
    )
  );
}
