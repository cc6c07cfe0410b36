"""The bot that plays the most tiles."""

from random import Random

from msgspec.structs import replace

from gamenight_ai.contract import Advice, Bot
from gamenight_ai.rummikub.solver import best_play
from gamenight_games import Choices, Seat
from gamenight_games.rummikub import Rummikub
from gamenight_games.rummikub.moves import Play, RummikubMove
from gamenight_games.rummikub.pieces import Tile, in_order, tiles_on
from gamenight_games.rummikub.steps import steps_between
from gamenight_games.rummikub.view import View


class Normal(Bot[Rummikub, View, RummikubMove]):
    """A move's value is the number of tiles that it places."""

    def rank(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> Advice[RummikubMove]:
        play = self._find_play(view, seat)
        moves = (play, *choices.moves) if play else choices.moves
        return Advice.of(((move, self.rate(view, seat, move, random)) for move in moves), "tiles")

    def rate(self, view: View, seat: Seat, move: RummikubMove, random: Random) -> float:
        if not isinstance(move, Play):
            return 0
        return sum(map(len, move.table)) - sum(map(len, view.table))

    def explain(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> Advice[RummikubMove]:
        return with_steps(self.rank(view, seat, choices, random), view)

    def _find_play(self, view: View, seat: Seat) -> Play | None:
        return best_play(view.table, view.rack or (), view.opened[seat], self.game.options)


def tiles_of(move: RummikubMove, view: View) -> tuple[Tile, ...]:
    """Those that a legal move takes from the rack."""
    if not isinstance(move, Play):
        return ()
    return in_order((tiles_on(move.table) - tiles_on(view.table)).elements())


def with_steps(advice: Advice[RummikubMove], view: View) -> Advice[RummikubMove]:
    moves = (
        replace(each, steps=steps_between(view.table, each.move.table))
        if isinstance(each.move, Play)
        else each
        for each in advice.moves
    )
    return replace(advice, moves=tuple(moves))
