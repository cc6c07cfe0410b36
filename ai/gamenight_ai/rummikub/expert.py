"""The bot that plays to win, in a way that only a machine can.

A player goes out when the table and their rack make melds together. A tile that stays on the rack
counts toward that for its holder alone, and one that is played counts for everyone. So it pays to
open with few tiles, and then to draw until the whole rack can go down at once.
"""

from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.planner import Planner
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Seat
from gamenight_games.rummikub.pieces import JOKER
from gamenight_games.rummikub.view import View


class Expert(Planner):
    model = "expert"

    def _with_a_stock(self, view: View, seat: Seat) -> Plan:
        options = self.game.options
        # Where it may, it opens only as it goes out.
        if not (view.opened[seat] or options.rearrange_on_opening):
            numbered = tuple(tile for tile in view.rack or () if tile != JOKER)
            if opening := small_play(view.table, numbered, False, options):
                return Plan(Motive.OPEN, opening)
        return Plan(Motive.HOARD)
