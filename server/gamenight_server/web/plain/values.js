// Shows data of a shape that the page doesn't know.

import { h } from "../ui/dom.js";
import { labelled } from "../ui/words.js";

/** @param {Loose} value */
function isNested(value) {
  return typeof value === "object" && value !== null;
}

/** On one line. @param {Loose} value @returns {string} */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isNested(value)) return String(value ?? "none");
  const part = (/** @type {Loose} */ each) =>
    isNested(each) ? `(${inWords(each)})` : inWords(each);
  if (Array.isArray(value)) return value.map(part).join(" · ") || "none";
  return Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([name, each]) => `${name.replaceAll("_", " ")} ${part(each)}`)
    .join(", ");
}

/** A move or an event: its type, and then its fields. @param {Move} message */
export function named({ type, ...fields }) {
  return [labelled(type), inWords(fields)].filter(Boolean).join(", ");
}

/** As nested lists. @param {Loose} value @returns {Child} */
export function laidOut(value) {
  if (!isNested(value) || (Array.isArray(value) && !value.some(isNested))) return inWords(value);
  const rows = Object.entries(value).map(([name, each]) =>
    h("div", h("dt", labelled(name)), h("dd", [laidOut(each)])),
  );
  return h("dl", rows);
}
