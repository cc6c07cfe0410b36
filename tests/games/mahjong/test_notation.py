"""Tiles as people type them."""

import unicodedata

import pytest

from gamenight_games import InvalidValue
from gamenight_games.mahjong import Mahjong
from gamenight_games.mahjong.notation import in_words, read_tiles
from gamenight_games.mahjong.tiles import FULL_SET, KINDS


@pytest.mark.parametrize(
    "text",
    [
        "23m0p5s157z",
        " 23M 0P 5S 1Z 57z\n",
        "2m,3m, 5pr, 5s,E,P,C",
        "23m5pr5sEPC",
        "２３ｍ０ｐ５ｓ、１５７ｚ",
        "🀈🀉 0p 🀔🀀🀆🀄\ufe0f",
        "2 of characters, 3m, red 5 of circles, 5s east White Dragon red dragon",
    ],
)
def test_every_way_to_write_a_hand_gives_the_same_tiles(text):
    assert read_tiles(text) == ["2m", "3m", "5pr", "5s", "E", "P", "C"]


def test_every_tile_is_read_by_its_name_and_by_its_words():
    for tile in FULL_SET:
        assert read_tiles(tile) == read_tiles(in_words(tile)) == [tile]


def test_unicodes_tiles_are_those_that_its_names_say():
    numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    for tile in KINDS:
        first, rest = in_words(tile).replace("bamboo", "bamboos").split(" ", 1)
        name = f"{numbers[int(first) - 1] if first.isdigit() else first} {rest}"
        assert read_tiles(unicodedata.lookup(f"mahjong tile {name}")) == [tile]


@pytest.mark.parametrize("word", ["123", "8z", "10z", "123x", "345sr", "red", "seven", "🀢"])
def test_what_is_no_tile_is_refused_by_name(word):
    with pytest.raises(InvalidValue, match=f"can't read '{word}'") as caught:
        Mahjong.read_typed({"hand": f"1m {word} 2m"})
    assert caught.value.field == "view.hand"


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("", []),
        ("777z 406p", ["pon", "chi"]),
        ("1111m 234m", ["daiminkan", "chi"]),
        ("111m 123m", ["pon", "chi"]),
    ],
)
def test_typed_melds_are_told_apart(text, types):
    (melds,) = Mahjong.read_typed({"melds": [text]})["melds"]
    assert [meld["type"] for meld in melds] == types


def test_a_meld_that_is_cut_short_is_refused():
    with pytest.raises(InvalidValue, match="2p 3p is left over"):
        Mahjong.read_typed({"melds": ["777z 23p"]})
