"""The Farkle table."""

from msgspec import Struct

from gamenight_games.farkle.pieces import DICE, Dice
from gamenight_games.wire import Seat


class State(Struct, frozen=True, forbid_unknown_fields=True):
    team: int  # whose turn it is
    # One entry for each team:
    lineup: tuple[Seat, ...]  # who takes its turn, now or next
    scores: tuple[int, ...]
    farkles: tuple[int, ...]  # in a row
    opened: tuple[bool, ...]  # whether it has ever banked

    closer: Seat | None = None  # the first to bank to the target
    turn_points: int = 0
    dice_left: int = DICE  # to roll next, or just rolled
    rolled: Dice = ()  # the whole roll, until dice are kept from it

    @property
    def turn(self) -> Seat:
        return self.lineup[self.team]
