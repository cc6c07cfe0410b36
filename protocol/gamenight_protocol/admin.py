"""What an operator sends, and is answered. These routes exist only where a key is set."""

from typing import Annotated

from msgspec import Meta

from gamenight_protocol.messages import (
    Game,
    Growing,
    MatchId,
    Message,
    PlayerId,
    Seats,
    Status,
    Time,
)
from gamenight_protocol.requests import Name, Request

# Marks a request or a socket as a load test's. With the operator's key, it also lifts the limits.
LOAD_TEST_HEADER, NO_KEY = "X-Gamenight-Load-Test", "no-key"

Network = Annotated[
    str,
    Meta(
        max_length=64,
        description="An IP address, or a network as in `192.0.2.0/24`. "
        "An IPv6 address stands for its /64.",
        examples=["192.0.2.7"],
    ),
]
Note = Annotated[str, Meta(max_length=200, description="Why, for whoever reads the list later.")]


class Survey(Request, frozen=True):
    """The query for a page of all the matches."""

    status: Annotated[Status | None, Meta(description="Only matches with this status.")] = None
    creator: Network | None = None
    name: Annotated[
        str | None, Meta(description="Only those with this in a name or title, in any letter case.")
    ] = None
    cursor: Annotated[str | None, Meta(description="The `cursor` of the page before.")] = None


class NewBlock(Request, frozen=True):
    """Whom to turn away."""

    address: Network
    note: Note = ""


class Unblock(Request, frozen=True):
    """Whom to let in again."""

    address: Network


class SwitchAdvice(Request, frozen=True):
    """Whether to give advice on positions."""

    enabled: Annotated[bool, Meta(description="If not, `/v1/games/{game}/advice` is `forbidden`.")]


class Ban(Request, frozen=True):
    """Whether to shut a player out."""

    banned: Annotated[bool, Meta(description="False lets them in again.")] = True


class Rename(Request, frozen=True):
    """What a player is to be called."""

    name: Name


class Standing(Message, frozen=True):
    """A player, as the operator has left them."""

    player: PlayerId
    name: Annotated[str, Meta(description="Their name.")]
    banned: Annotated[bool, Meta(description="Whether their keys are refused.")]


class Surveyed(Message, frozen=True):
    """A match, as its server's operator sees it."""

    match: MatchId
    game: Game
    status: Annotated[Growing[Status], Meta(description="How far it has come.")]
    seats: Seats
    created: Time
    public: Annotated[bool, Meta(description="Whether the lobby lists the match.")]
    creator: Annotated[
        str | None,
        Meta(
            description="The address that made it, or `load-test` for a load test with the "
            "operator's key; null if 0.1.0 stored it."
        ),
    ]
    title: Annotated[str | None, Meta(description="What its host has called it.")] = None


class SurveyPage(Message, frozen=True):
    """Some matches, in no order. Only a null `cursor` ends the list, and a match may come twice."""

    matches: Annotated[list[Surveyed], Meta(description="There may be none on a page.")]
    cursor: Annotated[str | None, Meta(description="Asks for the next page; null on the last.")]


class Block(Message, frozen=True):
    """Addresses that are turned away."""

    network: Annotated[str, Meta(description="As in `192.0.2.7/32`.")]
    since: Time
    note: Note


class Orders(Message, frozen=True):
    """What the operator has ordered, for every node."""

    advice: Annotated[bool, Meta(description="Whether advice on positions is given.")]
    blocks: Annotated[list[Block], Meta(description="The oldest first.")]
