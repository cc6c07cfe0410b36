// The name under which this browser's owner plays.

import { account } from "../players/account.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { inBrowser } from "../ui/storage.js";

const NAMELESS = "Guest";

/** @returns {string} */
export function playerName() {
  return account()?.name ?? (inBrowser.read("name")?.trim() || NAMELESS);
}

export function nameField() {
  if (account()) return h("div.field.across", h("span", "Your name"), h("bdi", playerName()));
  return field(
    "Your name",
    h("input", {
      type: "text",
      maxlength: 32,
      autocomplete: "nickname",
      placeholder: NAMELESS,
      value: inBrowser.read("name") ?? "",
      oninput: (/** @type {Loose} */ event) => inBrowser.write("name", event.target.value),
    }),
  );
}
