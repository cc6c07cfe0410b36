"""Bots that search the whole turn."""

from abc import abstractmethod
from functools import lru_cache
from random import Random
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from gamenight_ai.contract import Advice, Bot, Criticism, Rated
from gamenight_ai.dice import as_chance, ranked
from gamenight_ai.farkle.last_round import LONGEST_CHASE, chance_to_hold
from gamenight_ai.farkle.pace import most_points
from gamenight_ai.farkle.reasons import Reasons, after_keeping
from gamenight_ai.farkle.solved import BEYOND
from gamenight_ai.farkle.standing import Standing
from gamenight_ai.farkle.turn import NO_BANK, Turn, span
from gamenight_games import Choices, Seat
from gamenight_games.farkle import Farkle
from gamenight_games.farkle.moves import Bank, FarkleMove, Keep, Roll
from gamenight_games.farkle.pieces import DICE, STEP
from gamenight_games.farkle.scoring import Scoring
from gamenight_games.farkle.view import View

# A search starts at a multiple of this many steps, so that one serves nearly any turn to its end,
# and yet no turn outgrows it.
STRIDE = 40


class Searcher(Bot[Farkle, View, FarkleMove]):
    unit: ClassVar[str]  # before the last round

    def rank(
        self, view: View, seat: Seat, choices: Choices[FarkleMove], random: Random
    ) -> Advice[FarkleMove]:
        turn, level = self.search(view, seat), view.turn_points // STEP % STRIDE

        def value_of(move: FarkleMove) -> float:
            match move:
                case Roll():
                    return turn.rolling(level, view.dice_left)
                case Bank():
                    return float(turn.bank[level])
                case Keep(dice):
                    steps = self.game.scoring.selections(view.rolled)[dice] // STEP
                    return turn.holding(level + steps, view.dice_left - len(dice) or DICE)

        return ranked(choices, value_of, self.unit if view.closer is None else "win_probability")

    def explain(
        self, view: View, seat: Seat, choices: Choices[FarkleMove], random: Random
    ) -> Advice[FarkleMove]:
        advice = self.rank(view, seat, choices, random)

        def explained(rated: Rated[FarkleMove]) -> Rated[FarkleMove]:
            if not isinstance(rated.move, Keep):
                why = Reasons(self.game, view, seat).of(rated.move, advice.best)
                return replace(rated, why=why)
            after = after_keeping(self.game, view, rated.move)
            then = self._best(after, seat).move
            return replace(rated, then=(then,), why=Reasons(self.game, after, seat).of_keep(then))

        return replace(advice, moves=tuple(map(explained, advice.moves)))

    def criticise(
        self, view: View, seat: Seat, made: Rated[FarkleMove], advice: Advice[FarkleMove]
    ) -> Criticism:
        best = advice.moves[0]
        if isinstance(best.move, Keep) and isinstance(made.move, Keep):
            better, own = (
                Reasons(self.game, after_keeping(self.game, view, keep), seat)
                for keep in (best.move, made.move)
            )
            return Criticism(better.against_keep(best.move, best.then[0], own))
        reasons = Reasons(self.game, view, seat)
        let_go = reasons.wins and isinstance(made.move, Roll)
        return Criticism(reasons.for_best(best.move), "win the game" if let_go else "")

    def luck(self, view: View, seat: Seat, made: Rated[FarkleMove], after: View) -> float | None:
        if self.unit != "win_probability":
            return None
        if not isinstance(made.move, Roll):
            return 0.0
        if after.rolled:
            return self._best(after, seat).value - made.value
        return as_chance(self.search(view, seat).farkle) - made.value

    def _best(self, view: View, seat: Seat) -> Rated[FarkleMove]:
        """At a later point of the same turn."""
        choices = self.game.choices_in(view, view.opened[seat])
        return self.rank(view, seat, choices, Random(0)).moves[0]

    def search(self, view: View, seat: Seat) -> Turn:
        standing = Standing.of(self.game, view, seat)
        start = view.turn_points // STEP // STRIDE * STRIDE
        if standing.chasers is None:
            return self.open_turn(standing, start)
        return last_turn(self.game.scoring, standing, start)

    @abstractmethod
    def open_turn(self, standing: Standing, start: int) -> Turn:
        """A turn before the last round, from `start` steps on."""


class MostPoints(Searcher):
    """Makes the most points in each turn, penalty counted, and chases in the last round."""

    unit = "points"

    def open_turn(self, standing: Standing, start: int) -> Turn:
        own = standing.own
        enough = None if self.game.options.last_round else max(own.short, own.least)
        penalty = self.game.penalty_after(own.farkles)
        return most_points(self.game.scoring, own.least, penalty, start, enough)


@lru_cache(maxsize=256)
def last_turn(scoring: Scoring, standing: Standing, start: int) -> Turn:
    """A turn of the last round, which is lost unless it takes the lead."""
    missing = min(max(standing.to_lead - start, 0), LONGEST_CHASE)
    steps = span(scoring, start, missing + (STRIDE + BEYOND if standing.chasers else STRIDE))
    chasers = standing.rivals[: standing.chasers]
    held = chance_to_hold(scoring, steps - standing.own.short, chasers)
    return Turn(scoring, np.where(steps >= standing.to_lead, held, NO_BANK), farkle=0)
