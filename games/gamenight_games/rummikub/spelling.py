"""Tiles in words: as people type them, and as a sentence names them."""

import re
import unicodedata

from gamenight_games.rummikub.pieces import HIGHEST, JOKER, POINTS, Tile

_NAMES = {"k": "black", "b": "blue", "r": "red", "o": "orange"}
_COLOURS = {word: colour for colour, name in _NAMES.items() for word in (colour, name)} | {
    "y": "o",
    "yellow": "o",
}
_JOKERS = ("j", "joker")
_WORDS = re.compile(r"[0-9]+|[^\W0-9_]+|[^\s,;]")
_LONGEST_SHOWN = 20


def name_of(tile: Tile) -> str:
    return "a joker" if tile == JOKER else f"{_NAMES[tile[0]]} {POINTS[tile]}"


def read_tiles(text: str) -> list[Tile]:
    """Reads `R5`, `red 5`, `5 red`, `yellow 5` and `joker`, with spaces or commas between."""
    tiles: list[Tile] = []
    for part in re.split(r"[,;\n]", unicodedata.normalize("NFKC", text).lower()):
        words = iter(_WORDS.findall(part))
        for word in words:
            tiles.append(JOKER if word in _JOKERS else _numbered(word, next(words, "")))
    return tiles


def _numbered(first: str, second: str) -> Tile:
    number, colour = (first, second) if first.isdecimal() else (second, first)
    if not colour or colour.isdecimal() or colour in _JOKERS:
        raise ValueError(f"{number[:_LONGEST_SHOWN]} needs a colour, as in 'red 5' or 'r5'")
    if colour not in _COLOURS:
        raise ValueError(
            f"{colour[:_LONGEST_SHOWN]!r} is no colour: write black (k), blue (b), red (r) or "
            "orange (o, yellow, y) with a number, or joker (J)"
        )
    tile = _COLOURS[colour] + number.lstrip("0")
    if tile not in POINTS:
        written = f"{colour} {number[:_LONGEST_SHOWN]}" if number.isdecimal() else colour
        raise ValueError(f"{written!r} is no tile: a colour needs a number from 1 to {HIGHEST}")
    return tile
