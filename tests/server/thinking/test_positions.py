"""Positions as people send them for advice."""

import pytest
from msgspec import Struct

from gamenight_games import GAMES
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.strangers import refuse_strangers
from gamenight_server.thinking.positions import read_position

VIEWS = {
    "farkle": {"scores": [0, 0], "farkles": [0, 0], "turn_points": 0, "dice_left": 6, "rolled": []},
    "heckmeck": {"center": [21], "stacks": [[], []], "kept": [], "rolled": []},
}


def position(game, **fields):
    return read_position(GAMES[game], VIEWS[game] | fields)


def refusal(read, *arguments, **fields):
    with pytest.raises(InvalidRequest) as caught:
        read(*arguments, **fields)
    return str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        "1 1 5 W",
        "115W",
        "115w",
        "１１５Ｗ",
        "1,1, 5, worm",
        " 1 1 5 6\n",
        "⚀⚀⚄⚅",
        [1, "1 5", "Worm"],
        ["115", 6],
    ],
    ids=ascii,
)
def test_dice_are_read_as_they_are_typed(typed):
    assert position("heckmeck", kept=typed, rolled=typed) == position(
        "heckmeck", kept=[1, 1, 5, 6], rolled=[1, 1, 5, 6]
    )


def test_worms_may_be_run_together_and_a_roll_may_be_blank():
    found = position("heckmeck", kept="ww55", rolled=" ")
    assert (found.kept, found.rolled) == ((6, 6, 5, 5), ())
    assert position("farkle", rolled="1 15 236").rolled == (1, 1, 5, 2, 3, 6)


def test_tiles_are_read_singly_and_in_spans():
    found = position("heckmeck", center="21 - 23, 30", stacks=["25 24", [26, "27"]])
    assert (found.center, found.stacks) == ((21, 22, 23, 30), ((25, 24), (26, 27)))


@pytest.mark.parametrize(
    ("game", "fields", "said"),
    [
        ("farkle", {"rolled": "115W"}, "view.rolled: 'w' is no die: write 1 to 6"),
        ("farkle", {"rolled": "1 7"}, "view.rolled: '7' is no die"),
        ("farkle", {"rolled": "1-5"}, "view.rolled: '-' is no die"),
        ("heckmeck", {"kept": "5 wurm"}, "view.kept: 'wurm' is no die"),
        ("heckmeck", {"stacks": ["", "20"]}, "view.stacks.1: '20' is no tile"),
        ("heckmeck", {"center": "36-21"}, "view.center: '36-21' is no tile"),
        ("heckmeck", {"centre": [22]}, "view.centre is not a known field: the nearest is center"),
        ("farkle", {"Closer": 1}, "view.Closer is not a known field: the nearest is closer"),
    ],
    ids=str,
)
def test_what_cannot_be_read_is_refused_by_name(game, fields, said):
    assert refusal(position, game, **fields).startswith(said)


class Pon(Struct, tag=True):
    tile: str


class Chi(Struct, tag=True):
    tiles: list[str]


class Needed(Struct):
    melds: list[tuple[Pon | Chi, ...]]


class Seen(Needed):
    last: dict[str, tuple[int, Pon]] | None = None


@pytest.mark.parametrize(
    ("view", "field", "nearest"),
    [
        ({"melds": [[], [{"type": "Pon", "tiles": []}]]}, "view.melds.1.0.tiles", "tile"),
        ({"last": {"east": [1, {"tiel": "1m"}]}}, "view.last.east.1.tiel", "tile"),
        ({"lats": None}, "view.lats", "last"),
    ],
    ids=str,
)
def test_a_strange_key_is_found_at_any_depth_and_in_parts_that_advice_ignores(view, field, nearest):
    said = refusal(refuse_strangers, view, (Needed, Seen), "view")
    assert said == f"{field} is not a known field: the nearest is {nearest}"
