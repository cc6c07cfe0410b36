// A challenge starts with a game. The rest is set up as any other table is.

import { openSetup } from "../home/setup.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {string} name @param {(GameInfo & Game)[]} games @param {string} [look] */
export function challengeButton(name, games, look = "") {
  /** @param {() => void} close */
  function choices(close) {
    const choose = (/** @type {GameInfo & Game} */ game) => {
      close();
      openSetup(game, name);
    };
    return h(
      "div.body",
      games
        .filter(({ max_seats }) => max_seats > 1)
        .map((game) => h("button", { onclick: () => choose(game) }, game.name)),
    );
  }
  const title = `Challenge ${name}`;
  const onclick = () => openDialog(title, choices);
  return h(`button${look}`, { onclick, "aria-label": title }, "Challenge");
}
