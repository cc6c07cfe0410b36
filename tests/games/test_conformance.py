"""Our own games and bots pass the suite that is shipped for everybody's."""

import pytest

from gamenight_ai import LEVELS, lineup
from gamenight_conformance import Bots, Rules
from gamenight_games import GAMES
from tests.games.walk import pieces_of


class Own(Rules, Bots):
    def __init_subclass__(cls, game_id):
        pieces = pieces_of(game_id)
        cls.game_id, cls.setups = game_id, pieces.SETUPS
        cls.check_pieces = staticmethod(pieces.check_pieces)
        cls.candidate_moves = staticmethod(pieces.candidate_moves)


class TestHeckmeck(Own, game_id="heckmeck"):
    pass


class TestFarkle(Own, game_id="farkle"):
    pass


class TestRummikub(Own, game_id="rummikub"):
    pass


class TestMahjong(Own, game_id="mahjong"):
    pass


@pytest.mark.parametrize("game_id", [each for each in GAMES if not GAMES.is_plug_in(each)])
def test_each_of_our_games_is_in_the_suite_and_has_every_level(game_id):
    assert game_id in [suite.game_id for suite in Own.__subclasses__()]
    assert set(LEVELS) <= set(lineup(game_id).offered)
