// How things stand, in a line and in banners. Each says only what is true now.

import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { isHost, isPlaying, mayUnpause } from "./rights.js";
import { namer } from "./sitters.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {State} state */
export function statusLine(table, state) {
  const { seat, status, prompt, paused, on_break, deadline } = state;
  const role = seat === null && status === "playing" && (isHost(state) ? "Hosting" : "Watching");
  // Beside "Play on" there is room for one word.
  const text = [!(paused && mayUnpause(state)) && role, doing(state)].filter(Boolean).join(" · ");
  const yours = paused || (on_break ? isUnready(state) : prompt);
  const until = paused ? null : (on_break?.until ?? deadline);
  return h("p.status", { class: { yours } }, h("bdi", text), table.countdown(until));
}

/**
 * What ends a pause or a break. It stands in the bar, where it neither moves nor covers the board.
 * @param {Table} table
 * @param {State} state
 */
export function goOnButton(table, state) {
  const button = (/** @type {string} */ label, /** @type {string} */ action) =>
    h(
      `button.primary.go-on.${action}`,
      { key: action, onclick: attempt(() => table.send(action)) },
      label,
    );
  if (state.paused) return mayUnpause(state) && button("Play on", "unpause");
  return isUnready(state) && button("Ready", "ready");
}

/** @param {State} state */
function doing(state) {
  const { status, prompt, turn, seats } = state;
  if (status !== "playing") return status === "waiting" ? "Not started" : "Finished";
  if (state.paused) return "Paused";
  if (state.on_break) {
    const awaited = isPlaying(state) && !isUnready(state) ? unready(state) : [];
    if (awaited.length === 0) return "Break";
    return `Waiting for ${awaited.length > 1 ? `${awaited.length} more` : namer(state)(awaited[0])}`;
  }
  if (prompt) return "Your turn";
  if (rests(state)) return "Resting";
  if (turn === null) return "In play";
  const name = namer(state)(turn);
  if (seats[turn].kind === "away") return `A bot plays for ${name === "You" ? "you" : name}`;
  return name === "You" ? "In play" : `${name}'s turn`;
}

/** What a tab in the background should say. @param {State} state @param {boolean} online */
export function titleOf(state, online) {
  if (!online) return "Reconnecting…";
  return state.prompt ? "● Your turn" : "";
}

/** With every player away, bots don't move either. @param {State} state */
export function rests({ seats, status, setup }) {
  if (setup.fixture) return false; // its round must end
  const kinds = seats.map(({ kind }) => kind);
  return status === "playing" && kinds.includes("away") && !kinds.includes("player");
}

/** @param {State} state */
export function isAway({ seats, seat }) {
  return seat !== null && seats[seat].kind === "away";
}

/** Whether a break is waiting for the viewer. @param {State} state */
export function isUnready(state) {
  return state.seat !== null && unready(state).includes(state.seat);
}

/** @param {State} state */
function unready({ seats, on_break }) {
  return [...seats.keys()].filter(
    (seat) => on_break && seats[seat].kind === "player" && !on_break.ready.includes(seat),
  );
}

/** @param {boolean} online */
export function reconnecting(online) {
  return !online && h("p.banner.offline", { role: "alert" }, "Reconnecting… Nothing is lost.");
}

/** Only the one that matters most. @param {Table} table @param {State} state */
export function banner(table, state) {
  if (!table.online) return reconnecting(false);
  if (state.status !== "playing") return null;
  if (isAway(state)) {
    const back = h("button.primary", { onclick: attempt(() => table.send("resume")) }, "I'm back");
    return h("div.banner", h("span", whileAway(state)), back);
  }
  if (rests(state)) return h("p.note.aside", "Every player is away, so the match rests.");
  const resigned = state.seat !== null && state.seats[state.seat].kind === "bot";
  return resigned && h("p.note.aside", "You have resigned, and a bot plays your seat.");
}

/** @param {State} state */
function whileAway(state) {
  if (rests(state)) return "Your time ran out. The match rests until a player is back.";
  if (state.paused) return "Your time ran out. After the pause, a bot will play for you.";
  return "Your time ran out, so a bot is playing for you.";
}

/** Why a seat that this browser had is gone. @param {State} state @param {number} seat */
export function lossOf({ events }, seat) {
  const causes = ["moved_device", "removed", "joined"];
  const cause = events.findLast((event) => event.seat === seat && causes.includes(event.type));
  if (cause?.type === "moved_device") return "Your seat has moved to another device.";
  return cause?.type === "removed"
    ? "The host has removed you."
    : "You no longer have a seat here.";
}
