"""The events that every game has. On the wire, each also carries its `version` and `time`."""

from typing import Annotated

from msgspec import Meta, Struct

from gamenight_protocol.messages import MatchId, Result, Seat


class TableEvent(Struct, frozen=True, tag_field="type", tag=str.lower):
    """Something that happened at the table, outside the game's own rules."""


class Joined(TableEvent, frozen=True, omit_defaults=True):
    """A player or a substitute sat down, or a bot took an empty seat."""

    seat: Seat
    name: Annotated[str, Meta(description="The player's or the bot's name.")]
    player: Annotated[str | None, Meta(description="A player's id, unless a guest.")] = None


class Declined(TableEvent, frozen=True, omit_defaults=True):
    """A player turned their invitation down, and the seat is open."""

    seat: Seat
    reason: Annotated[
        str | None, Meta(description="What they said. Show it as text, never as markup.")
    ]
    player: Annotated[str | None, Meta(description="Their id, unless a guest.")] = None


class Left(TableEvent, frozen=True):
    """A player left. The seat opens again or, in play, goes to a bot."""

    seat: Seat


class Removed(TableEvent, frozen=True):
    """The host took a player's seat away. `left` follows."""

    seat: Seat


class Resigned(TableEvent, frozen=True):
    """A player gave up. With more than two seats, a bot plays theirs on."""

    seat: Seat


class MovedDevice(TableEvent, frozen=True, tag="moved_device"):
    """A player took their seat with a new token, and the old one has stopped working."""

    seat: Seat


class HostChanged(TableEvent, frozen=True, tag="host_changed"):
    """The host's rights have passed to this seat."""

    seat: Seat


class Paused(TableEvent, frozen=True):
    """The host stopped the clocks and the bots."""


class Unpaused(TableEvent, frozen=True):
    """Play goes on, and the clock starts again in full."""


class Ready(TableEvent, frozen=True):
    """A player needs no more of the break."""

    seat: Seat


class BreakEnded(TableEvent, frozen=True, tag="break_ended"):
    """The break between two hands is over, and the clock starts."""


class Announced(TableEvent, frozen=True):
    """A host without a seat said something. Show it as text, never as markup."""

    text: Annotated[str, Meta(description="What was said.")]


class Started(TableEvent, frozen=True):
    """Every seat is taken, and play begins."""

    first_seat: Annotated[int, Meta(description="The seat that starts.")]


class TimedOut(TableEvent, frozen=True, tag="timed_out"):
    """A player's clock ran out, so a bot made the move that follows."""

    seat: Seat


class Away(TableEvent, frozen=True):
    """After too many timeouts in a row, a bot plays this seat until its player resumes."""

    seat: Seat


class Resumed(TableEvent, frozen=True):
    """A player who was away took their seat back."""

    seat: Seat


class ClockRestarted(TableEvent, frozen=True, tag="clock_restarted"):
    """The clock ran out through an outage of the server, so it starts again."""


class Chatted(TableEvent, frozen=True, tag="chat"):
    """A player said something. Show it as text, never as markup."""

    seat: Seat
    text: Annotated[str, Meta(description="What was said.")]


class Rematch(TableEvent, frozen=True):
    """Somebody asked for a rematch. Post to `rematch` to take your seat in it."""

    match: MatchId


class Finished(TableEvent, frozen=True):
    """The match is over."""

    result: Annotated[Result, Meta(description="The same as the state's `result`.")]


CommonEvent = (
    Joined
    | Declined
    | Left
    | Removed
    | Resigned
    | MovedDevice
    | HostChanged
    | Paused
    | Unpaused
    | Ready
    | BreakEnded
    | Announced
    | Started
    | TimedOut
    | Away
    | Resumed
    | ClockRestarted
    | Chatted
    | Rematch
    | Finished
)
