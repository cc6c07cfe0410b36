"""Tiles as people type them."""

import pytest

from gamenight_games import InvalidValue
from gamenight_games.rummikub import Rummikub
from gamenight_games.rummikub.pieces import TILES
from gamenight_games.rummikub.spelling import read_tiles


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("R5", "r5"),
        ("red 5", "r5"),
        ("5 Red", "r5"),
        ("Y5 yellow 5", "o5 o5"),
        ("B5 black 5 blue 13", "b5 k5 b13"),
        ("5 red 6 red, JOKER; j\n12k", "r5 r6 J J k12"),
        ("r5r6r07", "r5 r6 r7"),
        ("\uff52\uff15\u00a0o1,", "r5 o1"),
        (" ", ""),
        (" ".join(TILES), " ".join(TILES)),
    ],
    ids=lambda text: text[:20],
)
def test_tiles_are_read(typed, read):
    assert read_tiles(typed) == read.split()


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("green 5", "'green' is no colour"),
        ("5 g", "'g' is no colour"),
        ("red 14", "'red 14' is no tile"),
        ("r0", "'r 0' is no tile"),
        ("red, 5", "'red' is no tile"),
        ("red 5 6", "6 needs a colour"),
        ("5 6 7 red", "5 needs a colour"),
    ],
)
def test_what_cannot_be_read_is_named(typed, named):
    with pytest.raises(ValueError, match=named):
        read_tiles(typed)


def test_the_rack_and_each_meld_may_be_typed():
    view = {"rack": ["red 5", "joker"], "table": ["Y1 Y2 Y3"]}
    assert Rummikub.read_typed(view) == {"rack": ["r5", "J"], "table": [["o1", "o2", "o3"]]}
    with pytest.raises(InvalidValue, match="purple") as caught:
        Rummikub.read_typed({"table": [["k1"], ["purple 2"]]})
    assert caught.value.field == "view.table.1"
