// What stands around the board at a table.

import { ranking } from "../coach/ranking.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { bar, howToPlayTool, tool } from "./bar.js";
import { clock } from "./clock.js";
import { chatPanel, logPanel } from "./log.js";
import { resultPanel } from "./result.js";
import { waitingRoom } from "./waiting.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {GameInfo & Game} game
 * @param {State} state
 * @param {HTMLElement} stage
 * @param {number | null} deadline
 */
export function layout(table, game, state, stage, deadline) {
  const seated = state.seat !== null && !state.result;
  const actions = {
    join: () => table.join(),
    start: table.ticket?.host ? () => table.send("start") : undefined,
  };
  const hintProps = {
    disabled: !state.prompt,
    "aria-pressed": Boolean(table.hint),
    onclick: attempt(() => table.toggleHint()),
  };
  return h(
    "div.table",
    { "data-version": state.version },
    bar(
      ["#/", "All games"],
      game.name,
      h("p.status", { class: { yours: state.prompt } }, h("bdi", statusOf(state)), clock(deadline)),
      seated && state.view && state.setup.hints && tool("hint", "Hint", hintProps),
      howToPlayTool(game, state.setup.options),
      seated && tool("leave", "Leave", { onclick: () => offerToLeave(table, state) }),
    ),
    h(
      "div.centre",
      reconnecting(table.online),
      seated && isAway(state) && awayBanner(table),
      state.status === "waiting" ? waitingRoom(game, state, actions) : state.view && stage,
    ),
    h(
      "div.side",
      resultPanel(game, state, () => table.rematch()),
      table.hint &&
        h(
          "section.panel.hint",
          { "aria-label": "Hint" },
          h("h2", `The ${game.adviser}'s advice`),
          ranking(game, table.hint, { ...state.setup, ...state }, (...moves) =>
            table.play(...moves),
          ),
        ),
      logPanel(game, state),
      chatPanel(state, (text) => table.send("chat", { text })),
    ),
  );
}

/** @param {boolean} online */
export function reconnecting(online) {
  return !online && h("p.banner.offline", { role: "alert" }, "Reconnecting… Nothing is lost.");
}

/** What a tab in the background should say. @param {State} state @param {boolean} online */
export function titleOf(state, online) {
  if (!online) return "Reconnecting…";
  return state.prompt ? "● Your turn" : "";
}

/** @param {State} state */
function statusOf({ status, prompt, turn, seat, seats }) {
  if (status !== "playing") return status === "waiting" ? "Not started" : "Finished";
  if (prompt) return "Your turn";
  const whose = turn === null || turn === seat ? "In play" : `${seats[turn].name}'s turn`;
  return seat === null ? `Watching · ${whose}` : whose;
}

/** @param {State} state */
export function isAway({ seats, seat }) {
  return seat !== null && seats[seat].kind === "away";
}

/** @param {Table} table */
function awayBanner(table) {
  return h(
    "div.banner",
    h("span", "Your time ran out, so a bot is playing for you."),
    h("button.primary", { onclick: attempt(() => table.send("resume")) }, "I'm back"),
  );
}

/** @param {Table} table @param {State} state */
function offerToLeave(table, { status, seats }) {
  const alone = seats.filter(({ kind }) => kind === "player" || kind === "away").length === 1;
  const waiting = status === "waiting";
  // A table that its host has left empty would stay in the lobby.
  const how = waiting && alone && table.ticket?.host ? "abort" : "leave";
  const others = waiting ? "Your seat opens again." : "A bot takes your seat for good.";
  const text = alone ? "Nobody else is here, so the match is called off." : others;
  confirmFirst("Leave this match?", text, "Leave", () => table.leave(how));
}
