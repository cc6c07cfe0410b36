"""Play once the stock is empty: a search with two seats, and rollouts with more."""

from gamenight_ai.rummikub.endgame.duel import Duel
from gamenight_ai.rummikub.endgame.judge import Endgame
from gamenight_ai.rummikub.endgame.rollouts import Rollouts
from gamenight_games import Seat
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.view import View


def endgame_of(view: View, seat: Seat, options: RummikubOptions) -> Endgame:
    return (Duel if len(view.opened) == 2 else Rollouts)(view, seat, options)
