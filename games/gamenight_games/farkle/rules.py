"""The rules of Farkle, in the order of a turn."""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from gamenight_games.chance import Chance
from gamenight_games.contract import Choices, Game, Outcome, Step
from gamenight_games.errors import IllegalMove
from gamenight_games.farkle.events import Banked, Farkled, FarkleEvent, Kept, Rolled
from gamenight_games.farkle.moves import Bank, FarkleMove, Keep, Roll
from gamenight_games.farkle.options import PRESETS, FarkleOptions
from gamenight_games.farkle.pieces import DICE, FARKLES_IN_A_ROW, STEP, Dice
from gamenight_games.farkle.scoring import Scoring
from gamenight_games.farkle.state import State
from gamenight_games.farkle.teams import Teams
from gamenight_games.farkle.view import TYPED, Position, View, state_behind
from gamenight_games.wire import Seat

T = TypeVar("T")


class Farkle(Game[FarkleOptions, State, FarkleMove, View]):
    id = "farkle"
    name = "Farkle"
    summary = "Roll six dice for points, and bank them before your luck runs out."
    victory = "The highest score wins, or on a tie whoever reached it first. A team wins together."
    rule_names = (
        "roll_first", "keep_first", "nothing_kept", "dice_not_rolled", "dice_must_score",
        "nothing_to_bank", "opening_minimum",
    )  # fmt: skip
    min_seats = 2
    max_seats = 16
    presets = PRESETS
    same_view_for_all = True

    options_type = FarkleOptions
    state_type = State
    move_type = FarkleMove
    view_type = View
    event_type = FarkleEvent
    position_type = Position
    typed = TYPED

    def __init__(self, options: FarkleOptions, seats: int) -> None:
        super().__init__(options, seats)
        self.scoring = Scoring.of(options)
        self.teams = Teams(options.teams, seats)

    def start(self, first_seat: Seat, chance: Chance) -> Step[State]:
        zeros, unopened = (0,) * len(self.teams), (False,) * len(self.teams)
        lineup = self.teams.lineup(first_seat)
        return Step(State(self.teams.of[first_seat], lineup, zeros, zeros, unopened))

    def turn(self, state: State) -> Seat | None:
        """Once the target is reached, the game ends before the closer's next turn, or at once."""
        if state.closer is None:
            return state.turn
        in_last_round = self.options.last_round and state.team != self.teams.of[state.closer]
        return state.turn if in_last_round else None

    def least_to_bank(self, opened: bool) -> int:
        return STEP if opened else max(STEP, self.options.opening_minimum)

    def penalty_after(self, farkles: int) -> int:
        """What one more Farkle costs, beyond the turn's points."""
        return self.options.farkle_penalty if farkles + 1 == FARKLES_IN_A_ROW else 0

    def choices(self, state: State, seat: Seat) -> Choices[FarkleMove]:
        return self.choices_in(state, state.opened[state.team])

    def choices_in(self, turn: State | View, opened: bool) -> Choices[FarkleMove]:
        if turn.rolled:
            return Choices(tuple(map(Keep, self.scoring.selections(turn.rolled))))
        if turn.turn_points < self.least_to_bank(opened):
            return Choices((Roll(),))
        return Choices((Roll(), Bank()))

    def apply(self, state: State, seat: Seat, move: FarkleMove, chance: Chance) -> Step[State]:
        if state.rolled and not isinstance(move, Keep):
            raise IllegalMove("keep_first", "keep some scoring dice from your roll first")
        match move:
            case Roll():
                return self._roll(state, chance)
            case Keep(dice):
                return self._keep(state, dice)
            case Bank():
                return self._bank(state)

    def _roll(self, state: State, chance: Chance) -> Step[State]:
        dice = chance.dice(state.dice_left)
        rolled = Rolled(state.turn, dice)
        if self.scoring.selections(dice):
            return Step(replace(state, rolled=dice), (rolled,))
        farkles = state.farkles[state.team]
        penalty = self.penalty_after(farkles)
        after = self._end_turn(state, -penalty, (farkles + 1) % FARKLES_IN_A_ROW)
        return Step(after, (rolled, Farkled(state.turn, penalty)))

    def _keep(self, state: State, dice: Dice) -> Step[State]:
        if not state.rolled:
            raise IllegalMove("roll_first", "roll the dice before you keep any")
        points = self.scoring.selections(state.rolled).get(dice)
        if points is None:
            raise self._why_not_kept(state.rolled, dice)
        left = state.dice_left - len(dice) or DICE  # when all have scored, all are rolled again
        after = replace(state, turn_points=state.turn_points + points, dice_left=left, rolled=())
        return Step(after, (Kept(state.turn, dice, points),))

    def _why_not_kept(self, rolled: Dice, dice: Dice) -> IllegalMove:
        if not dice:
            return IllegalMove("nothing_kept", "keep at least one scoring die")
        wanted = Counter(dice)
        for face, count in wanted.items():
            if (shown := rolled.count(face)) < count:
                has = f"only {_some(shown, face)}" if shown else f"no {face}"
                return IllegalMove("dice_not_rolled", f"your roll has {has}")
        idle = [
            _some(count, face)
            for face, count in wanted.items()
            if not self.scoring.of_a_kind(face, count)
        ]
        return IllegalMove(
            "dice_must_score", f"every die that you keep must score; {' and '.join(idle)} can't"
        )

    def _bank(self, state: State) -> Step[State]:
        points, least = state.turn_points, self.least_to_bank(state.opened[state.team])
        if not points:
            raise IllegalMove("nothing_to_bank", "you have no points to bank yet, so roll")
        if points < least:
            raise IllegalMove(
                "opening_minimum",
                f"your first bank must be at least {least} points, and you have {points}",
            )
        return Step(self._end_turn(state, points, farkles=0), (Banked(state.turn, points),))

    def _end_turn(self, state: State, gain: int, farkles: int) -> State:
        team, closer = state.team, state.closer
        score = state.scores[team] + gain
        if closer is None and score >= self.options.target:
            closer = state.turn
        return State(
            team=(team + 1) % len(self.teams),
            lineup=_with(state.lineup, team, self.teams.next_member(state.turn)),
            scores=_with(state.scores, team, score),
            farkles=_with(state.farkles, team, farkles),
            opened=_with(state.opened, team, state.opened[team] or gain > 0),
            closer=closer,
        )

    def scores(self, state: State) -> tuple[int, ...]:
        return self.teams.by_seat(state.scores)

    def outcome(self, state: State) -> Outcome | None:
        """The highest score wins, and of equal ones, the first to be reached."""
        if state.closer is None or self.turn(state) is not None:
            return None
        first = self.teams.of[state.closer]
        best = max([first, *self.teams.after(first)], key=lambda team: state.scores[team])
        return Outcome(tuple(sorted(self.teams.members[best])), self.scores(state))

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            scores=self.scores(state),
            farkles=self.teams.by_seat(state.farkles),
            turn_points=state.turn_points,
            dice_left=state.dice_left,
            rolled=state.rolled,
            opened=self.teams.by_seat(state.opened),
            closer=state.closer if self.options.last_round else None,
        )

    def suppose(self, position: Position, seat: Seat) -> State:
        return state_behind(position, seat, self.options, self.teams)


def _with(by_team: tuple[T, ...], team: int, value: T) -> tuple[T, ...]:
    return (*by_team[:team], value, *by_team[team + 1 :])


def _some(count: int, face: int) -> str:
    """As in "one 4" or "two 4s"."""
    number = ("one", "two", "three", "four", "five", "six")[count - 1]
    return f"{number} {face}{'s' if count > 1 else ''}"
