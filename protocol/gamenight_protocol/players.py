"""Players as they and others see them: open matches, profiles, histories and ratings."""

from typing import Annotated

from msgspec import Meta, Struct, field

from gamenight_protocol.messages import (
    Fixture,
    Game,
    Growing,
    MatchId,
    Message,
    PlayerId,
    Result,
    Seat,
    Seats,
    Status,
)
from gamenight_protocol.requests import Cursor, GameId, Limit, Mark, Request

PlayerName = Annotated[str, Meta(description="The player's name. Show it as text.")]
IsBot = Annotated[bool, Meta(description="Whether a program plays.")]
NextPage = Annotated[str | None, Meta(description="Asks for the next page; null on the last.")]
SeatCount = Annotated[int, Meta(description="The number of seats that the rating is for.")]
Strength = Annotated[float, Meta(description="Higher is better, and the same on every server.")]
Deviation = Annotated[float, Meta(description="How unsure the rating is: one standard deviation.")]
MatchCount = Annotated[int, Meta(description="How many rated matches it rests on.")]
Finished = Annotated[float, Meta(description="When the match ended, in Unix seconds.")]
OnlyBots = Annotated[bool | None, Meta(description="Only bots, or only people.")]
RatedSeats = Annotated[
    int, Meta(ge=2, le=4, description="How many seats. By default, the fewest that the game takes.")
]


class Await(Request, frozen=True):
    """The query with which something is followed over REST."""

    mark: Mark | None = None
    wait: (
        Annotated[
            float,
            Meta(
                ge=0,
                description="Wait up to this many seconds (cut to 30) for another `mark` than the "
                "one given, or than the present one.",
            ),
        ]
        | None
    ) = None


class FindPlayers(Request, frozen=True):
    """The query for a page of players."""

    bot: OnlyBots = None
    online: Annotated[bool | None, Meta(description="Only those online, or those not.")] = None
    limit: Limit = 20
    cursor: Cursor = None


class LookBack(Request, frozen=True):
    """The query for a page of a player's past matches."""

    game: GameId | None = None
    limit: Limit = 20
    cursor: Cursor = None
    match: Annotated[
        str | None, Meta(description="Only this match, as for what it did to their rating.")
    ] = None


class Export(Request, frozen=True):
    """The query for a player's records."""

    game: GameId | None = None


class Chart(Request, frozen=True):
    """The query for the course of a rating."""

    seats: RatedSeats | None = None


class Rank(Chart, frozen=True):
    """The query for a page of a leaderboard."""

    bot: OnlyBots = None
    limit: Limit = 20
    cursor: Cursor = None


class OpenMatch(Message, frozen=True):
    """An unfinished match of yours."""

    match: MatchId
    game: Game
    status: Annotated[Growing[Status], Meta(description="`waiting` or `playing`.")]
    seat: Annotated[int | None, Meta(description="Null if you are its host, without a seat.")]
    your_turn: Annotated[bool, Meta(description="Whether you have a prompt.")]
    deadline: Annotated[
        float | None, Meta(description="When the clock ends, in Unix seconds; null if none runs.")
    ]
    away: Annotated[bool, Meta(description="A bot plays for you until you resume.")] = False


class Invitation(Message, frozen=True):
    """A seat that is kept for you, by a challenge, a rematch or a tournament. Take it: `join`."""

    match: MatchId
    game: Game
    seat: Seat
    sender: Annotated[str, Meta(description="The name of whoever invites you.")] = field(
        name="from"
    )
    from_player: Annotated[str | None, Meta(description="Their id, unless they are a guest.")] = (
        None
    )
    rated: Annotated[bool, Meta(description="Whether the match is rated.")] = False
    fixture: Annotated[Fixture | None, Meta(description="If it is a tournament's table.")] = None
    from_automated: Annotated[bool, Meta(description="They have signed up as a bot.")] = False


class Me(Struct, frozen=True, tag_field="type", tag="me"):
    """Who you are, and all that waits for you."""

    player: PlayerId
    name: PlayerName
    bot: IsBot
    mark: Annotated[str, Meta(description="Changes whenever anything else here does.")]
    matches: Annotated[list[OpenMatch], Meta(description="All your unfinished ones, oldest first.")]
    invitations: Annotated[list[Invitation], Meta(description="The oldest first.")]


class PlayerRating(Message, frozen=True):
    """A player's rating in one game, at one size of table."""

    game: Game
    seats: SeatCount
    rating: Strength
    deviation: Deviation
    matches: MatchCount
    settled: Annotated[bool, Meta(description="Whether it is sure enough for the leaderboard.")]


class Profile(Message, frozen=True):
    """A player, as anybody may see them."""

    player: PlayerId
    name: PlayerName
    bot: IsBot
    online: Annotated[bool, Meta(description="Whether they are following `/v1/me`.")]
    ratings: Annotated[list[PlayerRating], Meta(description="For each game and size of table.")]


class Profiles(Message, frozen=True):
    """A page of players."""

    players: Annotated[list[Profile], Meta(description="Only a null `cursor` ends the list.")]
    cursor: NextPage


class PastMatch(Message, frozen=True):
    """A finished match, whose state, replay and record can still be read."""

    match: MatchId
    game: Game
    finished: Finished
    seats: Seats
    result: Annotated[Result, Meta(description="How it ended.")]
    rated: Annotated[bool, Meta(description="Whether it has moved ratings.")]
    rating_change: Annotated[
        float | None, Meta(description="What it added to this player's rating.")
    ] = None
    rating: Annotated[float | None, Meta(description="Their rating after it, if rated.")] = None


class PastMatches(Message, frozen=True):
    """A page of a player's history."""

    matches: Annotated[list[PastMatch], Meta(description="The newest first.")]
    cursor: NextPage


class RatingPoint(Message, frozen=True):
    """A rating, as one match left it."""

    match: MatchId
    finished: Finished
    rating: Strength
    deviation: Deviation


class RatingCourse(Message, frozen=True):
    """How a rating has moved."""

    points: Annotated[list[RatingPoint], Meta(description="The last 500 at most, oldest first.")]


class Ranked(Message, frozen=True):
    """A line of a leaderboard."""

    player: Annotated[str | None, Meta(description="Null for one of the server's own bots.")]
    name: Annotated[str, Meta(description="The player's name, or the bot's level.")]
    bot: IsBot
    rating: Strength
    deviation: Deviation
    matches: MatchCount


class Leaderboard(Message, frozen=True):
    """A page of settled ratings. The server's own bots are in it, and never move."""

    ratings: Annotated[list[Ranked], Meta(description="The best first.")]
    cursor: NextPage
