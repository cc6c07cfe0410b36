// What the API says of players. This file is checked, and never served.

/** `codeUnkept` is this browser's own note that a recovery code was shown and not acknowledged. */
type Account = { player: string; name: string; key: string; codeUnkept?: boolean };
type Device = { device: string; label: string; created: number; current: boolean };
type OpenMatch = {
  match: string;
  game: string;
  status: "waiting" | "playing";
  seat: number | null;
  your_turn: boolean;
  deadline: number | null;
  away?: boolean;
};
type Invitation = {
  match: string;
  game: string;
  seat: number;
  from: string;
  from_player?: string;
  from_automated?: boolean;
  fixture?: { tournament: string };
  rated?: boolean;
};
type Me = { player: string; name: string; matches: OpenMatch[]; invitations: Invitation[] };
type Rating = { rating: number; deviation: number };
type PlayerRating = Rating & { game: string; seats: number; matches: number; settled: boolean };
type RatingPoint = Rating & { match: string; finished: number };
type Ranked = Rating & { player: string | null; name: string; bot: boolean; matches: number };
type Profile = {
  player: string;
  name: string;
  bot: boolean;
  online: boolean;
  ratings: PlayerRating[];
};
type PastMatch = {
  match: string;
  game: string;
  finished: number;
  seats: SeatInfo[];
  result: Result;
  rated: boolean;
  rating?: number;
  rating_change?: number;
};
