// Numbers and lists, as they are written in a sentence.

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en").replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + number(value);
}

/** @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An identifier of the API's, as a label. @param {string} name */
export function labelled(name) {
  return capitalised(name.replaceAll("_", " "));
}

/** The server's messages have neither a capital nor a full stop. @param {string} message */
export function sentence(message) {
  return capitalised(message) + (/[.!?]$/.test(message) ? "" : ".");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 604_800 === 0) return counted(seconds / 604_800, "week");
  if (seconds % 86_400 === 0) return counted(seconds / 86_400, "day");
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

/** With its date, unless that is today's. @param {number} seconds since 1970 */
export function timeOfDay(seconds) {
  const time = new Date(1000 * seconds);
  const today = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], { dateStyle: today ? undefined : "medium", timeStyle: "short" });
}

/** @param {number} seconds since 1970 */
export function day(seconds) {
  return new Date(1000 * seconds).toLocaleDateString([], { dateStyle: "medium" });
}

/** @param {number} place */
export function ordinal(place) {
  return place + (["st", "nd", "rd"][place - 1] ?? "th");
}
