// The form that sets a tournament up. Its defaults are a club's evening.

import { catalogue, postSurely } from "../api/rest.js";
import { optionsForm } from "../home/options.js";
import { BOT_DELAYS, CLOCKS } from "../home/setup.js";
import { account } from "../players/account.js";
import { askToSignIn } from "../players/signing.js";
import { h, render } from "../ui/dom.js";
import { checkbox, field, numberInput, select, stepper } from "../ui/fields.js";
import { attempt, inWords, setTitle } from "../ui/notices.js";
import { duration } from "../ui/words.js";
import { addressOf, localWarning } from "./addresses.js";

const USUAL_TABLE = 4;
const MOST_ROUNDS = 1000;
/** @type {[string, string][]} */
const PAIRINGS = [
  ["mixed", "Mixed"],
  ["swiss", "Swiss"],
];
/** @type {Record<string, string>} */
const PAIRED = {
  mixed: "As few as can be meet again.",
  swiss: "Those with equal points sit together.",
};

/** What follows from the game, until it is chosen otherwise. @param {GameInfo} game */
function usualFor({ id, min_seats, max_seats, turn_seconds }) {
  const table_size = Math.max(min_seats, Math.min(max_seats, USUAL_TABLE));
  return { game: id, table_size, turn_seconds, options: {} };
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function openCreation(root, signal) {
  const games = (await catalogue()).filter(({ max_seats }) => max_seats > 1);
  let plan = {
    ...usualFor(games[0]),
    name: "",
    rounds: 3,
    pairing: "mixed",
    bot_delay_ms: 750,
    break_seconds: 30,
    duplicate: false,
    auto: false,
    public: false,
  };
  let failure = "";

  /** @param {Partial<typeof plan>} changes */
  function change(changes) {
    [plan, failure] = [{ ...plan, ...changes }, ""];
    draw();
  }
  /** @param {keyof typeof plan} name */
  const set = (name) => (/** @type {Loose} */ value) => change({ [name]: value });

  async function create() {
    try {
      const { tournament } = await postSurely("tournaments", plan, account()?.key);
      if (!signal.aborted) location.replace(addressOf(tournament));
    } catch (error) {
      failure = inWords(error);
      draw();
    }
  }

  function form() {
    const game = games.find(({ id }) => id === plan.game) ?? games[0];
    const fewest = Math.max(2, game.min_seats);
    const oninput = (/** @type {Loose} */ event) => change({ name: event.target.value });
    /** @type {[string, string][]} */
    const titles = games.map(({ id, name }) => [id, name]);
    /** @type {[number, string][]} */
    const clocks = [...new Set([...CLOCKS, game.turn_seconds])]
      .sort((one, other) => one - other)
      .map((each) => [each, each ? `${duration(each)} a move` : "No clock"]);
    const pick = (/** @type {string} */ to) =>
      change(usualFor(games.find(({ id }) => id === to) ?? game));
    /** @param {string} label @param {"duplicate" | "auto" | "public"} name @param {string} note */
    const tick = (label, name, note) => field(label, checkbox(plan[name], set(name)), note);
    return h(
      "form.panel.stack",
      { onsubmit: attempt(create) },
      field("Name", h("input", { type: "text", required: true, maxlength: 64, oninput })),
      field("Game", select(titles, plan.game, pick)),
      field("Rounds", numberInput(plan.rounds, set("rounds"), { min: 1, max: MOST_ROUNDS })),
      fewest < game.max_seats &&
        stepper("Seats at a table", plan.table_size, [fewest, game.max_seats], set("table_size")),
      field("Pairing", select(PAIRINGS, plan.pairing, set("pairing")), PAIRED[plan.pairing]),
      field("Clock", select(clocks, plan.turn_seconds, set("turn_seconds"))),
      field("Bots' speed", select(BOT_DELAYS, plan.bot_delay_ms, set("bot_delay_ms"))),
      tick("Duplicate", "duplicate", "All tables get the same dice or deals, so nobody may watch."),
      tick("Automatic rounds", "auto", "You start the first, and the others follow at once."),
      tick("Public", "public", "It is listed, and any player can enter."),
      h("details", h("summary", "House rules"), optionsForm(game, plan.options, set("options"))),
      failure && h("p.failure", { role: "alert" }, failure),
      h("button.primary", "Create the tournament"),
    );
  }

  function draw() {
    const signIn = h(
      "section.panel.stack",
      h("p", "An organiser needs a player's name. Your guests don't."),
      h("button.primary", { onclick: () => askToSignIn() }, "Sign in to organise"),
    );
    const title = h("h1", "A new tournament");
    render(
      root,
      h("div.page.stack.cup.creation", title, localWarning(), account() ? form() : signIn),
    );
  }

  if (signal.aborted) return;
  setTitle("A new tournament");
  draw();
}
