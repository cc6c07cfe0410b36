/**
 * @typedef {object} Refusal
 * @property {string} code
 * @property {string} message
 * @property {string} [field]
 * @property {string} [rule]
 * @property {string[]} [tiles]
 * @property {number} [decision]
 * @property {number} [retry_after]
 */

/** A refusal. Act on `code`, and show `message`. No answer at all is `unavailable`. */
export class ApiError extends Error {
  /** @param {Refusal} refusal @param {{cause?: unknown}} [options] */
  constructor({ code, message, field, rule, tiles, retry_after }, options) {
    super(message, options);
    this.name = "ApiError";
    this.code = code;
    /** The dotted path of the field that is wrong. */
    this.field = field;
    /** The name of the game's rule that was broken. */
    this.rule = rule;
    this.tiles = tiles;
    /** How many seconds the server asks you to wait. */
    this.retry_after = retry_after;
  }

  /** Whether waiting can cure it. */
  get passing() {
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}

/** @param {unknown} [cause] */
export function noAnswer(cause) {
  const message = "the server can't be reached just now";
  return new ApiError({ code: "unavailable", message }, { cause });
}
