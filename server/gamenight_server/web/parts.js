// All that a board may use of the page. A board imports it as "../../parts.js", wherever its folder
// is kept, so the modules behind this one are free to move.

export { diceCount, die, dieWith, latestTurn, unrolled } from "./parts/dice.js";
export { heaps, whose } from "./parts/entry.js";
export { action, guidance, nameplate, offered, scroller, whom } from "./parts/furniture.js";
export { memoryOf, scoreSheet } from "./parts/sheet.js";
export { eventNamer, namer } from "./table/sitters.js";
export { moveByArrows } from "./ui/arrows.js";
export { confirmFirst } from "./ui/dialog.js";
export { all, h, remembered } from "./ui/dom.js";
export { checkbox, field, numberInput, select, stepper } from "./ui/fields.js";
export { icon } from "./ui/icons.js";
export { countOf, holds, range, sum, without } from "./ui/lists.js";
export { capitalised, counted, labelled, listed, number, signed } from "./ui/words.js";
