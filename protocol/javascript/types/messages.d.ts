// The API's messages, by game. `dist/schema.d.ts` is made from the server's OpenAPI document when
// the package is packed, so it knows the games that were installed then.

import type { components, paths } from "../dist/schema.js";

/** Every schema of `/openapi.json`, by name. */
export type Schemas = components["schemas"];
export type Invite = Schemas["Invite"];
export type KnownGame = Schemas["State"]["game"];
/** Any other game can be played too, with loose types for its own parts. */
export type GameId = KnownGame | (string & {});

type Loose = { [field: string]: unknown };
type Tagged = Loose & { type: string };
/** Without the index signature that leaves room for later fields, so that a typo is an error. */
type Exact<T> = T extends unknown
  ? { [K in keyof T as string extends K ? never : K]: T[K] }
  : never;
type With<T, Changes> = Omit<Exact<T>, keyof Changes> & Changes;
type Prefix<Id extends string> = Id extends `${infer Head}_${infer Rest}`
  ? `${Capitalize<Head>}${Prefix<Rest>}`
  : Capitalize<Id>;
type Part<Game extends string, Name extends string, Otherwise> = Game extends KnownGame
  ? Schemas[`${Prefix<Game>}${Name}` & keyof Schemas]
  : Otherwise;

export type Move<Game extends GameId = KnownGame> = Part<Game, "Move", Tagged>;
export type View<Game extends GameId = KnownGame> = Part<Game, "View", Loose>;
export type Options<Game extends GameId = KnownGame> = Part<Game, "Options", Loose>;
export type Position<Game extends GameId = KnownGame> = Part<Game, "Position", Loose>;
/** A `type` that is newer than this package is typed as "unknown", whatever it really is. */
export type MatchEvent<Game extends GameId = KnownGame> = Part<
  Game,
  "StateEvent",
  Tagged & { version: number; time: number }
>;

type Own = "game" | "view" | "events" | "prompt" | "setup";
type StateOf<Game extends string> = Omit<Exact<Schemas["State"]>, Own> & {
  game: Game;
  /** The game as you may see it; null if it hasn't started. */
  view: View<Game> | null;
  /** Those since the last state, oldest first. */
  events: MatchEvent<Game>[];
  /** Set exactly when you must decide. */
  prompt: Prompt<Game> | null;
  setup?: With<NonNullable<Schemas["State"]["setup"]>, { options: Options<Game> }>;
};

export type Prompt<Game extends GameId = KnownGame> = {
  decision: number;
  /** Every legal move that isn't one to `compose`, ready to send back. */
  moves: Move<Game>[];
  compose?: string[];
};
/** With several games, `state.game === "farkle"` narrows it to one. */
export type State<Game extends GameId = KnownGame> = { [Each in Game]: StateOf<Each> }[Game];
/** A state in which you must decide. */
export type Prompted<Game extends GameId = KnownGame> = State<Game> & {
  seat: number;
  view: object;
  prompt: object;
};
export type Finished<Game extends GameId = KnownGame> = State<Game> & { result: Schemas["Result"] };

export type NewMatch<Game extends GameId = KnownGame> = With<
  Schemas["NewMatch"],
  { game: Game; options?: Options<Game> }
>;
export type NewTournament<Game extends GameId = KnownGame> = With<
  Schemas["NewTournament"],
  { game: Game; options?: Options<Game> }
>;
export type QuickMatch<Game extends GameId = KnownGame> = With<
  Schemas["QuickMatch"],
  { game: Game }
>;
export type AskAdvice<Game extends GameId = KnownGame> = With<
  Schemas["AskAdvice"],
  { view: Position<Game> | View<Game>; options?: Options<Game> }
>;
export type Query<Path extends keyof paths> = paths[Path] extends {
  get: { parameters: { query?: infer Fields } };
}
  ? NonNullable<Fields>
  : never;

export type Advice<Game extends GameId = KnownGame> = With<
  Schemas["Advice"],
  { moves: With<Schemas["RatedMove"], { move: Move<Game>; then?: Move<Game>[] }>[] }
>;
export type Reviewed<Game extends GameId = KnownGame> = With<
  Schemas["Reviewed"],
  { move: Move<Game>; best: Move<Game>; then?: Move<Game>[]; view: View<Game> }
>;
export type Review<Game extends GameId = KnownGame> = With<
  Schemas["Review"],
  { decisions: Reviewed<Game>[] }
>;
export type Moment<Game extends GameId = KnownGame> = With<Schemas["Moment"], { view: View<Game> }>;
export type MatchRecord<Game extends GameId = KnownGame> = Part<
  Game,
  "Record",
  With<Schemas["Record"], { game: Game; options: Loose; moves: { seat: number; move: Tagged }[] }>
>;
