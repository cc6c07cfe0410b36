"""The bots of every game: our own, and those that installed packages register."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint
from typing import Any

from msgspec import Struct

from gamenight_ai import farkle, heckmeck, mahjong, rummikub
from gamenight_ai.aimless import Aimless
from gamenight_ai.contract import AnyBot
from gamenight_ai.players import as_bot
from gamenight_games import GAMES
from gamenight_games.plugins import Registry, Unfit, left_out, registered_in

GROUP = "gamenight.bots"
LAST_RESORT = "random"  # plays a game that comes with no bot
LEVELS = ("easy", "normal", "expert")

# By game and name. Each has the three levels; any other outside its `Lineup` is a
# baseline for the arena.
_OWN: Mapping[str, Mapping[str, type[AnyBot]]] = {
    "heckmeck": heckmeck.BOTS,
    "farkle": farkle.BOTS,
    "rummikub": rummikub.BOTS,
    "mahjong": mahjong.BOTS,
}


class Lineup(Struct, frozen=True):
    """Which of a game's bots people meet."""

    offered: tuple[str, ...] = LEVELS  # those that take a seat or are asked by name, weakest first
    adviser: str = "expert"  # gives hints, reviews, and advice unless another is named

    @property
    def usual(self) -> str:
        """The one that plays when nobody has chosen."""
        return "normal" if "normal" in self.offered else self.offered[0]


# By game, where it differs from the usual.
_LINEUPS: Mapping[str, Lineup] = {
    "rummikub": Lineup(("easy", "normal", "coach", "expert"), "coach")
}


class _ByGame(Mapping[str, Registry[type[AnyBot]]]):
    def __getitem__(self, game_id: str) -> Registry[type[AnyBot]]:
        if game_id not in GAMES:
            raise KeyError(game_id)
        return _bots_of(game_id)

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


BOTS = _ByGame()


@cache
def lineup(game_id: str) -> Lineup:
    bots = BOTS[game_id]
    added = [name for name in bots if bots.is_plug_in(name)]
    if game_id in _OWN:
        own = _LINEUPS.get(game_id, Lineup())
        return Lineup((*own.offered, *added), own.adviser)
    levels = [level for level in LEVELS if level in added]
    offered = tuple(dict.fromkeys(levels + added)) or (LAST_RESORT,)
    return Lineup(offered, levels[-1] if levels else offered[0])


def load_plug_ins() -> list[str]:
    """Import every game and bot, and say why each one that is left out is."""
    homeless = [entry for entry in registered_in(GROUP) if _names(entry)[0] not in GAMES]
    return [
        *GAMES.faults(),
        *(fault for bots in BOTS.values() for fault in bots.faults()),
        *(
            left_out(each, "its name must be GAME.NAME, for a game that is here")
            for each in homeless
        ),
    ]


@cache
def _bots_of(game_id: str) -> Registry[type[AnyBot]]:
    named = [(_names(entry), entry) for entry in registered_in(GROUP)]
    entries = [(name, entry) for (game, name), entry in named if game == game_id]
    spare = {} if LAST_RESORT in dict(entries) else {LAST_RESORT: Aimless}
    return Registry(lambda: entries, _admit, _OWN.get(game_id, spare))


def _names(entry: EntryPoint) -> tuple[str, str]:
    game, _, name = entry.name.lower().partition(".")
    return game, name


def _admit(name: str, found: Any) -> type[AnyBot]:
    if not re.fullmatch("[a-z0-9_-]{1,32}", name):
        raise Unfit("its name must be GAME.NAME, with up to 32 letters, digits, - and _ as NAME")
    return as_bot(found)
