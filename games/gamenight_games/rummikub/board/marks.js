// Which tiles to pick out: what the last player changed, the coach's choice, and a refusal's.

import { holds, without } from "../../parts.js";
import { inOrderOf, isOwn, tileOf } from "./layout.js";

/** @import { Layout } from "./layout.js" */

/**
 * The melds of a new table that the old one didn't have.
 * @param {string[][]} before
 * @param {string[][]} after
 */
export function newMelds(before, after) {
  return without(after.map(String), before.map(String)).map((meld) => meld.split(","));
}

/**
 * @typedef {object} Marks
 * @property {string[][]} reworked melds
 * @property {string[]} played
 * @property {number | null} player who played them
 * @property {string | undefined} drawn
 * @property {string[]} advised
 * @property {string[]} refused
 */

/** @param {Scene} scene @param {Layout} layout @returns {Marks} */
export function marksOf(scene, layout) {
  return {
    ...playedTiles(scene, layout),
    drawn: drawnTile(scene, layout),
    advised: advisedTiles(scene, layout),
    refused: refusedTiles(scene, layout),
  };
}

/** In a walkthrough, only the meld that has just been made. @param {string[]} meld @returns {Marks} */
export function marksOfStep(meld) {
  return { reworked: [meld], played: [], player: null, drawn: undefined, advised: [], refused: [] };
}

/** One piece for each of these tiles. @param {string[]} pieces @param {string[]} tiles */
function piecesFor(pieces, tiles) {
  const missing = without(tiles, pieces.map(tileOf));
  return inOrderOf(pieces, tiles).slice(0, tiles.length - missing.length);
}

/**
 * The latest play and the table before it, if it was made since your own last turn.
 * @param {Scene} scene
 * @returns {{play: MatchEvent, before: string[][]} | null}
 */
export function latestPlay({ events, seat }) {
  const ownTurn = (/** @type {MatchEvent} */ event) =>
    event.seat === seat && ["played", "drew", "passed"].includes(event.type);
  const tables = events.filter(({ type }) => type === "played" || type === "dealt");
  const [play, previous] = [tables.at(-1), tables.at(-2)];
  if (play?.type !== "played" || play.version <= (events.findLast(ownTurn)?.version ?? 0)) {
    return null;
  }
  return { play, before: previous?.table ?? [] };
}

/** @param {Scene} scene @param {Layout} layout */
function playedTiles(scene, { table }) {
  const latest = latestPlay(scene);
  if (!latest) return { reworked: [], played: [], player: null };
  const { play, before } = latest;
  const changed = newMelds(before, play.table).map(String);
  const reworked = table.filter((meld) => changed.includes(String(meld.map(tileOf))));
  const theirs = reworked.flat().filter((piece) => !isOwn(piece));
  return { reworked, played: piecesFor(theirs, play.tiles), player: play.seat };
}

/** @param {Scene} scene @param {Layout} layout */
function drawnTile({ events, seat }, { rack }) {
  const last = events.findLast(
    (event) =>
      event.type === "dealt" || (event.seat === seat && /^(drew|played)$/.test(event.type)),
  );
  return rack.findLast((piece) => tileOf(piece) === last?.tile);
}

/** @param {Scene} scene @param {Layout} layout */
function advisedTiles({ advised, view }, { table, rack }) {
  if (!advised?.table) return [];
  const own = [...table.flat().filter(isOwn), ...rack];
  return piecesFor(own, without(advised.table.flat(), view.table.flat()));
}

/**
 * A refusal names a whole meld, or else tiles wherever they lie.
 * @param {Scene} scene
 * @param {Layout} layout
 */
function refusedTiles({ refusal }, { table, rack }) {
  const tiles = refusal?.tiles ?? [];
  const whole = table.find(
    (meld) => meld.length === tiles.length && holds(meld.map(tileOf), tiles),
  );
  const pieces = table.flat();
  return (
    whole ??
    piecesFor([...pieces.filter(isOwn), ...pieces.filter((each) => !isOwn(each)), ...rack], tiles)
  );
}
