// How a hand ended: the winning tiles with their yaku, or the draw, and who paid.

import { action, h, labelled, namer, number, signed, sum } from "../../parts.js";
import { meldOf, together } from "./tiles.js";
import { headline } from "./words.js";
import { DRAWS, YAKU } from "./yaku.js";

/** @param {Scene} scene @param {() => void} dismiss */
export function endingScreen(scene, dismiss) {
  /** @type {Loose[]} */
  const endings = scene.view.endings;
  const name = namer(scene);
  const payment = (/** @type {number} */ score, /** @type {number} */ seat) => {
    const change = sum(endings.map(({ deltas }) => deltas[seat]));
    return h(
      "li.player",
      h("bdi", name(seat)),
      h("strong", { class: { bad: change < 0, good: change > 0 } }, change ? signed(change) : "–"),
      h("small", number(score)),
    );
  };
  const onward = scene.view.phase === "over" ? "See the table" : "Next hand";
  return h(
    "div.board.ending",
    endings.map((ending) => (ending.type === "hora" ? win(ending, name) : draw(ending, name))),
    h("ul.players", endings[endings.length - 1].scores.map(payment)),
    h("div.actions", action("onward", onward, dismiss, { main: true })),
  );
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
    h("h2", headline(hora, name)),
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
function draw({ reason, tehais, tenpais }, name) {
  const shown = (/** @type {string[]} */ tiles, /** @type {number} */ seat) =>
    !tiles.includes("?") && [
      h("small", h("bdi", name(seat)), tenpais[seat] && ": ready"),
      h("p.shown", together(tiles)),
    ];
  return h("div.win", h("h2", DRAWS[reason]), tehais.map(shown));
}
