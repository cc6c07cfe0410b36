// The player whom this browser is signed in as, in all its tabs.

import { toast } from "../ui/notices.js";
import { inBrowser } from "../ui/storage.js";

/** Whether the server has a database. Without one, nothing about players is offered. */
export const hasPlayers = document.documentElement.dataset.players === "yes";

const changes = new EventTarget();
let lastKey = account()?.key;

/** Null for a guest. @returns {Account | null} */
export function account() {
  return hasPlayers ? inBrowser.read("account") : null;
}

/** @param {Account | null} to */
export function setAccount(to) {
  inBrowser.write("account", to);
  tellOfChange();
}

/** @param {Partial<Account>} notes */
export function noteAccount(notes) {
  const own = account();
  if (own) setAccount({ ...own, ...notes });
}

/** The server won't take this token. If it is our key, we are signed out. @param {string} [token] */
export function dropIfKey(token) {
  if (!token || token !== account()?.key) return;
  setAccount(null);
  toast("This browser is signed out, since its key has been revoked.");
}

/** Whenever this browser signs in or out, in any tab. @param {() => void} act */
export function onSigning(act) {
  changes.addEventListener("change", act);
}

function tellOfChange() {
  if (account()?.key === lastKey) return;
  lastKey = account()?.key;
  changes.dispatchEvent(new Event("change"));
}

addEventListener("storage", tellOfChange);
