// Anybody can type any name. So a player's name is a link, and a guest's or a program's is marked.

import { h } from "../ui/dom.js";
import { hasPlayers } from "./account.js";

const FORGOTTEN = "Former player";

/** @typedef {{name?: string, player?: string | null, bot?: string, automated?: boolean}} Bearer */

/** The id keeps an old link from leading to the name's next holder. @param {Bearer} bearer */
export function profileAddress({ name = "", player }) {
  return `#/player/${encodeURIComponent(name)}${player ? `/${player}` : ""}`;
}

/** The server's own bots are marked in other ways. @param {Bearer} bearer */
export function markOf({ name, player, bot, automated }) {
  if (automated) return "bot";
  return hasPlayers && name && name !== FORGOTTEN && !player && !bot ? "guest" : "";
}

/** @param {Bearer} bearer */
export function mark(bearer) {
  const word = markOf(bearer);
  const title = word === "bot" ? "Somebody's program, and not the server's" : "Not signed in";
  return word && [" ", h("span.mark", { title }, word)];
}

/** As plain text, as in "Ada (guest)". @param {Bearer} bearer */
export function withMark(bearer) {
  const word = markOf(bearer);
  return word ? `${bearer.name} (${word})` : (bearer.name ?? "");
}

/** @param {Bearer} bearer @param {string} [called] in place of the name */
export function signature(bearer, called = bearer.name) {
  const name = h("bdi", called);
  const linked = hasPlayers && bearer.player;
  return [linked ? h("a.named", { href: profileAddress(bearer) }, name) : name, mark(bearer)];
}
