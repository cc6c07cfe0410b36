// Scrolling, so that what matters in a crowded board is in sight.

import { all } from "./dom.js";

const MARGIN = 8;

/**
 * Returns the function to call after each redraw. It follows each mark once, so that whoever
 * scrolls away is left alone.
 * @param {HTMLElement} root
 */
export function keepingInSight(root) {
  /** @type {HTMLElement[]} */
  let known = [];
  return () => {
    const marked = all(root, ".refused, [data-in-sight]");
    for (const element of marked.filter((each) => !known.includes(each)).reverse()) {
      if (element.matches(".refused")) element.scrollIntoView({ block: "nearest" });
      else scrollWithin(element);
    }
    known = marked;
  };
}

/** The page stays where it is: its reader may be in the chat. @param {HTMLElement} element */
function scrollWithin(element) {
  const scroller = element.closest(".scroller");
  if (!scroller) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top) scroller.scrollTop -= outer.top - inner.top + MARGIN;
  else if (inner.bottom > outer.bottom) scroller.scrollTop += inner.bottom - outer.bottom + MARGIN;
}
