"""What clients send: bodies, query strings and socket frames."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gamenight_protocol.messages import Move, Status, game_part

MAX_WAIT = 30  # seconds that a long poll may last
WEEK = 604_800

Name = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=32,
        pattern=r"\S",
        description="A player's name, in any script. It must show something.",
        examples=["Ada"],
    ),
]
GameId = Annotated[str, Meta(description="A game's id, in any letter case.", examples=["heckmeck"])]
HouseRules = Annotated[
    dict[str, Any],
    game_part("Options"),
    Meta(description="The game's house rules. `preset` names a set, and other keys override it."),
]
After = Annotated[
    int, Meta(ge=0, description="The last version that you have. You get the events after it.")
]
Mark = Annotated[
    str,
    Meta(
        max_length=64,
        description="The `mark` of your latest state, so that lost history is noticed.",
    ),
]
Decision = Annotated[int, Meta(ge=1, description="The `decision` of the prompt that this answers.")]
Rated = Annotated[
    bool,
    Meta(
        description="The result moves ratings. It needs a player's key, two to four seats, the "
        "default rules and, between several people, a clock; and it has no seed or hints."
    ),
]
Limit = Annotated[int, Meta(ge=1, le=100, description="The most on a page.")]
Cursor = Annotated[str | None, Meta(description="The `cursor` of the page before.")]
ChatText = Annotated[
    str, Meta(min_length=1, max_length=500, description="What to say.", examples=["Good luck!"])
]


class Request(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A body or query with no fields."""


class NewMatch(Request, frozen=True):
    """How to set a match up."""

    game: GameId
    seats: (
        Annotated[
            tuple[str, ...],
            Meta(
                description="Each seat is `open`, `reserved` (joined only with its key), `bot`, "
                "`bot:LEVEL`, or `player:NAME`, which challenges that player. By default, one is "
                "open, and the fewest bots that the game needs take the others.",
                examples=[["open", "bot:expert"]],
            ),
        ]
        | None
    ) = None
    name: Annotated[
        Name | None,
        Meta(description="A guest gives a name to take the first open seat. A player needs none."),
    ] = None
    options: HouseRules = {}
    public: Annotated[bool, Meta(description="Whether the lobby lists the match.")] = False
    turn_seconds: (
        Annotated[
            int,
            Meta(
                ge=0,
                le=WEEK,
                description="The time for each decision; 0 is no clock. By default there is none "
                "for a lone player, and otherwise the game's `turn_seconds`.",
            ),
        ]
        | None
    ) = None
    away_after: Annotated[
        int, Meta(ge=0, description="How many timeouts in a row make a seat away; 0 is never.")
    ] = 2
    fill_after_seconds: (
        Annotated[
            float,
            Meta(ge=0, le=WEEK, description="Bots take the seats still empty after this long."),
        ]
        | None
    ) = None
    bot_delay_ms: Annotated[
        int, Meta(ge=0, le=10000, description="The least time before each move of a bot.")
    ] = 600
    hints: Annotated[
        bool | None,
        Meta(description="Whether players may ask for hints. By default, only a lone player may."),
    ] = None
    seed: (
        Annotated[
            str,
            Meta(
                max_length=256,
                description="Fixes the dice and deals. Everyone is told that the match is seeded, "
                "and it can't be public. By default the seed is random, and secret until the end.",
            ),
        ]
        | None
    ) = None
    title: (
        Annotated[str, Meta(max_length=64, description="Shown in the lobby and at the table.")]
        | None
    ) = None
    call_seconds: (
        Annotated[
            int,
            Meta(
                ge=0,
                le=WEEK,
                description="The time for a private answer, such as a call; 0 is no clock. By "
                "default 10 where several people sit and `turn_seconds` is from 11 to 600, and "
                "otherwise `turn_seconds`.",
            ),
        ]
        | None
    ) = None
    break_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=WEEK,
            description="Between two hands, clocks and bots wait this long, or until every player "
            "is `ready`.",
        ),
    ] = 0
    sit: Annotated[
        bool | None, Meta(description="With a player's key, false creates without sitting down.")
    ] = None
    rated: Rated = False


