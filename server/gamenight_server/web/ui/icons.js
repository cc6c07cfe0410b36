import { h, remembered } from "./dom.js";

/** @type {Record<string, string>} */
const STROKES = {
  back: "M15 5l-7 7 7 7",
  bot: "M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM12 8V4M9 13v1M15 13v1",
  close: "M6 6l12 12M18 6L6 18",
  first: "M18 5l-7 7 7 7M6 5v14",
  forward: "M9 5l7 7-7 7",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.1",
  hint: "M9.5 21h5M9 17.5c0-3.5-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5-3 8.5z",
  last: "M6 5l7 7-7 7M18 5v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.5 20c1-6.5 14-6.5 15 0",
  plus: "M6 12h12M12 6v12",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  send: "M12 19V5M6 11l6-6 6 6",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.5 5M17 6h3c0 3-1 4.5-3.5 5M12 14v6M8 20h8",
  turn: "M8 6v12l10-6z",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
};

export const icon = remembered((name) =>
  h(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: STROKES[name] }),
  ),
);
