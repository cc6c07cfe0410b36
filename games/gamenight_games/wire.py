"""What every game's options, moves and events are built on.

These types are the wire format: the server validates with them, and their docstrings and
`Meta` descriptions become the API's reference.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = int
Actor = Annotated[Seat, Meta(description="The seat that it happened to, or that did it.")]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The house rules that every game has."""

    preset: Annotated[
        str | None,
        Meta(title="Preset", description="A named set of house rules. Other options override it."),
    ] = None
    first_seat: Annotated[
        Annotated[int, Meta(ge=0)] | Literal["random"],
        Meta(title="First seat", description='The seat that starts, from 0, or "random".'),
    ] = 0


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=str.lower):
    """A move, whose `type` is its class's name in lower case.

    Two spellings of one move must be equal, since that is how a repeat is recognised.
    """


class Event(Struct, frozen=True, tag_field="type", tag=str.lower):
    """Something that happened, whose `type` is its class's name in lower case."""

    def seen_by(self, seat: Seat | None) -> "Event":
        return self


class Secret(Struct, frozen=True):
    """An event of which some seats see more than the others, and spectators, do."""

    public: Event
    private: Mapping[Seat, Event]

    def seen_by(self, seat: Seat | None) -> Event:
        return self.public if seat is None else self.private.get(seat, self.public)
