// The types that the modules' JSDoc comments share. This file is checked, and never served.

// What the API sends. Moves, events, views and options are each game's own.

// biome-ignore lint/suspicious/noExplicitAny: JSON whose shape only one game knows
type Loose = any;
type Options = Record<string, Loose>;
type Move = { type: string; [field: string]: Loose };
type MatchEvent = { type: string; version: number; [field: string]: Loose };
type SeatInfo = {
  kind: "open" | "reserved" | "player" | "away" | "bot";
  name?: string;
  bot?: string;
  /** Without it, the name is only what a guest has typed. */
  player?: string;
  automated?: boolean;
  /** Who had the seat before, oldest first. It passed to the next in version `until`. */
  earlier?: { name: string; until: number; bot?: string; player?: string }[];
};
type Result = {
  winners: number[];
  scores: number[];
  reason: string;
  places?: number[];
  forfeits?: number[];
};
/** The wait between two hands. `ready` are the seats that need no more of it. */
type Break = { until: number; ready: number[] };
type Setup = {
  options: Options;
  public: boolean;
  turn_seconds: number;
  bot_delay_ms: number;
  hints: boolean;
  seeded: boolean;
  call_seconds?: number;
  break_seconds?: number;
  title?: string;
  follows?: string;
  fixture?: Fixture;
  rated?: boolean;
};
type State = {
  match: string;
  game: string;
  version: number;
  mark: string;
  time: number;
  status: "waiting" | "playing" | "finished";
  seats: SeatInfo[];
  turn: number | null;
  deadline: number | null;
  view: Loose;
  events: MatchEvent[];
  seat: number | null;
  prompt: { decision: number; moves: Move[] } | null;
  result: Result | null;
  ack?: number;
  more?: boolean;
  reset?: boolean;
  rematch?: string;
  host?: number | null;
  paused?: boolean;
  on_break?: Break;
  fills_at?: number | null;
  expires?: number;
  setup: Setup;
};
type Refusal = { code: string; message: string; tiles?: string[] };
type Invite = { seat: number; key: string };
/** By the version at which an invitation was made, the page can tell whether it is spent. */
type SeatKey = Invite & { version: number };
type Ticket = { match: string; seat: number | null; token: string; invites?: Invite[] };
type GameInfo = {
  id: string;
  name: string;
  summary: string;
  min_seats: number;
  max_seats: number;
  turn_seconds: number;
  options: { properties: Record<string, Loose> };
  presets: string[];
  preset_options: Record<string, Options>;
  bots: string[];
  adviser: string;
};
type Rated = { move: Move; value: number; then?: Move[]; why?: string; steps?: Loose[] };
type Advice = { moves: Rated[]; unit: string };
/** The expert's advice, and another bot's best move if the expert didn't list it. */
type Counsel = Advice & { second?: Advice };
type Reviewed = {
  version: number;
  move: Move;
  value: number;
  best: Move;
  best_value: number;
  cost: number;
  worst_value: number;
  luck?: number;
  why?: string;
  missed?: string;
  then?: Move[];
  steps?: Loose[];
  view: Loose;
};
type Review = { unit: string; decisions: Reviewed[] };
type Moment = { version: number; turn: number | null; view: Loose };

// What ui/dom.js draws.

type Props = Record<string, Loose>;
type Sketch = { selector: string; props: Props; children: (Sketch | Node | string)[] };
type Child = Sketch | Node | string | number | boolean | null | undefined | Child[];

// What the page asks of a game, and gives to it.

/** One moment of a match, live or in a replay. */
interface Scene<View = Loose> {
  view: View;
  options: Options;
  version: number;
  /** As they are at the end. `namer` and `nameplate` know who had them at this version. */
  seats: SeatInfo[];
  /** The viewer's seat; null for a spectator. */
  seat: number | null;
  turn: number | null;
  /** All that has happened up to this moment. */
  events: MatchEvent[];
  /** The listed legal moves; empty unless the viewer can move now. */
  moves: Move[];
  /** False for a spectator, an away seat or a replay, where a board has no controls. */
  live: boolean;
  /** The coach's choice, for the board to point at. */
  advised: Move | null;
  /** All that the coach says of that choice: its `then` and `steps`, for the board to show. */
  advice: Rated | null;
  /** Why the last move was refused. */
  refusal: Refusal | null;
  /** Set while clocks and bots wait between two hands. The page shows the countdown. */
  on_break?: Break;
  setup: Setup;
  /** Set in a replay, where the end of a hand is a step of its own. */
  replay?: "play" | "ending";
}

interface BoardHost {
  /** Make a move, and then any others as the same seat's next decisions. */
  play(...moves: Move[]): void;
  /** Say that the viewer has seen how the hand ended. Outside a break, it does nothing. */
  ready(): void;
  redraw(): void;
  /** Keeps a half-made move through a reload. */
  memory: { read(): Loose; write(value: Loose): void };
}

/** The form on the advice page, with the position that has been entered. */
interface PositionForm {
  draw(): Child;
  /** The view to ask about, with seat 0 to move. Throws an Error that says what is wrong. */
  view(): Loose;
  /** What has been entered, as JSON. The page keeps it, and gives it back to `positionForm`. */
  entered?(): Loose;
}

interface Game<View = Loose> {
  picture(): Child;
  howToPlay(options: Options): Child;
  /** Returns the function that draws a scene. It may keep a half-made move between calls. */
  board(host: BoardHost): (scene: Scene<View>) => Child;
  /** A line for the log, or null for an event that needs none. */
  tell(event: MatchEvent, name: (seat: number) => string): string | null;
  /** A replay's caption for an event that has no line in the log. */
  caption?: Game["tell"];
  /** The type of the event that ends a hand, in a game of several. */
  endsHand?: string;
  /** A move in words and pieces, for hints, advice and reviews. */
  showMove(move: Move, view: View): Child;
  /**
   * The view after an advised move, as far as `showMove` needs it for that move's `then`. It is for
   * games in which nothing can come between the two, so picking a hint then makes both.
   */
  viewAfter?(move: Move, view: View, options: Options): View;
  /** An advised move's `steps`, which are shown under its reason. */
  showSteps?(steps: Loose[], view: View): Child;
  /** What the expert's values take for granted, if that would surprise a player. */
  adviceNote?: string;
  /** A bot whose best move people want to see beside the expert's, and what to call that. */
  secondOpinion?: { bot: string; title: string };
  /** One of the server's messages, with any tile codes put into words. */
  reword?(message: string): string;
  /** Whether answers are awaited in secret, from seats other than `turn`. */
  inPrivate?(view: View): boolean;
  /** The events that deserve a longer look before the next one is shown. */
  lingersOn: string[];
  /** What `result.scores` count. */
  scoreName: string;
  /** A sentence on what the rules do with equal scores, shown when they have parted two seats. */
  tieBreak?: string;
  /** `entered` is undefined for an empty form, which is how the page clears one. */
  positionForm(changed: () => void, entered?: Loose): PositionForm;
}
