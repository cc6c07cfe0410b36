"""Who can sit at a study's table: our bots, jansou's agent, or the expert of another checkout."""

import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from typing import Protocol

from gamenight_ai import BOTS
from gamenight_ai.contract import AnyBot
from gamenight_games import Choices
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.mahjong.view import View
from gamenight_games.playthrough import Playthrough
from studies.mahjong.jansou_seat import JansouSeat

GAME = Mahjong(MahjongOptions(length="east"))
PACKAGE = "gamenight_ai.mahjong"


class Seated(Protocol):
    def choose(self, table: Playthrough) -> MahjongMove: ...


class BotSeat:
    def __init__(self, name: str, seat: int, seed: str) -> None:
        self._bot, self._seat, self._random = BOTS["mahjong"][name](GAME), seat, Random(seed)
        self.values: list[float] = []  # of each move that it chose among several

    def choose(self, table: Playthrough) -> MahjongMove:
        choices = table.choices(self._seat)
        if len(choices.moves) == 1:
            return choices.moves[0]
        best = self._bot.rank(table.view(self._seat), self._seat, choices, self._random).moves[0]
        self.values.append(best.value)
        return best.move


class CheckoutSeat:
    def __init__(self, checkout: Path, seat: int) -> None:
        self._choose, self._seat = _expert_in(checkout), seat

    def choose(self, table: Playthrough) -> MahjongMove:
        return self._choose(table.view(self._seat), self._seat, table.choices(self._seat))


def seated(name: str, seat: int, seed: str) -> Seated:
    """`name` is one of our bots, `jansou`, or the path of a checkout."""
    if name in BOTS["mahjong"]:
        return BotSeat(name, seat, seed)
    return JansouSeat(seat, seed) if name == "jansou" else CheckoutSeat(Path(name), seat)


@cache
def _expert_in(checkout: Path) -> Callable[[View, int, Choices[MahjongMove]], MahjongMove]:
    """Its bots are imported under their own name, while ours are set aside. The rules are ours."""
    source = checkout / "ai/gamenight_ai/mahjong/__init__.py"
    spec = spec_from_file_location(PACKAGE, source)
    assert spec
    assert spec.loader
    ours = _unloaded()
    try:
        theirs = sys.modules[PACKAGE] = module_from_spec(spec)
        spec.loader.exec_module(theirs)
    finally:
        _unloaded()
        sys.modules.update(ours)
    expert: AnyBot = theirs.BOTS["expert"](GAME)

    @lru_cache(maxsize=1 << 11)  # games on the same walls are alike until somebody plays otherwise
    def choose(view: View, seat: int, choices: Choices[MahjongMove]) -> MahjongMove:
        return expert.choose(view, seat, choices, Random(0))

    return choose


def _unloaded() -> dict:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(PACKAGE)}
