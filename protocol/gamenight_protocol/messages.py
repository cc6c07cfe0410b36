"""What the server sends. Moves, views and events are the games' own, and opaque here."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

Status = Literal["waiting", "playing", "finished"]
SeatKind = Literal["open", "reserved", "player", "away", "bot"]
Reason = Literal["completed", "abandoned", "version_limit"]
Mover = Literal["player", "bot"]

KNOWN_VALUES = "x-extensible-enum"  # in a schema; with `enum`, generated clients refuse any other

if TYPE_CHECKING:
    T = TypeVar("T")
    Growing = Annotated[T, ...]
else:

    class Growing:
        """A `Literal` that a later server may add to.

        Type checkers and the specs see the known values, but any string is read.
        """

        def __class_getitem__(cls, known):
            return Annotated[str, Meta(extra_json_schema={KNOWN_VALUES: sorted(get_args(known))})]


GAME_PART = "x-game-part"


def game_part(name: str) -> Meta:
    """Marks a value whose shape is the game's own, so that the specs can fill it in."""
    return Meta(extra_json_schema={GAME_PART: name})


Move = Annotated[dict[str, Any], game_part("Move")]
Event = Annotated[dict[str, Any], game_part("Event")]
View = Annotated[Any, game_part("View")]
Game = Annotated[str, Meta(description="The game's id.")]
Seat = Annotated[int, Meta(description="The seat, counted from 0.")]
MatchId = Annotated[
    str, Meta(description="A match's id. For an unlisted match, knowing it is the invitation.")
]
Options = Annotated[
    dict[str, Any], game_part("Options"), Meta(description="The game's house rules, in full.")
]
Time = Annotated[float, Meta(description="Unix seconds, by the server's clock.")]
PlayerId = Annotated[str, Meta(description="A player's id, which outlasts a change of name.")]
SeedHash = Annotated[str, Meta(description="The hex SHA-256 of the seed's UTF-8 bytes.")]
Unit = Annotated[
    str,
    Meta(
        description="What the values are, which depends on the game and the bot; more is better. "
        "`win_probability`: from 0 to 1, if you play on as that bot would; the others are taken "
        "to do so too, or in some games to play in a mix of ways. `opponents_beaten`: "
        "how many seats will finish below yours, on average. `tiles`: those placed, or minus those "
        "still needed. `preference`: only the order counts. Others may appear."
    ),
]


class Message(Struct, frozen=True, omit_defaults=True):
    """Fields with a default are sent only when they apply."""


class Earlier(Message, frozen=True):
    """Somebody who had a seat before, in play."""

    name: Annotated[str, Meta(description="Their name.")]
    until: Annotated[int, Meta(description="The version in which the seat passed to the next.")]
    bot: Annotated[str | None, Meta(description="If it was a bot, its level.")] = None
    player: Annotated[str | None, Meta(description="If it was a player, their id.")] = None


class SeatInfo(Message, frozen=True):
    """Who has a seat."""

    kind: Annotated[
        Growing[SeatKind],
        Meta(
            description="`open` and `reserved` seats are empty. A bot plays an `away` seat until "
            "its player resumes."
        ),
    ]
    name: Annotated[str | None, Meta(description="Who sits here, or is expected to.")] = None
    bot: Annotated[str | None, Meta(description="A bot's level.")] = None
    earlier: Annotated[
        tuple[Earlier, ...], Meta(description="If the seat has changed hands, oldest first.")
    ] = ()
    player: Annotated[
        str | None,
        Meta(description="A player's id. Without one, the name is only what a guest has typed."),
    ] = None
    automated: Annotated[
        bool, Meta(description="The player has signed up as a bot, which is not the server's.")
    ] = False


Seats = Annotated[list[SeatInfo], Meta(description="Who sits where. Seats are numbered from 0.")]


class Prompt(Message, frozen=True):
    """A decision that you must make."""

    decision: Annotated[int, Meta(description="Counts your seat's decisions, from 1.")]
    moves: Annotated[
        list[Move],
        Meta(description="Every legal move that isn't one to `compose`, ready to send back."),
    ]
    compose: Annotated[
        tuple[str, ...],
        Meta(
            description="Move types with too many forms to list, which you may write yourself. "
            "`moves` is never empty, so a client can play on without them, though badly."
        ),
    ] = ()


