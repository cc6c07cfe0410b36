"""Tournaments: what organisers and entrants send, and are answered."""

from typing import Annotated, Literal

from msgspec import Meta, field

from gamenight_protocol.messages import (
    Game,
    Growing,
    MatchId,
    Message,
    Options,
    Seats,
    Status,
    Time,
)
from gamenight_protocol.players import Await, NextPage
from gamenight_protocol.requests import WEEK, Cursor, GameId, HouseRules, Limit, Request

GUEST_PREFIX = "gng_"  # of a guest entrant's key

Pairing = Literal["mixed", "swiss"]
TournamentId = Annotated[
    str, Meta(description="Its id. For an unlisted tournament, knowing it is the invitation.")
]
EntrantId = Annotated[str, Meta(description="An entrant's id, within this tournament.")]
Shown = Annotated[str, Meta(description="A name. Show it as text, never as markup.")]
RoundCount = Annotated[int, Meta(ge=1, le=1000, description="How many rounds it is to have.")]
TableSize = Annotated[int, Meta(ge=2, description="The most at a table. Some may have one fewer.")]
Duplicate = Annotated[
    bool,
    Meta(
        description="Every table of a round has the same dice or deals. Until the round ends, its "
        "tables have no spectators and no record."
    ),
]
Auto = Annotated[bool, Meta(description="Each round after the first follows by itself.")]
Public = Annotated[bool, Meta(description="Whether `/v1/tournaments` lists it.")]
TurnSeconds = Annotated[
    int, Meta(ge=0, le=WEEK, description="For each decision; 0 is no clock. By default the game's.")
]
WaitSeconds = Annotated[
    int,
    Meta(
        ge=1,
        le=WEEK,
        description="How long a table waits for its people, before bots play for those missing. By "
        "default 900, or 60 with `auto`, or one turn's time if that is longer.",
    ),
]
Renewals = Annotated[
    int, Meta(description="How often a guest's key has been replaced. Only the latest one works.")
]
RoundNumber = Annotated[int, Meta(ge=1, description="The round, counted from 1.")]
TableNumber = Annotated[int, Meta(ge=1, description="The table, counted from 1.")]
Scores = Annotated[
    tuple[Annotated[int, Meta(ge=-(10**9), le=10**9)], ...],
    Meta(description="In the order of the table's `entrants`; higher is better."),
]


class NewTournament(Request, frozen=True):
    """How to set a tournament up."""

    name: Annotated[str, Meta(min_length=1, max_length=64, description="What it is called.")]
    game: GameId
    rounds: RoundCount
    table_size: TableSize
    options: HouseRules = field(default_factory=dict)
    pairing: Annotated[
        Pairing,
        Meta(
            description="`mixed` repeats as few meetings as it can. `swiss` seats equals together."
        ),
    ] = "mixed"
    turn_seconds: TurnSeconds | None = None
    bot_delay_ms: Annotated[
        int, Meta(ge=0, le=10000, description="The least time before each move of a bot.")
    ] = 600
    break_seconds: Annotated[
        int, Meta(ge=0, le=WEEK, description="The longest wait between two hands.")
    ] = 0
    wait_seconds: WaitSeconds | None = None
    duplicate: Duplicate = False
    auto: Auto = False
    public: Public = False


class Enter(Request, frozen=True):
    """Who enters. With neither field, it is the player whose key this is."""

    names: Annotated[
        tuple[str, ...] | None,
        Meta(description="For the organiser: guests. Blanks and repeats are skipped, and listed."),
    ] = None
    bot: Annotated[str | None, Meta(description="For the organiser: a bot of this level.")] = None


class Settle(Request, frozen=True):
    """The organiser's word on a table."""

    round: RoundNumber
    table: TableNumber
    scores: Scores


class StartTables(Request, frozen=True):
    """Which of this round's tables are to wait no longer."""

    table: Annotated[TableNumber | None, Meta(description="By default, all.")] = None


class FollowTournament(Await, frozen=True):
    """The query with which a tournament is followed."""

    last_rounds: (
        Annotated[int, Meta(ge=0, description="Leave out all but this many of the latest rounds.")]
        | None
    ) = None


class FindTournaments(Request, frozen=True):
    """The query for a page of tournaments."""

    mine: Annotated[
        bool, Meta(description="Those that you organise or have entered, and not the public ones.")
    ] = False
    limit: Limit = 20
    cursor: Cursor = None


class Entrant(Message, frozen=True):
    """A player, a guest or a bot who has entered."""

    entrant: EntrantId
    name: Shown
    player: Annotated[str | None, Meta(description="If it is a player, their id.")] = None
    bot: Annotated[
        str | None, Meta(description="If it is one of the server's bots, its level.")
    ] = None
    withdrawn: Annotated[bool, Meta(description="They are seated in no more rounds.")] = False
    renewals: Renewals = 0


class Admitted(Message, frozen=True):
    """Somebody who has just been entered, or given a new key."""

    entrant: EntrantId
    name: Shown
    key: Annotated[
        str | None, Meta(description="A guest's secret, with which they ask for their `seat`.")
    ] = None
    renewals: Renewals = 0


