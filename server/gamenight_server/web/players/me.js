// Follows the signed-in player's matches and invitations, whichever screen is open.

import { follow } from "../api/connection.js";
import { adoptTickets } from "../api/tickets.js";
import { account, dropIfKey, noteAccount, onSigning } from "./account.js";

/** The latest that the server has said; null for a guest, and at first. @type {Me | null} */
export let me = null;
/** Why that may be out of date. @type {Error | null} */
export let trouble = null;

const changes = new EventTarget();
let following = new AbortController();

/** @param {(before: Me | null) => void} act @param {AbortSignal} [signal] */
export function watchMe(act, signal) {
  changes.addEventListener("change", (/** @type {Loose} */ { detail }) => act(detail), { signal });
}

/** The matches in which something has changed for the player. @param {Me | null} before */
export function changedSince(before) {
  const [old, now] = [before, me].map(
    (each) => new Map(each?.matches.map((open) => [open.match, JSON.stringify(open)])),
  );
  return new Set([...old.keys(), ...now.keys()].filter((id) => old.get(id) !== now.get(id)));
}

export function followMe() {
  onSigning(startAfresh);
  startAfresh();
}

function startAfresh() {
  following.abort();
  following = new AbortController();
  const key = account()?.key;
  update(null, null);
  if (!key) return;
  /** @type {import("../transport/feed.js").Listener<Me>} */
  const listener = {
    news(news) {
      if (key !== account()?.key) return; // another tab has just signed out
      if (news.name !== account()?.name) noteAccount({ name: news.name });
      adoptTickets(news.matches);
      update(news, null);
    },
    lost: (error) => update(me, error),
    ended: (error) => (error.code === "bad_token" ? dropIfKey(key) : update(null, error)),
  };
  follow("me/ws", listener, following.signal, key);
}

/** @param {Me | null} news @param {Error | null} error */
function update(news, error) {
  const detail = me;
  [me, trouble] = [news, error];
  changes.dispatchEvent(new CustomEvent("change", { detail }));
}

/**
 * For work that revokes our own key, of which the socket would otherwise hear first.
 * @param {() => Promise<unknown>} work
 */
export async function stopFollowingDuring(work) {
  following.abort();
  try {
    await work();
  } finally {
    if (following.signal.aborted) startAfresh();
  }
}
