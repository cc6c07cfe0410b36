"""Games with types that none of ours has, and with faults that show only after loading."""

from dataclasses import dataclass
from enum import Enum

from msgspec import Struct

from gamenight_games import Choices, Event, Game, IllegalMove, Move, Options, Outcome, Step


class Mark(Enum):
    CROSS, NOUGHT = "x", "o"


class Position(Struct, frozen=True):
    square: int


class Span(Struct, frozen=True, array_like=True):
    first: int
    last: int


class Place(Move, frozen=True):
    at: Position


class Placed(Event, frozen=True):
    mark: Mark


class View(Struct, frozen=True):
    squares: dict[int, Mark]
    turn: int
    span: Span = Span(0, 4)
    seats = 2


class Noughts(Game):
    id, name, summary = "noughts", "Noughts", "Mark the middle of five squares."
    min_seats = max_seats = 2
    same_view_for_all, rule_names = True, ("taken",)
    options_type, move_type, event_type = Options, Place, Placed
    state_type = view_type = position_type = View

    def start(self, first_seat, chance):
        return Step(View({}, first_seat))

    def turn(self, state):
        return state.turn if len(state.squares) < 5 else None

    def choices(self, state, seat):
        return Choices(tuple(Place(Position(at)) for at in range(5) if at not in state.squares))

    def apply(self, state, seat, move, chance):
        if move not in self.choices(state, seat).moves:
            raise IllegalMove("taken", "that square isn't free")
        mark = list(Mark)[seat]
        return Step(View(state.squares | {move.at.square: mark}, 1 - seat), (Placed(mark),))

    def view(self, state, seat):
        return state

    def scores(self, state):
        return tuple(int(state.squares.get(2) is mark) for mark in Mark)

    def outcome(self, state):
        scores = self.scores(state)
        return Outcome.ranked(scores, scores) if self.turn(state) is None else None

    def suppose(self, position, seat):
        return View(position.squares, seat)


@dataclass
class Branch:
    rest: "Branch | None"


class Tree(Struct):
    root: Branch


class Tangled(Noughts):
    """Its view has no end, and its rules break at the first move."""

    id, view_type = "tangled", Tree

    def apply(self, state, seat, move, chance):
        raise ZeroDivisionError
