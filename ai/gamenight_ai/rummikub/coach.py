"""The bot that plays as good people do, and so gives the hints."""

from gamenight_ai.rummikub.easy import plain_play
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.planner import Planner
from gamenight_ai.rummikub.reasons import other_racks
from gamenight_ai.rummikub.solver import best_play
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Seat
from gamenight_games.rummikub.melds import SHORTEST
from gamenight_games.rummikub.moves import Play
from gamenight_games.rummikub.openings import openings
from gamenight_games.rummikub.pieces import JOKER, Table, Tile, without
from gamenight_games.rummikub.steps import steps_between
from gamenight_games.rummikub.view import View

SHORT_RACK = 4  # another's, which a new meld on the table might let out
LAST_TILES = 2  # another's rack, which any tile might let out
REARRANGEMENTS = 3  # the most in a play that is easy to follow


class Coach(Planner):
    """Opens as soon as it can, and then lays its tiles.

    It keeps its jokers for going out. While somebody else is nearly out it keeps a meld too, and
    at their last tiles it lays nothing.
    """

    model = "coach"

    def _with_a_stock(self, view: View, seat: Seat) -> Plan:
        rack = view.rack or ()
        if not view.opened[seat]:
            opening = small_play(view.table, rack, False, self.game.options)
            return Plan(Motive.OPEN if opening else Motive.STUCK, opening)
        offered = tuple(tile for tile in rack if tile != JOKER)
        shortest = min(other_racks(view, seat).values())
        if shortest <= LAST_TILES:
            return Plan(Motive.WAIT)
        if shortest <= SHORT_RACK and (melds := next(openings(offered, 1), None)):
            offered = without(offered, melds[0][:SHORTEST])
            return Plan(Motive.KEEP_MELD, self._play_to_follow(view.table, offered))
        play = self._play_to_follow(view.table, offered)
        if JOKER in rack:
            return Plan(Motive.KEEP_JOKER, play)
        return Plan(Motive.LAY if play else Motive.STUCK, play)

    def _play_to_follow(self, table: Table, tiles: tuple[Tile, ...]) -> Play | None:
        """The most tiles or, if that takes the table apart, fewer."""
        options = self.game.options
        most = best_play(table, tiles, True, options)
        if most is None:
            return None
        steps = steps_between(table, most.table)
        if sum(step.action == "rearrange" for step in steps) <= REARRANGEMENTS:
            return most
        return plain_play(table, tiles, True, 0) or small_play(table, tiles, True, options)
