"""Farkle as players see it, and as they describe it when they ask for advice."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from gamenight_games.errors import InvalidValue
from gamenight_games.farkle.moves import Face
from gamenight_games.farkle.options import FarkleOptions
from gamenight_games.farkle.pieces import DICE, FARKLES_IN_A_ROW, STEP
from gamenight_games.farkle.scoring import Scoring
from gamenight_games.farkle.state import State
from gamenight_games.farkle.teams import Teams
from gamenight_games.typed import many
from gamenight_games.typed_dice import read_dice
from gamenight_games.wire import Seat

T = TypeVar("T")

MOST_POINTS = 1_000_000_000  # more than a match has the moves to reach

Scores = Annotated[
    tuple[Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS, multiple_of=STEP)], ...],
    Meta(description="Each seat's banked points. The members of a team show its score."),
]
Farkles = Annotated[
    tuple[Annotated[int, Meta(ge=0, lt=FARKLES_IN_A_ROW)], ...],
    Meta(description="Each seat's Farkles in a row."),
]
TurnPoints = Annotated[
    int, Meta(ge=0, le=MOST_POINTS, multiple_of=STEP, description="Kept in this turn so far.")
]
DiceLeft = Annotated[
    int, Meta(ge=1, le=DICE, description="To roll next, or just rolled; 6 once all have scored.")
]
WholeRoll = Annotated[
    tuple[Face, ...], Meta(description="The whole roll, while dice must be kept from it.")
]


class View(Struct, frozen=True):
    """The Farkle table, which is the same for everyone."""

    scores: Scores
    farkles: Farkles
    turn_points: TurnPoints
    dice_left: DiceLeft
    rolled: WholeRoll
    opened: Annotated[tuple[bool, ...], Meta(description="Whether each seat has ever banked.")]
    closer: Annotated[Seat | None, Meta(description="The seat that began the last round.")]


class Position(Struct, frozen=True):
    """The part of a Farkle view that advice needs."""

    scores: Scores
    farkles: Farkles
    turn_points: TurnPoints
    dice_left: DiceLeft
    rolled: WholeRoll
    opened: Annotated[
        tuple[bool, ...] | None,
        Meta(description="Whether each seat has ever banked. By default, those above 0 have."),
    ] = None
    closer: Annotated[
        Seat | None,
        Meta(description="The seat that began the last round. By default, the scores tell."),
    ] = None

    @property
    def seats(self) -> int:
        return len(self.scores)


TYPED = {"rolled": many(read_dice)}


def state_behind(position: Position, seat: Seat, options: FarkleOptions, teams: Teams) -> State:
    """The state that a position describes, if the dice allow it."""
    scores = _by_team(teams, position.scores, "scores")
    farkles = _by_team(teams, position.farkles, "farkles")
    if position.opened is None:
        opened = tuple(score > 0 for score in scores)
    else:
        opened = _by_team(teams, position.opened, "opened")
    rolled, left = tuple(sorted(position.rolled)), position.dice_left
    if rolled and len(rolled) != left:
        raise InvalidValue(
            "view.rolled", f"with dice_left {left}, a roll has that many dice, not {len(rolled)}"
        )
    if rolled and not Scoring.of(options).selections(rolled):
        raise InvalidValue("view.rolled", "this roll is a Farkle, so there is nothing to decide")
    points = position.turn_points
    if not Scoring.of(options).can_make(points, left):
        raise InvalidValue("view.turn_points", _why_not_made(points, left))
    for score, has_banked in zip(scores, opened, strict=True):
        if score > 0 and not has_banked:
            raise InvalidValue("view.opened", f"a seat with {score} points has banked")
    team = teams.of[seat]
    closer = _closer(position, team, options, teams)
    return State(team, teams.lineup(seat), scores, farkles, opened, closer, points, left, rolled)


def _why_not_made(points: int, left: int) -> str:
    if not points:
        return f"with no points kept, all six dice are left to roll, not {left}"
    if left == DICE:
        return f"six dice are left only at the start or once all have scored, never with {points}"
    kept = "1 die" if DICE - left == 1 else f"{DICE - left} dice"
    return f"keeping {kept}, to leave {left}, can't make {points} points"


def _by_team(teams: Teams, by_seat: tuple[T, ...], name: str) -> tuple[T, ...]:
    field, seats = f"view.{name}", len(teams.of)
    if len(by_seat) != seats:
        raise InvalidValue(
            field, f"{field} needs one entry for each of the {seats} seats, not {len(by_seat)}"
        )
    by_team = teams.by_team(by_seat)
    if teams.by_seat(by_team) != by_seat:
        raise InvalidValue(field, f"{field} must be the same for all the members of a team")
    return by_team


def _closer(position: Position, team: int, options: FarkleOptions, teams: Teams) -> Seat | None:
    closer, scores, target = position.closer, position.scores, options.target
    if max(scores) >= target and not options.last_round:
        raise InvalidValue("view.scores", f"a score has reached {target}, so the game is over")
    own = teams.members[team][0]
    # Those still to play are below the target, so the first after them began the round.
    others = (teams.members[other][0] for other in teams.after(team))
    first = next((other for other in others if scores[other] >= target), None)
    if closer is not None:
        _check_closer(closer, scores, target, teams.members[team])
    if scores[own] >= target:
        raise InvalidValue(
            "view.scores", f"the seat to move has reached {target}, so it has no more turns"
        )
    if closer is None or first is None:
        return first
    if teams.of[closer] != teams.of[first]:
        raise InvalidValue(
            "view.closer", f"seat {first} reached {target} before seat {closer} could have"
        )
    return closer


def _check_closer(
    closer: Seat, scores: tuple[int, ...], target: int, to_move: tuple[Seat, ...]
) -> None:
    if not 0 <= closer < len(scores):
        raise InvalidValue(
            "view.closer", f"view.closer must be a seat from 0 to {len(scores) - 1}, not {closer}"
        )
    if scores[closer] < target:
        raise InvalidValue(
            "view.closer", f"seat {closer} has not reached {target}, so it began no last round"
        )
    if closer in to_move:
        raise InvalidValue("view.closer", "whoever begins the last round has no more turns")
