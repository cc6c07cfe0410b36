// A list that the API gives page by page.

import { get } from "../api/rest.js";
import { h } from "../ui/dom.js";
import { attempt, inWords } from "../ui/notices.js";

/** @template Item */
export class Pages {
  /** @type {Item[]} */
  items = [];
  /** Undefined before the first page, and null after the last. @type {string | null | undefined} */
  #cursor;
  #failure = "";
  #ask;
  #redraw;

  /**
   * Asks for the first page.
   * @param {{path: string, field: string, query: Record<string, string>, token?: string}} source
   * @param {() => void} redraw
   */
  constructor({ path, field, query, token }, redraw) {
    this.#redraw = redraw;
    this.#ask = async () => {
      const cursor = this.#cursor ? [["cursor", this.#cursor]] : [];
      const search = new URLSearchParams([...Object.entries(query), ...cursor]);
      const page = await get(`${path}?${search}`, token);
      this.items.push(...page[field]);
      this.#cursor = page.cursor;
    };
    this.#more();
  }

  /** What follows the items. @param {string} none what to say of an empty list */
  ending(none) {
    const button = (/** @type {string} */ label) =>
      h("button", { onclick: attempt(() => this.#more()) }, label);
    if (this.#failure) return [h("p.failure", this.#failure), button("Try again")];
    if (this.#cursor === undefined) return h("p.empty", "Loading…");
    return this.#cursor ? button("Show more") : this.items.length === 0 && h("p.empty", none);
  }

  async #more() {
    this.#failure = await this.#ask().then(() => "", inWords);
    this.#redraw();
  }
}