class Result(Message, frozen=True):
    """How a match ended."""

    winners: Annotated[
        tuple[int, ...],
        Meta(
            description="By the game's rules, which may break a tie. Empty unless it was "
            "completed, or one of two seats resigned."
        ),
    ]
    scores: Annotated[tuple[int, ...], Meta(description="One for each seat; higher is better.")]
    reason: Annotated[
        Growing[Reason],
        Meta(
            description="`completed`: by the rules. `abandoned`: the last player left, one of two "
            "resigned, or the host or the operator ended it. `version_limit`: the game took "
            "20,000 steps."
        ),
    ]
    places: Annotated[
        tuple[int, ...],
        Meta(
            description="In a completed match: one for each seat, from 1, by the game's own "
            "tie-breaks. Equals share a place, and the next is left out, as in 1, 1, 3."
        ),
    ] = ()

    forfeits: Annotated[
        tuple[int, ...] | None,
        Meta(
            description="The seats whose player resigned, or left or was removed with no "
            "substitute, or was away at the end. Matches that ended under 0.1.0 don't say."
        ),
    ] = None


class Fixture(Message, frozen=True):
    """A match's place in a tournament."""

    tournament: Annotated[str, Meta(description="The tournament's id.")]
    round: Annotated[int, Meta(description="The round, counted from 1.")]
    table: Annotated[int, Meta(description="The table, counted from 1.")]


class Setup(Message, frozen=True):
    """What was settled when the match was made."""

    options: Options
    public: Annotated[bool, Meta(description="Whether the lobby lists the match.")]
    turn_seconds: Annotated[int, Meta(description="The time for each decision; 0 is no clock.")]
    away_after: Annotated[int, Meta(description="Timeouts in a row that make a seat away, or 0.")]
    bot_delay_ms: Annotated[int, Meta(description="The least time before each move of a bot.")]
    hints: Annotated[bool, Meta(description="Whether players may ask for hints.")]
    seeded: Annotated[bool, Meta(description="Whether the match's creator chose the seed.")]
    seed_hash: SeedHash
    call_seconds: Annotated[
        int | None, Meta(description="The time for a private answer; 0 is no clock.")
    ] = None
    break_seconds: Annotated[int | None, Meta(description="The longest wait between hands.")] = None
    title: Annotated[str | None, Meta(description="What the host has called the match.")] = None
    follows: Annotated[str | None, Meta(description="In a rematch, the match before it.")] = None
    rated: Annotated[bool, Meta(description="Whether the result moves ratings.")] = False
    fixture: Annotated[Fixture | None, Meta(description="If it is a tournament's table.")] = None


class BreakInfo(Message, frozen=True):
    """The wait between two hands. Clocks and bots stand still, but people may move."""

    until: Annotated[float, Meta(description="When it ends at the latest, in Unix seconds.")]
    ready: Annotated[tuple[int, ...], Meta(description="The seats that have sent `ready`.")]


