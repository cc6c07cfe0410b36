// How a hand ended: the winning tiles with their yaku, or the draw, and who paid.

import { h, labelled, namer, number } from "../../parts.js";
import { ledger } from "./ledger.js";
import { meldOf, together } from "./tiles.js";
import { headline } from "./words.js";
import { DRAWS, YAKU } from "./yaku.js";

/** The last hand's end, for as long as the view tells of it. @param {Scene} scene */
export function endingIn(scene) {
  const { events, view } = scene;
  const end = events.findLastIndex(({ type }) => type === "end_kyoku");
  if (end < 0 || !view.endings.length) return null;
  const start = events.findLastIndex(({ type }, index) => type === "start_kyoku" && index < end);
  return {
    version: events[end].version,
    last: view.phase === "over",
    fresh: true,
    draw: () => sheet(scene, events.slice(start, end)),
  };
}

/** @param {Scene} scene @param {MatchEvent[]} events those of the hand */
function sheet(scene, events) {
  /** @type {Loose[]} */
  const [first, ...others] = scene.view.endings;
  const name = namer(scene);
  const won = first.type === "hora";
  return {
    title: won ? headline(first, name) : DRAWS[first.reason],
    body: h(
      "div.ending",
      won ? win(first, name) : draw(first, name),
      others.map((hora) => [h("h2", headline(hora, name)), win(hora, name)]),
      ledger(scene, events),
    ),
  };
}

/** @param {Loose} hora @param {(seat: number) => string} name */
function win(hora, name) {
  const row = (/** @type {[string, number]} */ [yaku, han]) =>
    h(
      "tr",
      h("th", { scope: "row" }, labelled(yaku), h("small", YAKU[yaku])),
      h("td", `${han} han`),
    );
  const size = hora.limit ? labelled(hora.limit) : `${hora.fu} fu`;
  return h(
    "div.win",
    h(
      "p.shown",
      together(hora.hora_tehais),
      hora.melds.map(meldOf),
      h("span.winning", together([hora.pai])),
    ),
    h("table.yaku", h("tbody", hora.yakus.map(row))),
    h("p.worth", h("span", `${hora.fan} han · ${size}`), h("strong", number(hora.hora_points))),
    h(
      "p.markers",
      h("small", "Dora markers"),
      together(hora.dora_markers),
      hora.uradora_markers.length > 0 && [h("small", "Ura"), together(hora.uradora_markers)],
    ),
    hora.pao !== null && h("p", `Liable for this hand: ${name(hora.pao)}.`),
  );
}

/** @param {Loose} ryukyoku @param {(seat: number) => string} name */
function draw({ tehais, tenpais }, name) {
  const shown = (/** @type {string[]} */ tiles, /** @type {number} */ seat) =>
    !tiles.includes("?") && [
      h("small", h("bdi", name(seat)), tenpais[seat] && ": ready"),
      h("p.shown", together(tiles)),
    ];
  return h("div.win", tehais.map(shown));
}
