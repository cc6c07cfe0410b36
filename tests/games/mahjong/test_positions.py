"""Positions that people describe, to ask for advice."""

import pytest
from msgspec import convert

from gamenight_games import InvalidValue
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.moves import Hora, NoCall, Pon
from tests.games.mahjong.tables import tiles

GAME = Mahjong(MahjongOptions())
WAITING = tiles("45m 234p 678p 345s 88s")
HAND = (*WAITING, "E")
PON = {"type": "pon", "tiles": ["C"] * 3, "pai": "C", "target": 0}


def state_of(**view):
    return GAME.suppose(convert(GAME.read_typed(view), GAME.position_type), 0)


def moves_in(**view):
    return GAME.choices(state_of(**view), 0).moves


def test_a_hand_alone_is_a_position_whose_last_tile_was_just_drawn():
    assert moves_in(hand=[tile.upper() for tile in (*WAITING, "6m")])[0] == Hora("6m", 0)


def test_an_offer_asks_about_a_call():
    assert moves_in(hand=WAITING, offer={"actor": 2, "pai": "8s"}) == (Pon(tiles("88s")), NoCall())


def test_an_open_hand_has_just_drawn_unless_its_last_meld_names_a_called_tile():
    hand = "456m 234p 678p 88s"
    assert Hora() in moves_in(hand=hand, melds=["CCC", "", "", ""])
    assert Hora() not in moves_in(hand=hand, melds=[[PON | {"target": 1}], [], [], []])


def test_a_discard_that_is_marked_as_riichi_puts_its_seat_in_riichi():
    state = state_of(hand=HAND, rivers=[[], [{"pai": "C", "riichi": True}], [], []])
    assert state.players[1].riichi == "accepted"


def test_discards_are_put_in_order_only_if_none_is_missing():
    def orders(*rivers):
        players = state_of(hand=HAND, oya=2, rivers=list(rivers)).players
        return [[each.order for each in player.river] for player in players]

    assert orders("1m", "2m", "36m", "79m") == [[3], [4], [1, 5], [2, 6]]
    assert orders("1m", "2m", "36m", "7m") == [[0], [0], [0, 0], [0]]
    assert orders("", "", "36m", "") == [[], [], [0, 0], []]


def test_furiten_is_taken_at_its_word():
    offer = {"actor": 3, "pai": "6m"}
    assert Hora() in moves_in(hand=WAITING, offer=offer)
    assert Hora() not in moves_in(hand=WAITING, offer=offer, furiten=True)


@pytest.mark.parametrize(
    ("view", "field"),
    [
        ({"hand": None}, "hand"),
        ({"hand": WAITING}, "hand"),
        ({"hand": (*WAITING, "8z")}, "hand"),
        ({"hand": tiles("11111m 234p 678p 345s")}, "hand"),
        ({"drawn": "C"}, "drawn"),
        ({"scores": [25, 25, 25, 25]}, "scores"),
        ({"scores": [-100, 25_000, 25_000, 50_100]}, "scores"),
        ({"rivers": [[], [{"pai": "C", "riichi": True}] * 2, [], []]}, "rivers"),
        ({"melds": [[], [], [{"type": "chi", "tiles": tiles("123m"), "target": 0}], []]}, "melds"),
        ({"bakaze": "W"}, "bakaze"),
        ({"tiles_left": 70}, "tiles_left"),
        ({"dora_markers": ["8s"] * 3}, "dora_markers"),
        ({"rivers": [[], [{"pai": "8s"}] * 3, [], []]}, "rivers"),
        ({"melds": [[], [PON | {"type": "chi"}], [], []]}, "melds"),
        ({"melds": [[], [PON], [], []], "riichi": [None, "accepted", None, None]}, "riichi"),
        ({"hand": WAITING, "offer": {"actor": 1, "pai": "C"}}, "offer"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_position_that_the_tiles_do_not_allow_is_refused_by_field(view, field):
    with pytest.raises(InvalidValue) as caught:
        moves_in(**{"hand": HAND} | view)
    assert caught.value.field == f"view.{field}"
