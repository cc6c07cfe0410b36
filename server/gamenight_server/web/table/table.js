// The screen of one match. It follows the socket, and passes the board's moves on.

import { Connection } from "../api/connection.js";
import { get, post } from "../api/rest.js";
import { forgetTicket, noteStatus, ticketFor, tokenFor } from "../api/tickets.js";
import { offeredGames } from "../boards.js";
import { withSecondOpinion } from "../coach/ranking.js";
import { account, dropIfKey } from "../players/account.js";
import { watchMe } from "../players/me.js";
import { movesRatings, watchRatings } from "../players/rated.js";
import { Usher, wayBackFrom } from "../tournaments/fixture.js";
import { openDialog } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { announce, explanation, setTitle, toast } from "../ui/notices.js";
import { notifyOfTurn, withdrawNotification } from "../ui/notifications.js";
import { inTab } from "../ui/storage.js";
import { sentence } from "../ui/words.js";
import { clock } from "./clock.js";
import { layout } from "./layout.js";
import { isSpeech, speakerOf, tell } from "./log.js";
import { Pace } from "./pace.js";
import { watchRematch } from "./rematch.js";
import { isPlaying, isSeatless } from "./rights.js";
import { Stage } from "./stage.js";
import { isAway, isUnready, reconnecting, titleOf } from "./status.js";

const MOST_ANNOUNCED = 8;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {...string} parts the match, and what a link to a seat adds
 */
