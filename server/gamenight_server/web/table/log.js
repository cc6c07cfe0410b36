// The match in words: its log and its chat.

import { tellRefusal } from "../players/invitations.js";
import { mark } from "../players/marks.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { listed } from "../ui/words.js";
import { isArchived, isHost } from "./rights.js";
import { bearerBehind, comingsAndGoings, eventNamer, namer, personBehind } from "./sitters.js";

const MOST_EVENTS = 150;

/**
 * @param {Game} game
 * @param {State} state
 * @param {MatchEvent} event
 * @returns {string | null}
 */
export function tell(game, state, event) {
  const { seat, version } = event;
  const name = namer(state, version);
  const person = () => personBehind(state, event);
  switch (event.type) {
    case "joined":
      return arrival(state, event);
    case "declined":
      return tellRefusal(event);
    case "left":
      return departure(state, event);
    case "resigned":
      return `${person()} resigned${standIn(state, event)}.`;
    case "moved_device":
      return `${person()} moved to another device.`;
    case "host_changed":
      return `${person()} became the host.`;
    case "paused":
      return `${hostOf(state)} paused the match.`;
    case "unpaused":
      return "The pause ended.";
    case "started":
      return `${name(event.first_seat)} went first.`;
    case "timed_out":
      return `${name(seat)} ran out of time.`;
    case "away":
      return `${name(seat)} went away.`;
    case "resumed":
      return `${name(seat)} came back.`;
    case "clock_restarted":
      return "The server was down, so the clock started again.";
    case "rematch":
      return "A rematch is on offer.";
    case "finished":
      return `${verdict(state, event.result)}.`;
    case "removed":
    case "ready":
    case "break_ended":
    case "announced":
    case "chat":
      return null;
    default:
      return game.tell(event, eventNamer(state, event));
  }
}

/** @param {State} state @param {MatchEvent} event */
function arrival(state, event) {
  const before = handedOver(state, event);
  const who = personBehind(state, event);
  return before
    ? `${who} took over seat ${event.seat + 1} from ${before.name}.`
    : `${who} sat down.`;
}

/** @param {State} state @param {MatchEvent} event */
function departure(state, event) {
  const removed = state.events.some(
    ({ type, version }) => type === "removed" && version === event.version,
  );
  const who = personBehind(state, event);
  return `${removed ? `The host removed ${who}` : `${who} left`}${standIn(state, event)}.`;
}

/** @param {State} state @param {MatchEvent} event */
function standIn(state, event) {
  const bot = handedOver(state, event) && namer(state, event.version)(event.seat);
  return bot ? `, and the bot ${bot} took the seat` : "";
}

/** Who gave a seat up in this event's version. @param {State} state @param {MatchEvent} event */
function handedOver({ seats }, { seat, version }) {
  return seats[seat].earlier?.find(({ until }) => until === version);
}

/** @param {State} state @param {Result} result */
export function verdict(state, { winners, reason, forfeits }) {
  const won = `${listed(winners.map(namer(state)))} won`;
  if (reason === "completed") return won;
  const resigned = comingsAndGoings(state.events).some(({ type }) => type === "resigned");
  if (winners.length > 0) return `${won} by ${resigned ? "resignation" : "forfeit"}`;
  if (state.setup.rated && forfeits?.length) return "The match was forfeited";
  if (state.setup.fixture && reason === "abandoned") return "The organiser ended this table";
  return reason === "abandoned" ? "The match was called off" : "The match ran too long to finish";
}

/**
 * Who said a line of chat, or made an announcement.
 * @param {State} state
 * @param {MatchEvent} event
 */
export function speakerOf(state, event) {
  return event.type === "announced" ? hostOf(state) : personBehind({ ...state, seat: null }, event);
}

/** @param {State} state */
function hostOf({ setup }) {
  return setup.fixture ? "The organiser" : "The host";
}

/** @param {MatchEvent} event */
export function isSpeech({ type }) {
  return type === "chat" || type === "announced";
}

/** @param {Game} game @param {State} state */
export function logPanel(game, state) {
  const first = Math.max(0, state.events.length - MOST_EVENTS);
  const lines = state.events.slice(first).map((event, index) => {
    const text = tell(game, state, event);
    const notable = game.lingersOn.includes(event.type) || event.type === "finished";
    return text && h("li", { key: first + index, class: { notable } }, text);
  });
  return h("section.panel.log", h("h2", "Log"), feed("Log", lines));
}

/** @param {State} state @param {(text: string) => Promise<unknown>} say */
export function chatPanel(state, say) {
  const announcing = state.seat === null && isHost(state);
  const line = (/** @type {MatchEvent} */ event) =>
    h(
      "li",
      { key: event.version, class: { announced: event.type === "announced" } },
      h("bdi.speaker", speakerOf(state, event)),
      event.type === "chat" &&
        personBehind(state, event) !== "You" &&
        mark(bearerBehind(state, event)),
      " ",
      h("bdi", event.text),
    );
  const lines = state.events.filter(isSpeech).slice(-MOST_EVENTS).map(line);
  /** @param {Loose} event */
  function onsubmit(event) {
    const input = event.currentTarget.elements.text;
    // The text stays in its field until the server has it.
    return attempt(async () => {
      const text = input.value;
      if (text.trim()) await say(text.trim());
      if (input.value === text) input.value = "";
    })(event);
  }
  const placeholder = announcing ? "Announce something" : "Say something";
  const input = { name: "text", maxlength: 500, autocomplete: "off", placeholder };
  const form =
    (state.seat !== null || announcing) &&
    !isArchived(state) &&
    h(
      "form",
      { onsubmit },
      h("input", { type: "text", "aria-label": "Message", ...input }),
      h("button", { "aria-label": "Send" }, icon("send")),
    );
  const spoken = lines.length > 0;
  return (
    (spoken || form) &&
    h("section.panel.chat", h("h2", "Chat"), spoken && feed("Chat", lines), form)
  );
}

/** Its style keeps it scrolled to the end. @param {string} label @param {Child[]} lines */
function feed(label, lines) {
  return h("div.feed", { tabindex: 0, role: "group", "aria-label": label }, h("ol", lines));
}
