"""The Heckmeck table, and what can be read from it."""

from msgspec import Struct

from gamenight_games.heckmeck.pieces import DICE, FACES, WORM, total_of
from gamenight_games.wire import Seat


class State(Struct, frozen=True, forbid_unknown_fields=True):
    turn: Seat
    center: tuple[int, ...]  # face up, ascending
    stacks: tuple[tuple[int, ...], ...]  # bottom first
    kept: tuple[int, ...] = ()
    rolled: tuple[int, ...] = ()  # the whole roll, until a face is kept from it

    @property
    def total(self) -> int:
        return total_of(self.kept)

    @property
    def has_worm(self) -> bool:
        return WORM in self.kept

    @property
    def new_faces(self) -> list[int]:
        """The rolled faces that may be kept."""
        return sorted(set(self.rolled).difference(self.kept))

    @property
    def can_roll(self) -> bool:
        return len(self.kept) < DICE and len(set(self.kept)) < FACES

    @property
    def within_reach(self) -> int | None:
        """The highest centre tile that is not above the total."""
        total = self.total
        return max((tile for tile in self.center if tile <= total), default=None)

    @property
    def victim(self) -> Seat | None:
        """The other seat whose top tile equals the total."""
        total = self.total
        for seat, stack in enumerate(self.stacks):
            if stack and stack[-1] == total and seat != self.turn:
                return seat
        return None

    @property
    def is_bust(self) -> bool:
        """Whether the turn has failed, with no move left to make."""
        if self.rolled:
            return not self.new_faces
        if self.can_roll:
            return False
        return not self.has_worm or (self.within_reach is None and self.victim is None)