class State(Message, frozen=True, tag_field="type", tag="state"):
    """A match, as one seat or a spectator sees it. Order states by (`version`, `answered`)."""

    match: MatchId
    game: Game
    version: Annotated[
        int, Meta(description="Starts at 0, and rises by one with each change that all can see.")
    ]
    mark: Annotated[
        str, Meta(description="Names the history so far. Send it back with `after` or a move.")
    ]
    time: Time
    status: Annotated[Growing[Status], Meta(description="Play starts when every seat is taken.")]
    seats: Seats
    turn: Annotated[
        int | None, Meta(description="Whose turn it is, in play. Move on `prompt`, not on this.")
    ]
    deadline: Annotated[
        float | None, Meta(description="When the clock ends, in Unix seconds; null if none runs.")
    ]
    view: Annotated[
        Any,
        game_part("View or null"),
        Meta(description="The game as you may see it; null if it hasn't started."),
    ]
    events: Annotated[
        list[Event],
        Meta(description="Those after `after`, or since the socket's last state, oldest first."),
    ]
    seat: Annotated[int | None, Meta(description="Your seat; null for a spectator.")]
    answered: Annotated[
        int | None,
        Meta(
            description="Your last closed decision, whoever closed it, or 0; null for a spectator. "
            "It acknowledges nothing."
        ),
    ]
    prompt: Annotated[Prompt | None, Meta(description="Set exactly when you must decide.")]
    result: Annotated[Result | None, Meta(description="Set once the match is finished.")]
    ack: Annotated[
        int | None, Meta(description="In the answer to a move: its decision. The move is saved.")
    ] = None
    more: Annotated[
        bool,
        Meta(
            description="The events stop short, at 500 versions or fewer, though all else is "
            "current. Ask again after the last event's version; a socket goes on by itself."
        ),
    ] = False
    reset: Annotated[
        bool,
        Meta(
            description="Your history is not this match's. Forget it: these events start again "
            "from version 1."
        ),
    ] = False
    rematch: Annotated[str | None, Meta(description="The id of the follow-up match.")] = None
    setup: Annotated[
        Setup | None, Meta(description="In REST answers, and the first state on a socket.")
    ] = None
    host: Annotated[
        int | UnsetType | None,
        Meta(description="The host's seat; null if the host has none, or there is no host."),
    ] = UNSET
    expires: Annotated[
        float | None,
        Meta(
            description="Unless it changes, it is kept until then. Null once it is only archived."
        ),
    ] = None
    fills_at: Annotated[
        float | UnsetType | None,
        Meta(description="While waiting: when bots take the empty seats, or null for never."),
    ] = UNSET
    paused: Annotated[bool, Meta(description="Clocks and bots have been stopped.")] = False
    on_break: Annotated[BreakInfo | None, Meta(description="Set between two hands.")] = None


class Pong(Message, frozen=True, tag_field="type", tag="pong"):
    """The answer to a ping."""

    version: Annotated[int, Meta(description="The match's version.")]
    time: Time


class Invite(Message, frozen=True):
    """What a guest needs to join a reserved seat."""

    seat: Seat
    key: Annotated[str, Meta(description="The secret to send as `key` when joining.")]


class Ticket(Struct, frozen=True):
    """Your way into a match."""

    match: MatchId
    seat: Annotated[int | None, Meta(description="Null for a creator who took no seat.")]
    token: Annotated[
        str, Meta(description="The secret that stands for your seat, and a creator's host rights.")
    ]


class HostTicket(Ticket, frozen=True):
    """The creator's way into a match."""

    invites: Annotated[list[Invite], Meta(description="One for each reserved seat.")]


class GameInfo(Message, frozen=True):
    """A game that this server offers."""

    id: Game
    name: Annotated[str, Meta(description="The game's name, to show.")]
    summary: Annotated[str, Meta(description="The game in one line.")]
    min_seats: Annotated[int, Meta(description="The fewest seats that a match may have.")]
    max_seats: Annotated[int, Meta(description="The most seats that a match may have.")]
    turn_seconds: Annotated[int, Meta(description="The default clock between several players.")]
    options: Annotated[
        dict[str, Any], Meta(description="A JSON Schema of the house rules, with their defaults.")
    ]
    presets: Annotated[list[str], Meta(description="The names that `options.preset` takes.")]
    preset_options: Annotated[
        dict[str, dict[str, Any]], Meta(description="The options that each preset sets.")
    ]
    bots: Annotated[list[str], Meta(description="The levels of bot, weakest first.")]
    adviser: Annotated[
        str | None, Meta(description="Which of `bots` gives hints, reviews and advice.")
    ] = None


class Games(Message, frozen=True):
    """Every game that this server offers."""

    games: Annotated[list[GameInfo], Meta(description="More may be added at any time.")]


class Listing(Message, frozen=True):
    """A public match."""

    match: MatchId
    game: Game
    status: Annotated[Growing[Status], Meta(description="Only a `waiting` match can be joined.")]
    seats: Seats
    created: Time
    setup: Annotated[Setup, Meta(description="The match's house rules and clock.")]
    title: Annotated[str | None, Meta(description="As in `setup`.")] = None


