// The standings, with intervals once there are enough rounds for them to say something.

import { h } from "../ui/dom.js";
import { counted, number } from "../ui/words.js";

const ROUNDS_FOR_INTERVALS = 10;

/** @param {number} value */
export function points(value) {
  return value.toFixed(2);
}

/** @param {Tournament} tournament */
export function hasStandings({ standings }) {
  return standings.some(({ played }) => played > 0);
}

/** @param {Tournament} tournament */
export function standingsTable({ standings, entrants, you }) {
  const withIntervals = standings.some(({ played }) => played >= ROUNDS_FOR_INTERVALS);
  const gone = new Set(entrants.filter((each) => each.withdrawn).map((each) => each.entrant));
  /** @param {Standing} line */
  function row(line) {
    const notes = [
      gone.has(line.entrant) && "withdrawn",
      line.byes > 0 && counted(line.byes, "bye"),
      line.forfeits > 0 && counted(line.forfeits, "forfeit"),
      withIntervals && line.clear_lead && "clear lead",
    ].filter(Boolean);
    return h(
      "tr",
      { key: line.entrant, class: { own: line.entrant === you } },
      h("td", line.place),
      h("th", { scope: "row" }, h("bdi", line.name), " ", h("small", notes.join(" · "))),
      h("td.total", points(line.points)),
      withIntervals ? h("td.interval", interval(line)) : h("td", line.played),
      h("td", number(line.score)),
    );
  }
  const headings = ["#", "Name", "Points", withIntervals ? "Mean" : "Played", "Score"];
  const head = headings.map((each) => h("th", { scope: "col" }, each));
  return [
    h("table.placings", h("thead", h("tr", head)), h("tbody", standings.map(row))),
    h(
      "p.note",
      "A table gives the share of its other entrants that you finished above. Score breaks ties.",
      withIntervals &&
        " A bar is the 95% interval of the mean at a table. A lead is clear if it lies above all " +
          "those below it.",
    ),
  ];
}

/** @param {Standing} line */
function interval({ mean, low, high }) {
  if (mean === null) return null;
  const style = { "--low": String(low), "--mean": String(mean), "--high": String(high) };
  return [
    h("span.span", { style }),
    h("span", points(mean), " ", h("small", `${points(low)}–${points(high)}`)),
  ];
}
