"""All that the server, the bots and the arena know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from gamenight_games.chance import Chance
from gamenight_games.errors import InvalidValue
from gamenight_games.typed import Reader, retyped
from gamenight_games.wire import Event, Options, Seat, Secret

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")


class Step(Struct, Generic[StateT], frozen=True):
    """A new state, and the events that led to it.

    A step with events closes every open decision. One without is private: it closes only the
    mover's, and changes nothing that anybody else can see.
    """

    state: StateT
    events: tuple[Event | Secret, ...] = ()


class Choices(Struct, Generic[MoveT], frozen=True):
    """A seat's legal moves: at least one listed, and the types with too many forms to list."""

    moves: tuple[MoveT, ...]
    compose: tuple[str, ...] = ()

    @property
    def cautious(self) -> MoveT:
        """The move to make without thinking, which a game lists last."""
        return self.moves[-1]


class Outcome(Struct, frozen=True):
    """How a game ended. Without `places`, the winners are first and scores rank the rest."""

    winners: tuple[Seat, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...] = ()  # each seat's: 1, and 1 more for every seat ahead of it

    def __post_init__(self) -> None:
        if not self.places:
            ranks = [
                inf if seat in self.winners else score for seat, score in enumerate(self.scores)
            ]
            force_setattr(self, "places", _places(ranks))

    @classmethod
    def ranked(cls, ranks: Sequence[Any], scores: tuple[int, ...]) -> Self:
        """For a game with tie-breaks: a rank is anything that sorts, and the highest wins."""
        places = _places(ranks)
        return cls(tuple(seat for seat, place in enumerate(places) if place == 1), scores, places)


def _places(ranks: Sequence[Any]) -> tuple[int, ...]:
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)


class Game(ABC, Generic[OptionsT, StateT, MoveT, ViewT]):
    """One game under one set of house rules, for a number of seats.

    Methods are pure: states are immutable, and all luck comes from the `Chance` passed in.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    victory: ClassVar[str] = ""  # who wins, and what the scores are
    rule_names: ClassVar[tuple[str, ...]] = ()  # every `rule` that an `IllegalMove` may name
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    same_view_for_all: ClassVar[bool] = False  # if so, the server works it out only once
    turn_seconds: ClassVar[int] = 60  # the usual clock between people
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {}

    # Structs, or unions of them. States are stored, and the others go over the wire.
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[Any]
    move_type: ClassVar[Any]
    view_type: ClassVar[Any]
    event_type: ClassVar[Any]
    position_type: ClassVar[Any]  # what `suppose` needs of a view; it has a `seats` property
    typed: ClassVar[Mapping[str, Reader]] = {}  # its fields that people may type: see `typed.py`

    def __init__(self, options: OptionsT, seats: int) -> None:
        """Raises `InvalidValue` if the options don't suit the number of seats."""
        if not self.min_seats <= seats <= self.max_seats:
            raise InvalidValue(
                "seats",
                f"{self.name} takes {self.min_seats} to {self.max_seats} seats, not {seats}",
            )
        if options.first_seat != "random" and options.first_seat >= seats:
            raise InvalidValue(
                "options.first_seat",
                f"options.first_seat must be a seat from 0 to {seats - 1}, "
                f"not {options.first_seat}",
            )
        self.options = options
        self.seats = seats

    @classmethod
    def with_preset(cls, options: Mapping[str, object]) -> dict[str, object]:
        """Options as a person gave them, filled in from the preset that they name."""
        preset = options.get("preset")
        if preset == "":
            return {name: value for name, value in options.items() if name != "preset"}
        if not isinstance(preset, str):
            return dict(options)
        name = preset.strip().lower()
        if name not in cls.presets:
            raise InvalidValue(
                "options.preset",
                f"options.preset must be one of {', '.join(cls.presets)}, not {preset[:40]!r}",
            )
        return {**cls.presets[name], **options, "preset": name}

    @classmethod
    def read_typed(cls, view: object) -> object:
        """A position as plain data, with typed pieces respelt. Raises `InvalidValue`."""
        return retyped(view, cls.typed)

    def first_seat(self, chance: Chance) -> Seat:
        """Who starts. If that is left to chance, it is the first thing drawn."""
        seat = self.options.first_seat
        return chance.below(self.seats) if seat == "random" else seat

    @abstractmethod
    def start(self, first_seat: Seat, chance: Chance) -> Step[StateT]:
        """Set the table."""

    @abstractmethod
    def turn(self, state: StateT) -> Seat | None:
        """Whose turn it is, as everyone may know it; None once the game is over."""

    def deciders(self, state: StateT) -> tuple[Seat, ...]:
        """The seats that must decide now. With none, the game is over or must `advance`."""
        seat = self.turn(state)
        return () if seat is None else (seat,)

    def in_private(self, state: StateT) -> bool:
        """Whether it is a secret who is deciding, as when tiles can be called."""
        return False

    @abstractmethod
    def choices(self, state: StateT, seat: Seat) -> Choices[MoveT]:
        """The legal moves of one of the `deciders`."""

    @abstractmethod
    def apply(self, state: StateT, seat: Seat, move: MoveT, chance: Chance) -> Step[StateT]:
        """Make a decider's move, with all that it forces, or raise `IllegalMove`."""

    def unanswered(self, state: StateT, seat: Seat) -> MoveT:
        """The private answer of a seat whose time has run out."""
        return self.choices(state, seat).cautious

    def hand(self, state: StateT) -> int:
        """A number that changes when one hand ends and the next is dealt, for a break between."""
        return 0

    def advance(self, state: StateT, chance: Chance) -> Step[StateT]:
        """Take a public step that needs nobody's decision, such as settling calls."""
        raise NotImplementedError(f"in {self.name}, somebody always decides")

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """What a seat may see, or with None, a spectator."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """The public scores as they stand, one for each seat."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """Who won, and every seat's place, once the game is over."""

    @abstractmethod
    def suppose(self, position: Any, seat: Seat) -> StateT:
        """A state in which `seat` must decide, and sees this position.

        Raises `InvalidValue` if the pieces don't allow it, or there is nothing to decide.
        """

    def redeal(self, state: StateT, seat: Seat | None, random: Random) -> StateT:
        """A state that looks the same to `seat`, with all that it can't see dealt again."""
        return state


AnyGame = Game[Any, Any, Any, Any]
