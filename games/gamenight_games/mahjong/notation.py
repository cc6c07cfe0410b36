"""Reads tiles, rivers and melds as people type them, and names tiles in words."""

import re
from unicodedata import normalize

from gamenight_games.mahjong.tiles import (
    COPIES,
    DRAGONS,
    FIRST_HONOUR,
    FULL_SET,
    KINDS,
    WINDS,
    Tile,
    alike,
    is_run,
    read_tile,
)
from gamenight_games.typed import Reader, many, one

_SUITS = {"m": "characters", "p": "circles", "s": "bamboo"}
_HONOURS = {
    **dict(zip(WINDS, ("East wind", "South wind", "West wind", "North wind"), strict=True)),
    **dict(zip(DRAGONS, ("white dragon", "green dragon", "red dragon"), strict=True)),
}


def in_words(tile: Tile) -> str:
    return _HONOURS.get(tile) or f"{'red ' * tile.endswith('r')}{tile[0]} of {_SUITS[tile[1]]}"


_IN_UNICODE = (*WINDS, *reversed(DRAGONS), *KINDS[:9], *KINDS[18:FIRST_HONOUR], *KINDS[9:18])
_NAMES = {
    **{in_words(tile).lower(): tile for tile in FULL_SET},
    **{in_words(wind).lower().removesuffix(" wind"): wind for wind in WINDS},
    **{tile.lower(): tile for tile in FULL_SET},
    **{chr(0x1F000 + number): tile for number, tile in enumerate(_IN_UNICODE)},
}
_PART = re.compile(
    rf"(?P<name>{'|'.join(sorted(_NAMES, key=len, reverse=True))})"
    r"|(?P<ranks>[0-9]+(?=[mps])|[1-7]+(?=z))(?P<suit>.)"
    r"|[\s,、\ufe0e\ufe0f]+"  # the last two choose how a Unicode tile is drawn
)


def read_tiles(text: str) -> list[Tile]:
    """`234m 0p 11z`, names such as `5pr, E` or `East wind`, or Unicode's tiles."""
    text, at, tiles = normalize("NFKC", text).lower(), 0, []
    while at < len(text):
        if not (part := _PART.match(text, at)):
            word = re.findall(r"[^\s,]*", text[:at][::-1])[0][::-1] + text[at:].split()[0]
            raise ValueError(
                f"can't read {word[:30]!r} as tiles: write them like 234m 056p 789s 11z, where 0 "
                "is a red five, and 1z to 7z are the winds and the white, green and red dragons"
            )
        if part["name"]:
            tiles.append(_NAMES[part["name"]])
        tiles += [_numbered(int(rank), part["suit"]) for rank in part["ranks"] or ""]
        at = part.end()
    return tiles


def _numbered(rank: int, suit: str) -> Tile:
    if suit == "z":
        return KINDS[FIRST_HONOUR + rank - 1]
    return read_tile(f"{rank}{suit}" if rank else f"5{suit}r")


def _discards(text: str) -> list[object]:
    return [{"pai": tile} for tile in read_tiles(text)]


def _melds(text: str) -> list[object]:
    """Open melds, one after the other. Four alike in a row are a kan."""
    tiles = read_tiles(text)
    if len(tiles) > 4 * COPIES:
        raise ValueError(f"four melds have at most 16 tiles, not {len(tiles)}")
    melds: list[object] = []
    while tiles:
        is_kan = len(alike(tiles[:COPIES], tiles[0])) == COPIES
        if is_kan and len(tiles) % 3 == 0 and is_run(tiles[3:6]):
            is_kan = False  # a pon, and a run that starts with its fourth tile
        laid, tiles = tiles[: 3 + is_kan], tiles[3 + is_kan :]
        if len(laid) < 3:
            raise ValueError(f"a meld has three or four tiles, and {' '.join(laid)} is left over")
        melds.append(
            {"type": "daiminkan" if is_kan else "chi" if is_run(laid) else "pon", "tiles": laid}
        )
    return melds


TYPED: dict[str, Reader] = {
    "hand": many(read_tiles),
    "drawn": one(read_tiles),
    "dora_markers": many(read_tiles),
    "offer.pai": one(read_tiles),
    "rivers.*": many(_discards),
    "rivers.*.*.pai": one(read_tiles),
    "melds.*": many(_melds),
    "melds.*.*.tiles": many(read_tiles),
    "melds.*.*.pai": one(read_tiles),
}