class Skipped(Message, frozen=True):
    """A name that wasn't entered."""

    index: Annotated[int, Meta(description="Its place in `names`, from 0.")]
    name: Shown
    why: Annotated[
        Growing[Literal["blank", "repeated"]],
        Meta(description="`repeated`: an earlier name or an entrant is the same."),
    ]


class Admissions(Message, frozen=True):
    """Those just added."""

    entrants: Annotated[list[Admitted], Meta(description="In the order given.")]
    skipped: Annotated[tuple[Skipped, ...], Meta(description="The names that were left out.")] = ()


class TournamentTable(Message, frozen=True):
    """One match of a round."""

    entrants: Annotated[
        tuple[str, ...], Meta(description="By seat. Any seats after theirs are bots that fill up.")
    ]
    match: MatchId
    scores: Annotated[
        tuple[int, ...] | None, Meta(description="Theirs; null until it has a result.")
    ]
    forfeits: Annotated[tuple[int, ...], Meta(description="The seats that count as last.")] = ()
    settled: Annotated[bool, Meta(description="The scores are the organiser's word.")] = False


class OpenTable(Message, frozen=True):
    """Who is at a table. It shows nothing of the play."""

    match: MatchId
    status: Annotated[Growing[Status], Meta(description="Its match's.")]
    seats: Seats
    fills_at: Annotated[
        Time | None, Meta(description="When it starts without those whose seats are `reserved`.")
    ] = None


class Attendance(Message, frozen=True):
    """This round's tables that have no result yet."""

    time: Time
    tables: Annotated[list[OpenTable], Meta(description="In no order.")]


class TournamentRound(Message, frozen=True):
    """A round that has been seated."""

    round: RoundNumber
    tables: Annotated[list[TournamentTable], Meta(description="Table 1 is the first.")]
    bye: Annotated[str | None, Meta(description="The entrant who sits out, for half a point.")] = (
        None
    )


class TournamentStanding(Message, frozen=True):
    """A line of the standings."""

    entrant: EntrantId
    name: Shown
    place: Annotated[int, Meta(description="From 1. Equals in points and score share one.")]
    points: Annotated[
        float, Meta(description="For each table, the share of the opponents finished above.")
    ]
    score: Annotated[int, Meta(description="The sum of the game's scores, which breaks ties.")]
    played: Annotated[int, Meta(description="Tables with a result, forfeited ones too.")]
    byes: Annotated[int, Meta(description="Rounds sat out.")]
    forfeits: Annotated[int, Meta(description="Tables forfeited.")]
    mean: Annotated[float | None, Meta(description="Points at a table; null before the first.")]
    low: Annotated[float, Meta(description="The foot of the mean's 95% interval.")]
    high: Annotated[float, Meta(description="The top of that interval.")]
    clear_lead: Annotated[
        bool, Meta(description="The interval lies above those of all who come after.")
    ]


class Announcement(Message, frozen=True):
    """Something that the organiser has said to all."""

    time: Time
    text: Annotated[str, Meta(description="Show it as text, never as markup.")]


class TournamentSetup(Message, frozen=True):
    """What was settled when the tournament was made."""

    rounds: RoundCount
    table_size: TableSize
    options: Options
    pairing: Annotated[Growing[Pairing], Meta(description="How tables are made up.")]
    turn_seconds: TurnSeconds
    bot_delay_ms: Annotated[int, Meta(description="The least time before each move of a bot.")]
    break_seconds: Annotated[int, Meta(description="The longest wait between two hands.")]
    wait_seconds: WaitSeconds
    duplicate: Duplicate
    auto: Auto
    public: Public


class TournamentListing(Message, frozen=True):
    """A tournament, without its entrants and results."""

    tournament: TournamentId
    name: Shown
    game: Game
    status: Annotated[Growing[Status], Meta(description="It is `playing` from its first round.")]
    created: Time
    organiser: Annotated[str, Meta(description="The organiser's player id.")]
    setup: Annotated[TournamentSetup, Meta(description="Its rules.")]


class Tournament(TournamentListing, frozen=True):
    """A tournament as it stands."""

    mark: Annotated[str, Meta(description="Changes whenever the tournament does.")]
    organiser_name: Shown
    entrants: Annotated[list[Entrant], Meta(description="In the order of entering.")]
    rounds: Annotated[list[TournamentRound], Meta(description="Those seated so far.")]
    standings: Annotated[list[TournamentStanding], Meta(description="The best first.")]
    paused: Annotated[bool, Meta(description="The organiser has paused every table.")] = False
    announcements: Annotated[
        tuple[Announcement, ...], Meta(description="The last 20, oldest first.")
    ] = ()
    you: Annotated[str | None, Meta(description="The entrant whose key asks.")] = None


class Tournaments(Message, frozen=True):
    """A page of tournaments."""

    tournaments: Annotated[list[TournamentListing], Meta(description="The newest first.")]
    cursor: NextPage
