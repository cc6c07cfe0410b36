// A finished match: a replay to step through and, for its players, the coach's report.

import { ApiError, get } from "../api/rest.js";
import { tokenFor } from "../api/tickets.js";
import { offeredGames } from "../boards.js";
import { bar, howToPlayTool } from "../table/bar.js";
import { tell } from "../table/log.js";
import { successionPanel } from "../table/seats.js";
import { namer } from "../table/sitters.js";
import { Stage } from "../table/stage.js";
import { noSuchMatch } from "../table/table.js";
import { awaitNextRound } from "../tournaments/fixture.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { inWords, setTitle } from "../ui/notices.js";
import { judgement, report } from "./report.js";
import { stepsOf } from "./steps.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} match */
export async function openReview(root, signal, match) {
  const token = tokenFor(match);
  render(root, h("p.plain", "Setting the table again…"));
  const loaded = await load(match, token);
  if (signal.aborted) return;
  if (!loaded) return render(root, noSuchMatch());
  const { game, state } = loaded;
  if (state.setup.fixture) awaitNextRound(state.setup.fixture, signal);
  const moments = stepsOf(game, loaded.moments, state.events);
  const stage = new Stage(game);
  /** @type {Review | undefined} */
  let review;
  let failure = "";
  let index = 0;

  const go = (/** @type {number} */ to) => {
    index = Math.max(0, Math.min(moments.length - 1, to));
    draw();
  };
  const choose = (/** @type {Reviewed} */ decision) => {
    go(moments.findLastIndex(({ version }) => version <= decision.version));
    stage.element.scrollIntoView({ block: "nearest" });
  };

  function draw() {
    const { version, turn, view, replay, news } = moments[index];
    // Chat between a move and the next takes versions of its own.
    const until = moments[index + 1]?.version ?? Infinity;
    const decision = review?.decisions.find(
      (each) => each.version >= version && each.version < until,
    );
    const events = state.events.filter((event) => event.version <= version);
    const caption = (/** @type {MatchEvent} */ event) =>
      tell(game, state, event) ?? game.caption?.(event, namer(state, event.version)) ?? [];
    const told = news.flatMap(caption).join(" ");
    const coached = review
      ? report(game, state, review, decision, choose)
      : h(
          "section.panel",
          h("p.empty", failure || "The coach is going through your moves…"),
          failure && h("button", { onclick: askCoach }, "Ask again"),
        );
    render(
      root,
      h(
        "div.table.review",
        bar(
          [`#/match/${match}`, "Back to the table"],
          state.setup.title ?? game.name,
          h("p.status", `Step ${index + 1} of ${moments.length}`),
          howToPlayTool(game, state.setup.options),
        ),
        h(
          "div.centre",
          stage.element,
          h(
            "section.panel.replay",
            controls(index, moments.length - 1, go),
            h(
              "div.commentary",
              { "aria-live": "polite" },
              decision && review
                ? judgement(game, decision, review.unit, state.setup.options)
                : h("p", told),
            ),
          ),
          successionPanel(state),
        ),
        state.seat !== null && h("div.side", coached),
      ),
    );
    stage.show({
      ...state,
      version,
      view: decision?.view ?? view,
      options: state.setup.options,
      turn,
      events,
      moves: [],
      live: false,
      replay,
      advised: decision?.best ?? null,
      advice: decision ? { ...decision, move: decision.best, value: decision.best_value } : null,
      refusal: null,
    });
  }

  async function askCoach() {
    failure = "";
    draw();
    try {
      review = await get(`matches/${match}/review`, token);
    } catch (error) {
      failure = inWords(error);
    }
    draw();
  }

  /** @param {KeyboardEvent} event */
  function stepByKey({ key, target, altKey, metaKey }) {
    const taken = altKey || metaKey || /** @type {Element} */ (target).closest("input, dialog");
    if (!taken && key === "ArrowLeft") go(index - 1);
    if (!taken && key === "ArrowRight") go(index + 1);
  }

  setTitle("Review", game.name);
  addEventListener("keydown", stepByKey, { signal });
  if (state.seat === null) draw();
  else await askCoach();
}

/** @param {number} index @param {number} last @param {(index: number) => void} go */
function controls(index, last, go) {
  const step = (
    /** @type {string} */ sign,
    /** @type {string} */ label,
    /** @type {number} */ to,
  ) => h("button.quiet", { "aria-label": label, title: label, onclick: () => go(to) }, icon(sign));
  return h(
    "div.steps",
    step("first", "First step", 0),
    step("back", "Previous step", index - 1),
    h("input", {
      type: "range",
      "aria-label": "Step",
      max: last,
      value: String(index),
      oninput: (/** @type {Loose} */ event) => go(event.target.valueAsNumber),
    }),
    step("forward", "Next step", index + 1),
    step("last", "Last step", last),
  );
}

/**
 * The match with all its events and views, or null if it is gone.
 * @param {string} match
 * @param {string} [token]
 */
async function load(match, token) {
  /** @param {string} route @param {"events" | "moments"} field */
  async function whole(route, field) {
    const items = [];
    for (;;) {
      /** @type {Loose} */
      const page = await get(`matches/${match}${route}?after=${items.at(-1)?.version ?? 0}`, token);
      items.push(...page[field]);
      if (!page.more) return { ...page, [field]: items };
    }
  }
  try {
    /** @type {[State, {moments: Moment[]}, (GameInfo & Game)[]]} */
    const [state, { moments }, games] = await Promise.all([
      whole("", "events"),
      whole("/replay", "moments"),
      offeredGames(),
    ]);
    const game = games.find(({ id }) => id === state.game);
    if (!game || !moments.length) throw new Error("this match has nothing to replay");
    return { game, state, moments };
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_found") return null;
    throw error;
  }
}
