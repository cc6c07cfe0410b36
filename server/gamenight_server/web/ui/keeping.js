// Ways to take something out of the page.

import { toast } from "./notices.js";

const KEPT_MS = 60_000; // for a browser that first asks where to save

/**
 * A plain http address has no `navigator.clipboard`, so the caller selects the text first.
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else if (!document.execCommand("copy")) throw new Error(`copy the selected ${what} yourself`);
  toast(`The ${what} is copied.`);
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
