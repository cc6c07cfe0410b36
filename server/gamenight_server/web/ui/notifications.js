// With permission, a tab that is out of sight says when it is your turn.

import { checkbox, field } from "./fields.js";
import { toast } from "./notices.js";
import { inBrowser } from "./storage.js";

/** The one on show for each match. @type {Map<string, Notification>} */
const shown = new Map();
const possible = canBeShown();

export function notificationsAreOn() {
  return possible && Notification.permission === "granted" && inBrowser.read("notify") === true;
}

/** @param {string} match @param {string} where the match's title, or its game */
export function notifyOfTurn(match, where) {
  if (!document.hidden || !notificationsAreOn()) return;
  withdrawNotification(match);
  // By the tag, two tabs make one notification.
  const notification = new Notification("Your turn", { body: where, tag: match });
  notification.onclick = () => {
    focus();
    location.hash = `#/match/${match}`;
  };
  shown.set(match, notification);
}

/** @param {string} match */
export function withdrawNotification(match) {
  shown.get(match)?.close();
  shown.delete(match);
}

/** There is none where it couldn't work. @param {() => void} redraw */
export function notificationSwitch(redraw) {
  /** @param {boolean} wanted */
  async function change(wanted) {
    inBrowser.write("notify", wanted);
    redraw();
    if (wanted && (await Notification.requestPermission()) !== "granted") {
      inBrowser.write("notify", false);
      toast("This browser's settings don't allow notifications from here.");
    }
    redraw();
  }
  if (!possible || Notification.permission === "denied") return null;
  const wanted = inBrowser.read("notify") === true;
  return field("Notify me of my turn", checkbox(wanted, change), "While this tab is out of sight.");
}

function canBeShown() {
  if (!isSecureContext || !("Notification" in window)) return false;
  // Without permission this shows nothing, but throws where only a service worker may notify.
  try {
    if (Notification.permission !== "granted") new Notification("");
    return true;
  } catch {
    return false;
  }
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) [...shown.keys()].forEach(withdrawNotification);
});
