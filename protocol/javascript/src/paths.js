import { ApiError } from "./transport/errors.js";

/**
 * A name or an id as one step of a path. Dots alone would lead to another route.
 * @param {string} text
 */
export function segment(text) {
  if (/^\.{0,2}$/.test(text.trim())) {
    throw new ApiError({ code: "not_found", message: `nothing is called "${text}"` });
  }
  return encodeURIComponent(text.trim());
}