class Lobby(Message, frozen=True):
    """A page of public matches, newest first."""

    matches: Annotated[list[Listing], Meta(description="At most `limit` of them.")]
    cursor: Annotated[str | None, Meta(description="Asks for the next page; null on the last.")]


Steps = Annotated[
    tuple[dict[str, Any], ...],
    Meta(description="A composed move as a person would make it, change by change."),
]


class RatedMove(Message, frozen=True):
    """A move, and what it is worth."""

    move: Annotated[Move, Meta(description="The move, ready to send.")]
    value: Annotated[float, Meta(description="For the seat that moves, after the move.")]
    then: Annotated[
        tuple[Move, ...],
        Meta(description="Your next moves, where they finish the thought. Send each in its turn."),
    ] = ()
    why: Annotated[str | None, Meta(description="The reason, in one plain sentence.")] = None
    steps: Steps = ()


class Advice(Message, frozen=True):
    """Every listed move, and the best composed one if there is any, best first."""

    moves: Annotated[list[RatedMove], Meta(description="Best first, even where values are equal.")]
    unit: Unit


class Reviewed(Message, frozen=True):
    """One of your decisions, judged only by what you could see at the time."""

    decision: Annotated[int, Meta(description="The number that its prompt had.")]
    version: Annotated[int, Meta(description="The version at which you decided.")]
    move: Annotated[Move, Meta(description="Your move.")]
    value: Annotated[float, Meta(description="What your move was worth.")]
    best: Annotated[Move, Meta(description="The adviser's move, or yours if it was better.")]
    best_value: Annotated[float, Meta(description="What the best move was worth.")]
    cost: Annotated[float, Meta(description="`best_value` less `value`.")]
    view: Annotated[View, Meta(description="The game as you saw it.")]
    worst_value: Annotated[
        float | None,
        Meta(description="What the worst move was worth. At `best_value`, nothing was at stake."),
    ] = None
    luck: Annotated[
        float | None,
        Meta(description="What your roll then added to `value`, in games where that can be told."),
    ] = None
    why: Annotated[
        str | None, Meta(description="If your move cost anything: why `best` is better.")
    ] = None
    missed: Annotated[
        str | None, Meta(description="A chance that you let go, such as `go out` or `open`.")
    ] = None
    then: Annotated[tuple[Move, ...], Meta(description="The moves that finish `best`.")] = ()
    steps: Steps = ()


class Review(Message, frozen=True):
    """The decisions that you made yourself in a finished match, in order."""

    unit: Unit
    decisions: Annotated[list[Reviewed], Meta(description="Without those that a bot made for you.")]


class RecordedMove(Message, frozen=True):
    """A move, and the seat that it was made for."""

    seat: Seat
    move: Annotated[Move, Meta(description="The move, whether a player or a bot made it.")]
    by: Annotated[
        Growing[Mover] | None,
        Meta(description="Who chose it. A bot also moves for a player whose time has run out."),
    ] = None


class Record(Message, frozen=True):
    """All that is needed to play a finished match again, and so to check it."""

    format: Annotated[int, Meta(description="The format of this record: 1.")]
    match: MatchId
    game: Game
    options: Options
    seats: Seats
    seed: Annotated[str, Meta(description="What all dice and deals came from.")]
    seed_hash: SeedHash
    moves: Annotated[list[RecordedMove], Meta(description="Every move of every seat, in order.")]
    result: Annotated[Result, Meta(description="What the moves led to.")]


class Moment(Message, frozen=True):
    """A match at one version."""

    version: Annotated[int, Meta(description="The version that the view belongs to.")]
    turn: Annotated[int | None, Meta(description="The seat whose turn it was.")]
    view: Annotated[View, Meta(description="The game as you saw it.")]


class Replay(Message, frozen=True):
    """The views of a finished match, at each version in which the game moved on."""

    moments: Annotated[list[Moment], Meta(description="Oldest first.")]
    more: Annotated[
        bool, Meta(description="There are more than 500: ask again after the last version.")
    ] = False


class Health(Message, frozen=True):
    """All is well."""

    status: Annotated[Literal["ok"], Meta(description="Anything else is an error.")]
