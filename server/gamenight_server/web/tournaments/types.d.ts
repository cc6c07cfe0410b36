// What the API says of tournaments. This file is checked, and never served.

type Fixture = { tournament: string; round: number; table: number };
type Entrant = {
  entrant: string;
  name: string;
  player?: string;
  bot?: string;
  withdrawn?: boolean;
  renewals?: number;
};
type Admitted = { entrant: string; name: string; key: string; renewals?: number };
type Admissions = { entrants: Admitted[]; skipped?: { name: string; why: string }[] };
type TournamentTable = {
  entrants: string[];
  match: string;
  scores: number[] | null;
  forfeits?: number[];
  settled?: boolean;
};
type TournamentRound = { round: number; tables: TournamentTable[]; bye?: string };
type OpenTable = Pick<State, "match" | "status" | "seats" | "fills_at">;
type Standing = {
  entrant: string;
  name: string;
  place: number;
  points: number;
  score: number;
  played: number;
  byes: number;
  forfeits: number;
  mean: number | null;
  low: number;
  high: number;
  clear_lead: boolean;
};
type TournamentListing = {
  tournament: string;
  name: string;
  game: string;
  status: State["status"];
  created: number;
};
type Tournament = TournamentListing & {
  organiser: string;
  organiser_name: string;
  setup: {
    rounds: number;
    table_size: number;
    options: Options;
    pairing: string;
    turn_seconds: number;
    duplicate: boolean;
    auto: boolean;
  };
  mark: string;
  entrants: Entrant[];
  rounds: TournamentRound[];
  standings: Standing[];
  paused?: boolean;
  announcements?: { time: number; text: string }[];
  you?: string;
};
