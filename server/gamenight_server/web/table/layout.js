// What stands around the board at a table.

import { ranking } from "../coach/ranking.js";
import { addressOf } from "../tournaments/addresses.js";
import { placeOf } from "../tournaments/reading.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { offer, uselessKey } from "./arrival.js";
import { bar, howToPlayTool, tool } from "./bar.js";
import { chatPanel, logPanel } from "./log.js";
import { openMenu } from "./menu.js";
import { resultPanel } from "./result.js";
import { isHost, isPlaying } from "./rights.js";
import { seatList } from "./seats.js";
import { banner, goOnButton, lossOf, statusLine } from "./status.js";
import { waitingRoom } from "./waiting.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {GameInfo & Game} game
 * @param {State} state
 * @param {HTMLElement} stage
 */
export function layout(table, game, state, stage) {
  const hintProps = {
    disabled: !state.prompt,
    "aria-pressed": Boolean(table.hint),
    onclick: attempt(() => table.toggleHint()),
  };
  const { fixture, title = game.name } = state.setup;
  const inPlay = state.status === "playing";
  const offered = inPlay && offer(table, state);
  const lost = table.lostSeat !== null && !table.ticket && lossOf(state, table.lostSeat);
  const remark = !offered && (lost || uselessKey(table, state));
  return h(
    "div.table",
    { "data-version": state.version },
    bar(
      fixture ? [addressOf(fixture.tournament), "Back to the tournament"] : ["#/", "All games"],
      fixture ? `${placeOf(fixture)} · ${title}` : title,
      statusLine(table, state),
      goOnButton(table, state),
      inPlay && isPlaying(state) && state.setup.hints && tool("hint", "Hint", hintProps),
      howToPlayTool(game, state.setup.options),
      tool("menu", "Table", { onclick: () => openMenu(table, game) }),
    ),
    h(
      "div.centre",
      banner(table, state),
      remark && h("p.panel.remark", { role: "status" }, remark),
      offered && h("section.panel.arrival", h("h2", offered.title), offered.form),
      state.status === "waiting" ? waitingRoom(table, game, state) : state.view && stage,
    ),
    h(
      "div.side",
      table.usher?.panel(),
      resultPanel(table, game, state),
      table.hint &&
        h(
          "section.panel.hint",
          { "aria-label": "Hint" },
          h("h2", `The ${game.adviser}'s advice`),
          ranking(game, table.hint, { ...state.setup, ...state }, (...moves) =>
            table.play(...moves),
          ),
        ),
      inPlay &&
        state.seat === null &&
        isHost(state) &&
        h("section.panel", h("h2", "Seats"), seatList(table, game, state)),
      logPanel(game, state),
      chatPanel(state, (text) => table.send("chat", { text })),
    ),
  );
}
