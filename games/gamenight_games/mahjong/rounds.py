"""From one hand to the next: dealers, counters, and the end of the game."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.settlement import paid
from gamenight_games.mahjong.table import SEATS, STICK, Round, RoundWind
from gamenight_games.wire import Seat

GOAL = 30_000  # until somebody has this many points, the game goes on into an extra round
ROUND_WINDS: tuple[RoundWind, ...] = ("E", "S", "W")

HowEnded = Literal["won", "exhausted", "aborted"]


def places(round: Round) -> list[Seat]:
    """The seats, first place first. A tie goes to whoever was the dealer sooner."""
    return sorted(
        range(SEATS), key=lambda seat: (-round.scores[seat], (seat - round.first_dealer) % SEATS)
    )


def dealers_to_come(round: Round, length: Length) -> int:
    """How many follow this one in the usual rounds. It is negative in the extra round."""
    if length == "hand":
        return 0
    rounds = 1 if length == "east" else 2
    return (rounds - ROUND_WINDS.index(round.bakaze)) * SEATS - round.kyoku


def next_round(
    round: Round, length: Length, how: HowEnded, ahead: Collection[Seat]
) -> Round | None:
    """What follows a settled hand, or None if the game is over.

    `ahead` are the seats that won it, or that were ready when the wall ran out.
    """
    if length == "hand" or min(round.scores) < 0:
        return None
    if how == "aborted":
        return replace(round, honba=round.honba + 1)
    to_come = dealers_to_come(round, length)
    may_end = to_come <= 0 and max(round.scores) >= GOAL
    if round.oya in ahead:
        # A last dealer who leads stops. One who doesn't plays on, whoever has reached the goal.
        stops = may_end and places(round)[0] == round.oya
        return None if stops else replace(round, honba=round.honba + 1)
    if may_end or to_come == -SEATS:
        return None
    return replace(
        round,
        bakaze=ROUND_WINDS[ROUND_WINDS.index(round.bakaze) + round.kyoku // SEATS],
        kyoku=round.kyoku % SEATS + 1,
        oya=(round.oya + 1) % SEATS,
        honba=0 if how == "won" else round.honba + 1,
    )


def closed(round: Round) -> Round:
    """Sticks that are left at the end go to first place."""
    first = places(round)[0]
    return paid(round, [round.kyotaku * STICK * (seat == first) for seat in range(SEATS)], 0)
