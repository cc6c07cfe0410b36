// A hand's payments taken apart, so that each seat's column adds up to its new score.

import { counted, h, namer, number, range, signed, sum } from "../../parts.js";

const SEATS = range(4);
const STICK = 1000;
const COUNTER = 300;

/** @param {Scene} scene @param {MatchEvent[]} events those of the hand that has ended */
export function ledger(scene, events) {
  const { view } = scene;
  const [deal] = events;
  const bets = events.filter(({ type }) => type === "reach_accepted");
  const endings = events.filter(({ type }) => type === "hora" || type === "ryukyoku");
  const { scores } = endings[endings.length - 1];
  // Of two winners, the first takes the counters and the sticks.
  const win = endings.find(({ type }) => type === "hora");
  const onTable = deal.kyotaku + bets.length;
  const counters = SEATS.map((seat) => (win ? deal.honba * counterFor(win, seat) : 0));
  const sticks = SEATS.map((seat) => (seat === win?.actor ? onTable * STICK : 0));
  const paid = totals(endings).map((total, seat) => total - counters[seat] - sticks[seat]);
  /** @type {number[]} */
  const now = view.phase === "over" ? view.scores : scores;
  /** @type {[string, number[]][]} */
  const changes = [
    ["Riichi bets", totals(bets)],
    [win ? "The win" : "The draw", paid],
    [counted(deal.honba, "counter"), counters],
    [counted(onTable, "stick"), sticks],
    ["Sticks left", now.map((score, seat) => score - scores[seat])],
  ];
  const remarks = [
    !win && drawRemark(endings[0]),
    win && deal.honba > 0 && "Each counter adds 300 to a win.",
    win && onTable > 0 && "The winner takes the riichi sticks, of 1,000 each.",
    ...(win ? [] : leftOver(onTable, view)),
    view.phase !== "over" &&
      view.honba > 0 &&
      `The next hand has ${counted(view.honba, "counter")}: ` +
        `its winner gets ${number(view.honba * COUNTER)} more.`,
  ];
  const name = namer(scene);
  return [
    h(
      "table.ledger",
      h(
        "thead",
        h(
          "tr",
          h("td"),
          SEATS.map((seat) => h("th", { scope: "col" }, h("bdi", name(seat)))),
        ),
      ),
      h(
        "tbody",
        row("Before", deal.scores, number),
        changes.map(([label, sums]) => sums.some(Boolean) && row(label, sums, change)),
      ),
      h("tfoot", row("Now", now, number)),
    ),
    h("p.remark", remarks.filter(Boolean).join(" ")),
  ];
}

/** @param {MatchEvent[]} events */
function totals(events) {
  return SEATS.map((seat) => sum(events.map(({ deltas }) => deltas[seat])));
}

/** What one counter means to a seat. @param {Loose} win @param {number} seat */
function counterFor({ actor, target, pao }, seat) {
  if (seat === actor) return COUNTER;
  const payer = pao ?? target;
  if (payer === actor) return -COUNTER / 3;
  return seat === payer ? -COUNTER : 0;
}

/** @param {Loose} draw */
function drawRemark({ reason, deltas, tenpais }) {
  if (reason === "nagashimangan")
    return "Discarding only terminals and honours is paid as a self-drawn mangan.";
  if (reason !== "fanpai") return "Nobody pays for a hand that is called off.";
  if (deltas.some(Boolean))
    return "Those who weren't ready, one tile from a win, pay 3,000 in all to those who were.";
  return `${tenpais[0] ? "Everybody" : "Nobody"} was ready, so nobody pays.`;
}

/** @param {number} sticks @param {Loose} view */
function leftOver(sticks, { phase }) {
  const taker = phase === "over" ? "First place takes" : "The next winner takes";
  return sticks ? [`${taker} the ${counted(sticks, "riichi stick")} on the table.`] : [];
}

/** @param {number} points */
function change(points) {
  return points ? h("span", { class: { bad: points < 0, good: points > 0 } }, signed(points)) : "–";
}

/** @param {string} label @param {number[]} sums @param {(points: number) => Child} show */
function row(label, sums, show) {
  return h(
    "tr",
    h("th", { scope: "row" }, label),
    sums.map((points) => h("td", show(points))),
  );
}
