"""A tournament's history, from which each round is paired and the standings are worked out."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from gamenight_games.contract import Outcome

Entrant = str  # an id, never a name


class Result(Struct, frozen=True):
    """How a table ended, by seat, as a match gives it. Its fillers' seats may be left off."""

    scores: tuple[int, ...]
    places: tuple[int, ...]
    forfeits: tuple[int, ...] = ()
    by_organiser: bool = False

    @classmethod
    def of_scores(cls, scores: Sequence[int]) -> Self:
        """An organiser's word: the highest score is first, and nobody has forfeited."""
        return cls(tuple(scores), Outcome.ranked(scores, tuple(scores)).places)


class Table(Struct, frozen=True):
    entrants: tuple[Entrant, ...]  # by seat, and the first of them starts
    fillers: int = 0  # bots in the seats after theirs, where the game needs more players
    result: Result | None = None

    def __post_init__(self) -> None:
        if len(self.entrants) < 2:
            raise ValueError(f"a table needs at least 2 entrants, not {len(self.entrants)}")
        if self.result is None:
            return
        for name, values in ("scores", self.result.scores), ("places", self.result.places):
            if len(values) - len(self.entrants) not in (0, self.fillers):
                raise ValueError(
                    f"a table of {len(self.entrants)} needs as many {name}, not {len(values)}"
                )


class Round(Struct, frozen=True):
    tables: tuple[Table, ...]
    bye: Entrant | None = None
