"""What `coach` and `expert` share: all but how they play while there is a stock."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from gamenight_ai.contract import Advice, Bot, Criticism, Rated
from gamenight_ai.rummikub import reasons
from gamenight_ai.rummikub.chances import Forecast, Model, forecast
from gamenight_ai.rummikub.endgame import endgame_of
from gamenight_ai.rummikub.features import features
from gamenight_ai.rummikub.normal import tiles_of, with_steps
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.solver import best_play, going_out
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Choices, Seat
from gamenight_games.rummikub import Rummikub
from gamenight_games.rummikub.moves import Draw, Play, RummikubMove
from gamenight_games.rummikub.pieces import points_of, unseen_beside
from gamenight_games.rummikub.view import View

DANGER = 5  # another rack of so few tiles may be empty before this seat's next turn
WORTH_CUTTING = 5  # points that laying everything must save, since the forecasts aren't exact


class Planner(Bot[Rummikub, View, RummikubMove]):
    """A move's value is the chance of winning or, over several hands, this hand's points."""

    model: ClassVar[Model]

    @abstractmethod
    def _with_a_stock(self, view: View, seat: Seat) -> Plan:
        """The way to win the hand, for a seat that can't go out."""

    def plan(self, view: View, seat: Seat) -> Plan:
        turn = view.table, view.rack or (), view.opened[seat], self.game.options
        if out := going_out(*turn):
            return Plan(Motive.GO_OUT, out)
        if not view.stock:
            return endgame_of(view, seat, self.game.options).plan()
        plan = self._with_a_stock(view, seat)
        in_danger = any(size <= DANGER for size in reasons.other_racks(view, seat).values())
        if self._for_points and in_danger and (most := best_play(*turn)):
            kept, laid = (self._forecast(view, seat, move) for move in (plan.play or Draw(), most))
            if laid.points > kept.points + WORTH_CUTTING:
                return Plan(Motive.CUT_LOSSES, most)
        return plan

    def choose(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> RummikubMove:
        return self.plan(view, seat).play or choices.cautious

    def rank(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> Advice[RummikubMove]:
        return self._ranked(view, seat, choices, random)[1]

    def rate(self, view: View, seat: Seat, move: RummikubMove, random: Random) -> float:
        rack = view.rack or ()
        if len(tiles_of(move, view)) == len(rack):
            unseen = unseen_beside(view.table, rack)
            on_racks = points_of(unseen) * (1 - view.stock / len(unseen))
            expected = Forecast(1, on_racks)
        elif view.stock:
            expected = self._forecast(view, seat, move)
        else:
            expected = endgame_of(view, seat, self.game.options).forecast(move)
        return expected.points if self._for_points else expected.chance

    def explain(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> Advice[RummikubMove]:
        plan, advice = self._ranked(view, seat, choices, random)
        best, *others = advice.moves
        if view.stock and plan.play is None and not others:
            plan = Plan(Motive.STUCK)
        told = replace(best, why=reasons.why(plan, view, seat, self.game.options))
        return with_steps(replace(advice, moves=(told, *others)), view)

    def criticise(
        self, view: View, seat: Seat, made: Rated[RummikubMove], advice: Advice[RummikubMove]
    ) -> Criticism:
        return reasons.criticism(view, seat, made.move, advice.moves[0])

    def _ranked(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> tuple[Plan, Advice[RummikubMove]]:
        """The plan comes first, and no move that its style rules out is rated above it."""
        plan, idle = self.plan(view, seat), choices.cautious
        moves: list[RummikubMove] = [plan.play, idle] if plan.play else [idle]
        if not plan.play and (play := self._second_best(view, seat)):
            moves.append(play)
        values = [self.rate(view, seat, move, random) for move in moves]
        capped = (min(value, values[0]) for value in values)
        unit = "points" if self._for_points else "win_probability"
        return plan, Advice.of(zip(moves, capped, strict=True), unit)

    def _second_best(self, view: View, seat: Seat) -> Play | None:
        options = self.game.options
        found = None if view.stock else endgame_of(view, seat, options).best_play()
        return found or small_play(view.table, view.rack or (), view.opened[seat], options)

    def _forecast(self, view: View, seat: Seat, move: RummikubMove) -> Forecast:
        return forecast(self.model, features(view, seat, tiles_of(move, view), self.game.options))

    @property
    def _for_points(self) -> bool:
        return self.game.options.hands > 1