export async function openTable(root, signal, ...[match, seat, key, version]) {
  const games = await offeredGames();
  if (signal.aborted) return;
  const table = new Table(root, signal, match, games);
  // Without a version, only the server can tell whether the key is spent.
  if (key) table.key = { seat: Number(seat), key, version: Number(version ?? Infinity) };
  table.connect();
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
  /** From the link that led here. @type {SeatKey & {fate?: "sent" | "refused"} | undefined} */
  key;
  /** A seat that was taken from this browser. @type {number | null} */
  lostSeat = null;
  /** The rematch, once it has been looked at. @type {State | null | undefined} */
  nextMatch;
  /** By seat, what a rated match did to its players. @type {(PastMatch | null)[]} */
  ratings = [];
  /** At a tournament's table. @type {Usher | undefined} */
  usher;
  /** The token or key that the socket was opened with. @type {string | undefined} */
  #presented;
  /** @type {{redraw: () => void, close: () => void} | undefined} */
  #dialog;
  /** @type {Refusal | null} */
  #refusal = null;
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
    signal.addEventListener("abort", () => {
      this.#sitting.abort();
      this.#dialog?.close();
    });
    // Another tab may take this table's seat, or give it up.
    const follow = () => tokenFor(match) !== this.#presented && this.connect();
    addEventListener("storage", follow, { signal });
    // No state says that its viewer is a host without a seat.
    watchMe(() => this.state?.seat === null && this.ticket && this.draw(), signal);
  }

  get ticket() {
    return ticketFor(this.#match);
  }

  /** By the server's clock. */
  get now() {
    return Date.now() / 1000 + (this.#connection?.skew ?? 0);
  }

  /** Moves that follow the pending one, and outlive a reload as it does. @returns {Move[]} */
  get #planned() {
    return inTab.read(`planned:${this.#match}`) ?? [];
  }

  set #planned(moves) {
    inTab.write(`planned:${this.#match}`, moves.length > 0 ? moves : null);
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
        if (state.ack) this.#followUp(state.ack, state.prompt);
        noteStatus(state, this.#presented);
        pace.add(state);
      },
      refused: (refusal) => this.#refused(refusal),
      online: (online) => {
        if (online === this.online) return;
        this.online = online;
        this.draw();
      },
      ended: (code, why) => this.#ended(code, why),
    };
    this.#presented = tokenFor(this.#match);
    this.#connection = new Connection(this.#match, this.#presented, listener, signal);
  }

  /** @param {number | null | undefined} until by the server's clock */
  countdown(until) {
    const skew = this.#connection?.skew ?? 0;
    return until ? clock(1000 * (until - skew), () => this.draw()) : null;
  }

  /**
   * A dialog that keeps up with the match, in place of any other.
   * @param {string} title
   * @param {(state: State, close: () => void) => Child} draw
   */
  openDialog(title, draw) {
    this.#dialog?.close();
    const dialog = { close() {}, redraw() {} };
    dialog.redraw = openDialog(title, (close) => {
      dialog.close = close;
      return this.state && draw(this.state, close);
    });
    this.#dialog = dialog;
  }

  /** The link's key has been used here, so the address is the table's own again. */
  dropKey() {
    this.key = undefined;
    if (!this.#signal.aborted) history.replaceState(null, "", `#/match/${this.#match}`);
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
    this.draw();
  }

  /** @param {number} made a decision that has been saved @param {State["prompt"]} prompt */
  #followUp(made, prompt) {
    // If the clock has answered for us in between, the plan was for another moment.
    const [next, ...later] = prompt?.decision === made + 1 ? this.#planned : [];
    this.#planned = later;
    if (next) this.#connection?.move(made + 1, next);
  }

  /** @param {string} action @param {object} [body] */
  send(action, body) {
    return post(`matches/${this.#match}/${action}`, body, this.ticket?.token);
  }

  async ready() {
    if (this.state && isUnready(this.state)) await this.send("ready");
  }

  async toggleHint() {
    const decision = this.state?.prompt?.decision;
    const hint = this.hint ? null : await this.#askForHint();
    if (decision !== this.state?.prompt?.decision) return;
    this.hint = hint;
    this.draw();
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

  async leave() {
    const { ticket } = this;
    // Otherwise the socket would hear first that its token has stopped working.
    this.#sitting.abort();
    try {
      await this.send("leave");
      if (ticket) forgetTicket(ticket);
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
    // A player's key goes on working, as a spectator's.
    if (before && state.seat === null) this.lostSeat = before.seat ?? this.lostSeat;
    if (state.prompt?.decision !== before?.prompt?.decision || state.reset) {
      this.hint = null;
      this.#refusal = null;
    }
    if (state.setup.fixture) this.usher ??= new Usher(this, state, this.#signal);
    this.usher?.see(state);
    this.draw();
    const game = this.#game;
    if (state.rematch && !before?.rematch) this.#watch(state.rematch);
    if (movesRatings(state) && !before?.result) this.#watchRatings(state);
    if (!state.prompt) withdrawNotification(this.#match);
    else if (game && state.prompt.decision !== before?.prompt?.decision) {
      notifyOfTurn(this.#match, state.setup.title ?? game.name);
    }
    if (!before || !game) return false;
    const news = state.events.filter((event) => event.version > before.version);
    for (const event of news.slice(-MOST_ANNOUNCED)) {
      const line = tell(game, state, event);
      if (line) announce(line);
      const own = event.type === "announced" ? isSeatless(state) : event.seat === state.seat;
      if (isSpeech(event) && !own) toast(`${speakerOf(state, event)}: ${event.text}`);
    }
    if (state.prompt && !before.prompt) announce("Your turn.");
    if (state.result && !before.result) scrollTo(0, 0);
    return news.some((event) => game.lingersOn.includes(event.type));
  }

  /** @param {string} rematch */
  #watch(rematch) {
    const take = (/** @type {State | null} */ next) => {
      this.nextMatch = next;
      if (!this.#sitting.signal.aborted) this.draw();
    };
    watchRematch(rematch, take, this.#signal);
  }

  /** @param {State} state */
  #watchRatings(state) {
    const take = (/** @type {number} */ seat, /** @type {PastMatch | null} */ past) => {
      this.ratings[seat] = past;
      if (!this.#sitting.signal.aborted) this.draw();
    };
    watchRatings(state, take, this.#signal);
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
    this.draw();
  }

  /** @param {number} code @param {Error} why */
  #ended(code, why) {
    const token = this.#presented;
    this.#sitting.abort();
    this.#dialog?.close();
    const back = code === 4401 ? null : wayBackFrom(this.#match);
    if (back) return location.replace(back);
    if (code === 4403) return render(this.#root, explanation("This table is closed to you", why));
    // Signing out opens this screen afresh.
    if (code === 4401 && token && token === account()?.key) return dropIfKey(token);
    const seat = this.state ? this.state.seat : (this.ticket?.seat ?? null);
    if (token) forgetTicket({ match: this.#match, seat, token });
    if (code === 4401 && token) {
      this.lostSeat = seat;
      this.connect();
    } else {
      setTitle();
      render(this.#root, noSuchMatch());
    }
  }

  draw() {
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
    const pending = this.#connection?.pending;
    setTitle(titleOf(state, this.online), state.setup.title ?? game.name);
    render(this.#root, layout(this, game, state, this.#stage.element));
    this.#dialog?.redraw();
    if (!state.view) return;
    this.#stage.show({
      ...state,
      options: state.setup.options,
      moves: state.prompt && !pending ? state.prompt.moves : [],
      live: isPlaying(state) && !isAway(state),
      advised: this.hint?.moves[0].move ?? null,
      advice: this.hint?.moves[0] ?? null,
      refusal: this.#refusal,
    });
  }
}