class Join(Request, frozen=True):
    """Who sits down, and where."""

    name: Annotated[
        Name | None,
        Meta(description="A guest needs one, unless a key leads back to a seat that has one."),
    ] = None
    seat: (
        Annotated[int, Meta(ge=0, description="By default the key's seat, or the first open one.")]
        | None
    ) = None
    key: Annotated[str | None, Meta(description="A reserved seat's key, or one from `invite`.")] = (
        None
    )


class ChooseSeat(Request, frozen=True):
    """The seat to act on."""

    seat: Annotated[int, Meta(ge=0, description="The seat, counted from 0.")]


class QuickMatch(Request, frozen=True):
    """What to play with whoever else is looking."""

    game: GameId
    name: Annotated[Name | None, Meta(description="A guest needs one, and a player doesn't.")] = (
        None
    )
    size: Annotated[
        int | None, Meta(description="How many seats. By default, the fewest that the game takes.")
    ] = None
    pool: (
        Annotated[str, Meta(max_length=64, description="You meet only those who name the same.")]
        | None
    ) = None
    rated: Rated = False


class Decline(Request, frozen=True):
    """Why an invitation is turned down."""

    reason: (
        Annotated[str, Meta(max_length=200, description="For everyone at the table to see.")] | None
    ) = None


class Play(Request, frozen=True):
    """A move, and the decision that it answers. Sending it again is safe."""

    decision: Decision
    move: Annotated[Move, Meta(description="One of the prompt's `moves`, or one that you compose.")]
    mark: Mark | None = None


class Chat(Request, frozen=True):
    """A line for everyone at the table, spectators included."""

    text: ChatText


class AskAdvice(Request, frozen=True):
    """A position to get advice on."""

    view: Annotated[
        dict[str, Any],
        game_part("Position"),
        Meta(
            description="The game's view, or the part of it that advice needs. Tiles and dice may "
            "be typed. A key that no view has is refused."
        ),
    ]
    seat: Annotated[int, Meta(ge=0, description="The seat that is to move.")] = 0
    options: HouseRules = {}
    bot: Annotated[
        str | None, Meta(description="Which of the game's `bots` to ask; if none, its `adviser`.")
    ] = None


class Follow(Request, frozen=True):
    """The query with which a match is followed over REST."""

    after: After | None = None
    mark: Mark | None = None
    wait: (
        Annotated[
            float,
            Meta(
                ge=0,
                description="Wait up to this many seconds (cut to 30) for a version beyond "
                "`after`, or the next one, or a change to your prompt.",
            ),
        ]
        | None
    ) = None
    until: Annotated[
        Literal["prompt"] | None,
        Meta(description="Wait until you must decide, or the match is finished, for up to 30 s."),
    ] = None


class Browse(Request, frozen=True):
    """The query for a page of the lobby."""

    game: GameId | None = None
    status: Annotated[Status | None, Meta(description="Only matches with this status.")] = None
    limit: Limit = 20
    cursor: Cursor = None


class Rewind(Request, frozen=True):
    """The query for a page of a replay."""

    after: Annotated[int, Meta(ge=0, description="Leave out the versions up to this one.")] = 0


class Hello(Request, frozen=True, tag_field="type", tag="hello"):
    """The first frame on a socket. The server then speaks its encoding: JSON text or msgpack."""

    token: Annotated[
        str | None, Meta(description="A ticket's token or a player's key. A spectator needs none.")
    ] = None
    after: After | None = None
    mark: Mark | None = None


class PlayFrame(Play, frozen=True, tag_field="type", tag="move"):
    """A move. It is answered by a state with `ack`, or by an error that carries `decision`."""


class ChatFrame(Chat, frozen=True, tag_field="type", tag="chat"):
    """A line of chat. It is answered by a state or an error."""


class Resume(Request, frozen=True, tag_field="type", tag="resume"):
    """Take an away seat back. It is answered by a state or an error."""


class Ping(Request, frozen=True, tag_field="type", tag="ping"):
    """Check the connection. It is answered by a pong, after any state that you lack."""


Frame = PlayFrame | ChatFrame | Resume | Ping
