// The screen of one match. It follows the socket, and passes the board's moves on.

import { Connection } from "../api/connection.js";
import { askForSeat, get, post } from "../api/rest.js";
import { enter, forgetTicket, keepTicket, ticketFor } from "../api/tickets.js";
import { offeredGames } from "../boards.js";
import { withSecondOpinion } from "../coach/ranking.js";
import { playerName } from "../home/name.js";
import { h, render } from "../ui/dom.js";
import { announce, explanation, setTitle, toast } from "../ui/notices.js";
import { inTab } from "../ui/storage.js";
import { sentence } from "../ui/words.js";
import { isAway, layout, reconnecting, titleOf } from "./layout.js";
import { namer, tell } from "./log.js";
import { Pace } from "./pace.js";
import { Stage } from "./stage.js";

const MOST_ANNOUNCED = 8;

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} match */
export async function openTable(root, signal, match) {
  const games = await offeredGames();
  if (!signal.aborted) new Table(root, signal, match, games).connect();
}

export function noSuchMatch() {
  const why = "Either the link is incomplete, or the match has expired: idle ones are not kept.";
  return explanation("This match isn't here", why);
}

export class Table {
  /** The state on show, which may be a little behind the socket. @type {State | undefined} */
  state;
  /** @type {Counsel | null} */
  hint = null;
  online = true;
  /** @type {Refusal | null} */
  #refusal = null;
  /** Moves that follow the pending one. @type {Move[]} */
  #planned = [];
  /** @type {Connection | undefined} */
  #connection;
  /** @type {Stage | undefined} */
  #stage;
  #sitting = new AbortController();
  #root;
  #signal;
  #match;
  #games;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   * @param {string} match
   * @param {(GameInfo & Game)[]} games
   */
  constructor(root, signal, match, games) {
    this.#root = root;
    this.#signal = signal;
    this.#match = match;
    this.#games = games;
    signal.addEventListener("abort", () => this.#sitting.abort());
  }

  get ticket() {
    return ticketFor(this.#match);
  }

  get #game() {
    return this.#games.find(({ id }) => id === this.state?.game);
  }

  /** Start afresh, with whatever ticket this browser now holds. */
  connect() {
    this.#sitting.abort();
    if (this.#signal.aborted) return;
    this.#sitting = new AbortController();
    const { signal } = this.#sitting;
    const pace = new Pace((state) => this.#show(state), signal);
    /** @type {import("../api/connection.js").Listener} */
    const listener = {
      state: (state) => {
        const next = state.ack && this.#planned.shift();
        if (next && state.prompt) this.#connection?.move(state.prompt.decision, next);
        pace.add(state);
      },
      refused: (refusal) => this.#refused(refusal),
      online: (online) => {
        if (online === this.online) return;
        this.online = online;
        this.#draw();
      },
      ended: (code) => this.#ended(code),
    };
    this.#connection = new Connection(this.#match, this.ticket?.token, listener, signal);
  }

  /** @param {...Move} moves */
  play(...moves) {
    const prompt = this.state?.prompt;
    if (!prompt || this.#connection?.pending) return;
    this.#connection?.move(prompt.decision, moves[0]);
    this.#planned = moves.slice(1);
    this.#refusal = null;
    // On a phone, the hint's list has drawn the page down.
    if (this.hint) scrollTo(0, 0);
    this.hint = null;
    this.#draw();
  }

  /** @param {string} action @param {object} [body] */
  send(action, body) {
    return post(`matches/${this.#match}/${action}`, body, this.ticket?.token);
  }

  async ready() {
    const { on_break: rest, seat = null } = this.state ?? {};
    if (rest && seat !== null && !rest.ready.includes(seat)) await this.send("ready");
  }

  async toggleHint() {
    const decision = this.state?.prompt?.decision;
    const hint = this.hint ? null : await this.#askForHint();
    if (decision !== this.state?.prompt?.decision) return;
    this.hint = hint;
    this.#draw();
    this.#root.querySelector(".hint li")?.scrollIntoView({ block: "nearest" });
  }

  async #askForHint() {
    const { state } = this;
    const game = this.#game;
    if (!state || !game) return null;
    const advice = await get(`matches/${this.#match}/hint`, this.ticket?.token);
    const { view, seat, setup } = state;
    return withSecondOpinion(game, advice, { view, seat, options: setup.options });
  }

  async join() {
    keepTicket(await askForSeat(`matches/${this.#match}/join`, { name: playerName() }));
    this.connect();
  }

  async rematch() {
    enter(await this.send("rematch"), this.ticket?.host);
  }

  /** @param {"leave" | "abort"} how */
  async leave(how) {
    // Otherwise the socket would hear first that its token has stopped working.
    this.#sitting.abort();
    try {
      await this.send(how);
      forgetTicket(this.#match);
      location.hash = "#/";
    } catch (error) {
      toast(error);
      this.connect();
    }
  }

  /** @param {State} state @returns {boolean} whether to linger on it */
  #show(state) {
    const before = this.state;
    this.state = state;
    if (state.prompt?.decision !== before?.prompt?.decision || state.reset) {
      this.hint = null;
      this.#refusal = null;
    }
    this.#draw();
    const game = this.#game;
    if (!before || !game) return false;
    const news = state.events.filter((event) => event.version > before.version);
    for (const event of news.slice(-MOST_ANNOUNCED)) {
      const line = tell(game, event, namer(state));
      if (line) announce(line);
      if (event.type === "chat" && event.seat !== state.seat) {
        toast(`${state.seats[event.seat].name}: ${event.text}`);
      }
    }
    if (state.prompt && !before.prompt) announce("Your turn.");
    if (state.result && !before.result) scrollTo(0, 0);
    return news.some((event) => game.lingersOn.includes(event.type));
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const message = sentence(this.#game?.reword?.(refusal.message) ?? refusal.message);
    this.#planned = [];
    if (refusal.code === "illegal_move") {
      this.#refusal = { ...refusal, message };
      announce(message);
    } else {
      toast(
        refusal.code === "stale_decision" ? "The table moved on before your move came." : message,
      );
    }
    this.#draw();
  }

  /** @param {number} code */
  #ended(code) {
    const lostSeat = code === 4401 && this.ticket;
    this.#sitting.abort();
    forgetTicket(this.#match);
    if (lostSeat) {
      toast("You no longer have a seat here, so you are watching.");
      this.connect();
    } else {
      setTitle();
      render(this.#root, noSuchMatch());
    }
  }

  #draw() {
    const [state, game] = [this.state, this.#game];
    if (!state || !game) {
      const unknown =
        state && explanation("No board for this game", "It can be played by the API.");
      render(this.#root, unknown ?? h("div.plain", reconnecting(this.online)));
      return;
    }
    const key = `board:${this.#match}`;
    this.#stage ??= new Stage(game, {
      play: (...moves) => this.play(...moves),
      ready: () => this.ready().catch(toast),
      memory: { read: () => inTab.read(key), write: (value) => inTab.write(key, value) },
    });
    const { pending, skew = 0 } = this.#connection ?? {};
    const deadline = state.deadline === null ? null : 1000 * (state.deadline - skew);
    setTitle(titleOf(state, this.online), game.name);
    render(this.#root, layout(this, game, state, this.#stage.element, deadline));
    if (!state.view) return;
    this.#stage.show({
      ...state,
      options: state.setup.options,
      moves: state.prompt && !pending ? state.prompt.moves : [],
      live: state.status === "playing" && state.seat !== null && !isAway(state),
      advised: this.hint?.moves[0].move ?? null,
      advice: this.hint?.moves[0] ?? null,
      refusal: this.#refusal,
    });
  }
}
