"""What a bot is: one function that ranks moves. Play, hints, advice and reviews all use it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from gamenight_games import Choices, Seat
from gamenight_games.contract import AnyGame, MoveT, ViewT

GameT = TypeVar("GameT", bound=AnyGame)


class Rated(Struct, Generic[MoveT], frozen=True):
    """A move and its worth. The rest is for people, and `Bot.explain` fills it in."""

    move: MoveT
    value: float  # for the seat that moves, after the move
    then: tuple[MoveT, ...] = ()  # the seat's next moves, where they finish the thought
    why: str = ""  # one plain sentence from the bot's own figures, with its capital and full stop
    steps: tuple[Any, ...] = ()  # a composed move taken apart, as structs of the game's own


class Advice(Struct, Generic[MoveT], frozen=True):
    """Every listed move, and the best composed one if there is any, best first."""

    moves: tuple[Rated[MoveT], ...]
    unit: str  # what the values are: win_probability, worms, points, tiles...

    @classmethod
    def of(cls, values: Iterable[tuple[MoveT, float]], unit: str) -> Self:
        """Put moves in order. Among equals, the first given comes first."""
        rated = (Rated(move, float(value)) for move, value in values)
        return cls(tuple(sorted(rated, key=lambda each: -each.value)), unit)

    @property
    def best(self) -> MoveT:
        return self.moves[0].move


class Criticism(Struct, frozen=True):
    """What a review says of a move that was made."""

    why: str = ""  # one plain sentence on why the best move is better; shown if the move cost
    missed: str = ""  # finishes "You missed a chance to ...", as "go out"; shown whatever it cost


class Bot(ABC, Generic[GameT, ViewT, MoveT]):
    """Knows the rules and one seat's view, and never the state or the seed.

    One bot may serve many seats and matches in any order, so it may cache, but not remember.
    """

    # Whether every decision takes well under a millisecond, so that the server needn't hand it
    # to another process. It takes only its own bots' word for that.
    quick: ClassVar[bool] = False

    def __init__(self, game: GameT) -> None:
        self.game = game

    @abstractmethod
    def rank(
        self, view: ViewT, seat: Seat, choices: Choices[MoveT], random: Random
    ) -> Advice[MoveT]:
        """Rank the moves of `seat`. The same arguments give the same advice."""

    def choose(self, view: ViewT, seat: Seat, choices: Choices[MoveT], random: Random) -> MoveT:
        """The move to play."""
        if len(choices.moves) == 1 and not choices.compose:
            return choices.moves[0]
        return self.rank(view, seat, choices, random).best

    def rate(self, view: ViewT, seat: Seat, move: MoveT, random: Random) -> float:
        """The value of a legal composed move that `rank` left out, in the unit of `rank`."""
        raise NotImplementedError(f"{type(self).__name__} rates only the moves that it ranks")

    def explain(
        self, view: ViewT, seat: Seat, choices: Choices[MoveT], random: Random
    ) -> Advice[MoveT]:
        """The moves, values and order of `rank`, with each one's `why`, `then` and `steps`.

        Hints, advice and reviews ask this, and play doesn't, so words cost a match no time.
        `msgspec.structs.replace(rated, why=...)` adds to a ranked move. A sentence names pieces in
        words, and another seat as `{seat N}`, from 0, for which the server puts in a name.
        """
        return self.rank(view, seat, choices, random)

    def criticise(
        self, view: ViewT, seat: Seat, made: Rated[MoveT], advice: Advice[MoveT]
    ) -> Criticism:
        """Asked of every reviewed move, the best too, with what `explain` gave.

        `made` is one of `advice.moves` or, for a composed move, holds only what `rate` gave.
        Override this to compare the two moves, or to name a missed chance.
        """
        return Criticism(advice.moves[0].why)

    def luck(self, view: ViewT, seat: Seat, made: Rated[MoveT], after: ViewT) -> float | None:
        """What chance added to a move's value, where `after` is the view that it led to.

        It must average exactly zero, as it does for a search of every roll. A bot that can't tell
        luck from its own misjudgement gives None, and its reviews then claim none.
        """
        return None


AnyBot = Bot[Any, Any, Any]
