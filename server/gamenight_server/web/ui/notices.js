// The ways in which the page speaks up.

import { all, byId, h } from "./dom.js";
import { sentence } from "./words.js";

const TOAST_MS = 5000;
const MOST_TOASTS = 2;
const MOST_ANNOUNCEMENTS = 10;

/** @param {...string} parts */
export function setTitle(...parts) {
  document.title = [...parts, "gamenight"].filter(Boolean).join(" · ");
}

/** Say something to screen readers alone. @param {string} text */
export function announce(text) {
  append(byId("announcer"), text, MOST_ANNOUNCEMENTS);
}

/** @param {unknown} news a text or an error */
export function toast(news) {
  const place = all(document, "dialog[open] .toasts").at(-1) ?? byId("toasts");
  const line = append(place, inWords(news), MOST_TOASTS);
  line.classList.toggle("error", news instanceof Error);
  setTimeout(() => line.remove(), TOAST_MS);
}

/**
 * A handler that tells of its failure, and ignores a second click while the first is at work.
 * @param {() => Promise<unknown>} work
 */
export function attempt(work) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    await work().catch(toast);
    control.removeAttribute("aria-busy");
  };
}

/**
 * A screen that only explains.
 * @param {string} title
 * @param {unknown} why
 * @param {Child} [action]
 */
export function explanation(title, why, action) {
  return h(
    "section.plain",
    h("h1", title),
    h("p", inWords(why)),
    h("div.buttons", action, h("a.button.primary", { href: "#/" }, "Choose a game")),
  );
}

/** @param {unknown} news */
export function inWords(news) {
  return news instanceof Error ? sentence(news.message) : String(news);
}

/** @param {HTMLElement} region @param {string} text @param {number} most */
function append(region, text, most) {
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  if (region.childElementCount > most) region.firstElementChild?.remove();
  return line;
}
