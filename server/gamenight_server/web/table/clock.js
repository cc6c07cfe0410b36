// A countdown that keeps itself up to date, so that no board is redrawn for it.

import { h } from "../ui/dom.js";

const URGENT_SECONDS = 10;

/** It sends the event `ended` when its time has come. */
class TurnClock extends HTMLElement {
  static observedAttributes = ["until"];
  #timer = 0;
  #running = false;

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), 250);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    this.#running = true;
    this.#show();
  }

  #tick() {
    if (this.#show() > 0 || !this.#running) return;
    this.#running = false;
    this.dispatchEvent(new Event("ended"));
  }

  #show() {
    const left = (Number(this.getAttribute("until")) - Date.now()) / 1000;
    const text = spelt(Math.max(0, Math.round(left)));
    if (this.textContent !== text) this.textContent = text;
    this.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
    return left;
  }
}

customElements.define("turn-clock", TurnClock);

/** @param {number} seconds */
function spelt(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  return hours
    ? `${hours} h ${minutes} min`
    : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} until in this browser's milliseconds @param {() => void} [onended] */
export function clock(until, onended) {
  return h("turn-clock", { until, onended, role: "timer", "aria-label": "Time left" });
}
