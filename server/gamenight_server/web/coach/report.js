// The coach's report on a finished match: the graph, luck against play, and the worst decisions.

import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { graph } from "./graph.js";
import { luckAndPlay } from "./luck.js";
import { thought } from "./ranking.js";
import { showChange, unitNamed } from "./units.js";

/** @import { Unit } from "./units.js" */

/** @param {number} difference @param {Unit} unit */
function shows(difference, unit) {
  return difference >= unit.grain / 2;
}

/** A cost too small to show is no mistake. @param {Reviewed} decision @param {Unit} unit */
function isMistake({ cost }, unit) {
  return shows(cost, unit);
}

/**
 * @param {GameInfo & Game} game
 * @param {State} state
 * @param {Review} review
 * @param {Reviewed | undefined} current
 * @param {(decision: Reviewed) => void} choose
 */
export function report(
  game,
  { result, seat, seats },
  { decisions, unit: unitName },
  current,
  choose,
) {
  if (!decisions.length || !result || seat === null) {
    return h(
      "section.panel",
      h("p.empty", "You made no decisions here, so there is none to review."),
    );
  }
  const unit = unitNamed(unitName);
  const mistakes = decisions.filter((decision) => isMistake(decision, unit));
  const costliest = mistakes.toSorted((one, other) => other.cost - one.cost).slice(0, 3);
  const outcome =
    unit.forecast && result.reason === "completed" ? unit.forecast.outcome(result, seat) : null;
  const forecast = unit.forecast ? { most: unit.forecast.most(seats.length), outcome } : null;
  const row = (/** @type {Reviewed} */ decision, /** @type {number} */ rank) =>
    h(
      "li",
      h(
        "button.rated",
        { onclick: () => choose(decision), "aria-pressed": decision === current },
        h("span.rank", rank + 1),
        h("span.move", game.showMove(decision.move, decision.view)),
        h("span.value", showChange(unit, -decision.cost)),
        decision.why && h("span.why", h("b", "Better: "), decision.why),
      ),
    );
  const missed = missedChances(decisions);
  const chance = (/** @type {Missed} */ { decision, first, last }) =>
    h(
      "li",
      h(
        "button.rated",
        { onclick: () => choose(decision), "aria-pressed": decision === current },
        h("span.move", `To ${decision.missed}`),
        h("small", first === last ? `decision ${first}` : `decisions ${first} to ${last}`),
      ),
    );
  const notes = [unit.meaning, game.adviceNote].filter(Boolean);
  return [
    h(
      "section.panel",
      h("h2", forecast ? unit.name : `${unit.name}, move by move`),
      graph({ decisions, costliest, current, unit, forecast, choose }),
      notes.length > 0 && h("p.note", notes.join(" ")),
      !forecast && h("p.note", `Filled bars are your moves, and outlines the ${game.adviser}'s.`),
    ),
    h(
      "section.panel.costliest",
      h("h2", "Your costliest decisions"),
      costliest.length > 0 && h("div.ranking", h("ol", costliest.map(row))),
      h("p.note", tally(game.adviser, decisions, unit)),
    ),
    missed.length > 0 &&
      h(
        "section.panel.missed",
        h("h2", "Chances that you missed"),
        h("div.ranking", h("ol", missed.map(chance))),
      ),
    h(
      "section.panel.luck",
      h("h2", "Luck and play"),
      luckAndPlay(decisions, unit, seats.length, outcome),
    ),
  ];
}

/** @typedef {{ decision: Reviewed, first: number, last: number }} Missed counted from 1 */

/**
 * A chance that was let go turn after turn is listed once, so that it buries no other.
 * @param {Reviewed[]} decisions
 */
function missedChances(decisions) {
  /** @type {Missed[]} */
  const found = [];
  decisions.forEach((decision, index) => {
    if (!decision.missed) return;
    if (decision.missed === decisions[index - 1]?.missed) found[found.length - 1].last++;
    else found.push({ decision, first: index + 1, last: index + 1 });
  });
  return found;
}

/**
 * Forced moves, and choices in which no move was any worse, say nothing about the player.
 * @param {string} adviser
 * @param {Reviewed[]} decisions
 * @param {Unit} unit
 */
function tally(adviser, decisions, unit) {
  const real = decisions.filter((each) => shows(each.best_value - each.worst_value, unit));
  if (!real.length) return "None of your decisions could change your chances.";
  const sound = real.filter((decision) => !isMistake(decision, unit)).length;
  const rest = decisions.length - real.length;
  return (
    `You did as well as the ${adviser} in ${sound} of ${counted(real.length, "real choice")}.` +
    (rest
      ? ` In ${counted(rest, "other decision")}, the move was forced or made no difference.`
      : "")
  );
}

/**
 * What the coach says of the decision on the board.
 * @param {GameInfo & Game} game
 * @param {Reviewed} decision
 * @param {string} unitName
 * @param {Options} options
 */
export function judgement(game, decision, unitName, options) {
  const unit = unitNamed(unitName);
  const { view, why, missed, steps, then = [] } = decision;
  /** @param {string} label @param {Move[]} moves @param {number} value */
  const line = (label, moves, value) =>
    h(
      "div.rated",
      h("small", label),
      thought(game, moves, { view, options }),
      h("span.value", unit.show(value)),
    );
  const faulted = isMistake(decision, unit);
  const reason = [missed && `You missed a chance to ${missed}.`, faulted && why].filter(Boolean);
  return h(
    "div.judgement",
    line("You", [decision.move], decision.value),
    faulted
      ? line("Better", [decision.best, ...then], decision.best_value)
      : h("p.note", `The ${game.adviser} finds nothing better.`),
    reason.length > 0 && h("p.reason", reason.join(" ")),
    faulted && steps && h("div.reason", game.showSteps?.(steps, view)),
  );
}
