"""The one list of bots."""

from collections.abc import Mapping

from msgspec import Struct

from gamenight_ai import farkle, heckmeck, mahjong, rummikub
from gamenight_ai.contract import AnyBot

LEVELS = ("easy", "normal", "expert")

# By game and name. Every game has the three levels; any other outside its `Lineup` is a
# baseline for the arena.
BOTS: Mapping[str, Mapping[str, type[AnyBot]]] = {
    "heckmeck": heckmeck.BOTS,
    "farkle": farkle.BOTS,
    "rummikub": rummikub.BOTS,
    "mahjong": mahjong.BOTS,
}


class Lineup(Struct, frozen=True):
    """Which of a game's bots people meet."""

    offered: tuple[str, ...] = LEVELS  # those that take a seat or are asked by name, weakest first
    adviser: str = "expert"  # gives hints, reviews, and advice unless another is named


# By game, where it differs from the usual.
_LINEUPS: Mapping[str, Lineup] = {
    "rummikub": Lineup(("easy", "normal", "coach", "expert"), "coach")
}


def lineup(game_id: str) -> Lineup:
    return _LINEUPS.get(game_id, Lineup())
