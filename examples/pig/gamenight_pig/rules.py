"""The rules of Pig. Its types are the wire format, and their descriptions the API's reference."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight_games import (
    Chance,
    Choices,
    Event,
    Game,
    IllegalMove,
    InvalidValue,
    Move,
    Options,
    Outcome,
    Seat,
    Step,
)

Points = Annotated[int, Meta(ge=0, le=100_000)]
Actor = Annotated[Seat, Meta(description="The seat whose turn it was.")]


class PigOptions(Options, frozen=True, kw_only=True):
    """House rules for Pig."""

    target: Annotated[
        int, Meta(ge=10, le=500, title="Target", description="The score that wins.")
    ] = 100


class Roll(Move, frozen=True):
    """Roll the die."""


class Hold(Move, frozen=True):
    """Bank the turn's points."""


class Rolled(Event, frozen=True):
    """The die was rolled. A 1 ends the turn."""

    seat: Actor
    face: Annotated[int, Meta(description="What it shows.")]


class Held(Event, frozen=True):
    """A seat banked its points."""

    seat: Actor
    points: Annotated[int, Meta(description="What it banked.")]


class Table(Struct, frozen=True):
    """Pig has no secrets, so this is its state and its view."""

    scores: Annotated[tuple[Points, ...], Meta(description="What each seat has banked.")]
    points: Annotated[Points, Meta(description="What this turn has made so far.")] = 0
    turn: Annotated[Seat, Meta(description="The seat to move.")] = 0

    @property
    def seats(self) -> int:
        return len(self.scores)


class Pig(Game[PigOptions, Table, Roll | Hold, Table]):
    id, name, summary = "pig", "Pig", "Roll one die as often as you dare."
    victory = "The first to bank the target wins."
    rule_names = ("roll_first",)
    min_seats, max_seats = 2, 6
    same_view_for_all = True
    options_type, move_type, event_type = PigOptions, Roll | Hold, Rolled | Held
    state_type = view_type = position_type = Table

    def start(self, first_seat: Seat, chance: Chance) -> Step[Table]:
        return Step(Table((0,) * self.seats, turn=first_seat))

    def turn(self, state: Table) -> Seat | None:
        return state.turn if max(state.scores) < self.options.target else None

    def choices(self, state: Table, seat: Seat) -> Choices[Roll | Hold]:
        return Choices((Roll(), Hold()) if state.points else (Roll(),))

    def apply(self, state: Table, seat: Seat, move: Roll | Hold, chance: Chance) -> Step[Table]:
        passed = Table(state.scores, turn=(seat + 1) % self.seats)
        if isinstance(move, Roll):
            (face,) = chance.dice(1)
            after = passed if face == 1 else replace(state, points=state.points + face)
            return Step(after, (Rolled(seat, face),))
        if not state.points:
            raise IllegalMove("roll_first", "roll at least once before you hold")
        scores = list(state.scores)
        scores[seat] += state.points
        return Step(replace(passed, scores=tuple(scores)), (Held(seat, state.points),))

    def view(self, state: Table, seat: Seat | None) -> Table:
        return state

    def scores(self, state: Table) -> tuple[int, ...]:
        return state.scores

    def outcome(self, state: Table) -> Outcome | None:
        return Outcome.ranked(state.scores, state.scores) if self.turn(state) is None else None

    def suppose(self, position: Table, seat: Seat) -> Table:
        if self.turn(position) is None:
            raise InvalidValue(
                "view.scores", "somebody has reached the target, so the game is over"
            )
        return replace(position, turn=seat)
