"""Opponents unlike the bots, for `gamenight arena` and the studies. None forecasts anything."""

from random import Random

from gamenight_ai.rummikub.endgame.blockades import blocks, jokers_for, shown_on
from gamenight_ai.rummikub.normal import Normal, tiles_of
from gamenight_ai.rummikub.solver import best_play, going_out
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Seat
from gamenight_games.rummikub.moves import Play
from gamenight_games.rummikub.pieces import JOKER, POINTS, points_of, unseen_beside, without
from gamenight_games.rummikub.view import View


class Rival(Normal):
    """Goes out when it can, and opens with few tiles. The rest is as `normal`, until overridden."""

    def _find_play(self, view: View, seat: Seat) -> Play | None:
        turn = view.table, view.rack or (), view.opened[seat], self.game.options
        if out := going_out(*turn):
            return out
        if not view.opened[seat]:
            return small_play(*turn)
        return self._with_a_stock(view) if view.stock else self._with_no_stock(view)

    def _with_a_stock(self, view: View) -> Play | None:
        return self._most_of(view, view.rack or ())

    def _with_no_stock(self, view: View) -> Play | None:
        return self._most_of(view, view.rack or ())

    def _most_of(self, view: View, tiles: tuple[str, ...]) -> Play | None:
        return best_play(view.table, tiles, True, self.game.options)


class Trickler(Rival):
    """Lays as little as it can each turn, so as not to draw."""

    def _with_a_stock(self, view: View) -> Play | None:
        return small_play(view.table, view.rack or (), True, self.game.options)


class Keeper(Rival):
    """Holds back its jokers, and its tiles below 5."""

    def _with_a_stock(self, view: View) -> Play | None:
        high = tuple(tile for tile in view.rack or () if tile != JOKER and POINTS[tile] >= 5)
        return self._most_of(view, high)


class Moody(Rival):
    """Lays all that it can on one turn in four, by chance, and otherwise draws."""

    def _with_a_stock(self, view: View) -> Play | None:
        plays = Random(f"{view.rack} {view.stock}").random() < 0.25
        return super()._with_a_stock(view) if plays else None


class Hoarder(Rival):
    """Draws while there is a stock, and then lays all that it can."""

    def _with_a_stock(self, view: View) -> Play | None:
        return None


class Miser(Hoarder):
    """Hoards, and then keeps the cheapest tiles that it finds which leave the other rack stuck.

    With more than two seats it passes while its rack is below the others' mean.
    """

    def _with_no_stock(self, view: View) -> Play | None:
        rack, rule = view.rack or (), self.game.options.joker_rule
        unseen, others = unseen_beside(view.table, rack), len(view.opened) - 1
        if points_of(rack) * others < points_of(unseen) and (view.passes or others > 1):
            return None
        if others > 1:
            return self._most_of(view, rack)
        kept, shown = rack, shown_on(view.table)
        for tile in sorted(rack, key=lambda tile: -POINTS[tile]):
            fewer = without(kept, [tile])
            given = (JOKER,) * (rack.count(JOKER) - fewer.count(JOKER))
            if blocks(fewer, jokers_for(unseen + given, fewer, shown, rule)):
                kept = fewer
        if play := self._most_of(view, without(rack, kept)):
            left = without(rack, tiles_of(play, view))
            if blocks(left, jokers_for(unseen, left, shown_on(play.table), rule)):
                return play
        return None
