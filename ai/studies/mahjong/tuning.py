"""Tunes the expert's constants by self-play, all at once.

python -m studies.mahjong.tuning --pairs 100000

Each seat plays a hand with every constant nudged up or down at random, and then the same wall with
the nudges reversed. The constants move towards the side that did better for the seat's standing,
less its luck. A pair is little evidence, so a run takes 100,000 or more.
"""

import argparse
from collections.abc import Iterator, Sequence
from importlib import import_module
from random import Random
from typing import NamedTuple

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong.placement import final_standing, standing
from gamenight_ai.mahjong.stakes import stakes_of
from gamenight_games.mahjong import Round
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.mahjong.table import SEATS
from gamenight_games.playthrough import Playthrough
from studies.mahjong.hands import play_hand
from studies.mahjong.luck import luck_in
from studies.mahjong.seats import GAME, PACKAGE, BotSeat
from studies.mahjong.strength import counted

RATE = 0.005
PRICES = {"calls": 0.005, "riichi": 0.008}  # of a hand with one, to keep to strong players' style
NUDGES: dict[str, dict[str, float | tuple[float, ...]]] = {
    "stakes": {
        "RIICHI_LUCK": 0.15,
    },
    "decision": {
        "SECOND_PLAN": 0.12, "CALL_TOLL": 0.15,
    },
    "prospects": {
        "WITHOUT_A_DORA": 0.15,
    },
    "outlook": {
        "DISCARDED": (0.48, 0.38, 0.28, 0.27, 0.7), "WARNED": 0.22, "UNWARNED": 0.27,
        "SAFE_ELSEWHERE": 0.46, "PON": 0.4, "OUTSIDE_PON": 0.98, "CHI": 0.17, "HURRY": 0.022,
        "WITHOUT_A_PAIR": 0.07, "SECOND_BEST": 0.08, "NEIGHBOUR": (0.04, 0.05, 0.06),
        "VALUE_PAIR": (0.15, 0.3, 0.5), "USUAL": (0.89, 2.6, 4, 0, 0, 0, 0), "IMPROVING": 0.4,
        "CALLING": 0.29, "WINNING": 0.36, "OPEN_WINNING": 0.25, "LONE_DORA": 0.2, "LONE_RED": 0.25,
    },
    "han": {
        "CLOSED_VALUE_PAIR": 0.2, "OPEN_VALUE_PAIR": 0.25, "FLUSH": 0.4, "TRIPLETS": 0.5,
        "RUNS": 0.2, "NEAR_STRAIGHT": 0.5, "NEAR_SIMPLES": 0.5,
    },
    "race": {
        "WINS_ELSEWHERE": 0.028, "LATECOMERS": 0.1, "USUAL_RISK": 0.014, "SAFE_DRAWS": 0.15,
        "FOLDING": 0.35, "PUSHING": 0.28, "WARINESS": 0.22, "READY_AT_THE_END": 0.15,
        "USUAL_FOLD": 0.018, "FORESIGHT": 0.12, "EXPOSURE": 0.15, "RIICHI_HAN": 0.5,
        "DORA_COST": 0.2, "ONSET": 0.0069,
    },
    "danger": {
        "RIICHI_HAN": 0.4, "OPEN_HAN": 0.4,
    },
}  # fmt: skip


class Constant(NamedTuple):
    module: str
    name: str
    start: Floats
    nudge: Floats

    def set(self, offsets: Floats) -> None:
        values = (self.start + offsets * self.nudge).tolist()
        shaped = tuple(values) if len(values) > 1 else values[0]
        setattr(import_module(f"{PACKAGE}.{self.module}"), self.name, shaped)


def constants() -> Iterator[Constant]:
    for module, nudges in NUDGES.items():
        for name, nudge in nudges.items():
            start = getattr(import_module(f"{PACKAGE}.{module}"), name)
            yield Constant(module, name, np.atleast_1d(start), np.atleast_1d(nudge))


CONSTANTS = list(constants())
SIZES = [len(each.start) for each in CONSTANTS]


def adopt(offsets: Floats) -> None:
    """They count in nudges, from the values in the source."""
    for constant, own in zip(CONSTANTS, np.split(offsets, np.cumsum(SIZES)[:-1]), strict=True):
        constant.set(own)
    stakes_of.cache_clear()


class NudgedSeat(BotSeat):
    def __init__(self, seat: int, offsets: Floats) -> None:
        super().__init__("expert", seat, "")
        self._offsets = offsets

    def choose(self, table: Playthrough) -> MahjongMove:
        adopt(self._offsets)
        return super().choose(table)


def results(table: Playthrough) -> Floats:
    round, found = table.state.round, []
    for seat in range(SEATS):
        end = (
            final_standing(round, seat)
            if table.outcome
            else standing(round, GAME.options.length, seat)
        )
        did = counted(table, seat)
        found.append(end - luck_in(table, seat) - sum(did[what] * PRICES[what] for what in PRICES))
    return np.array(found)


def tuned(pairs: int, seed: str) -> Floats:
    """The offsets on the way are averaged, the later ones with more weight."""
    random, round = Random(seed), Round()
    offsets, total = np.zeros(sum(SIZES)), np.zeros(sum(SIZES))
    for number in range(1, pairs + 1):
        signs = np.array([random.choices((-1, 1), k=len(offsets)) for _ in range(SEATS)])
        up, down = (_played(round, f"{seed}/{number}", offsets + way * signs) for way in (1, -1))
        offsets += RATE * (results(up) - results(down)) / 2 @ signs
        total += number**2 * offsets
        round = Round() if down.outcome else down.state.round
    return total / sum(number**2 for number in range(1, pairs + 1))


def _played(round: Round, wall: str, offsets: Sequence[Floats] | Floats) -> Playthrough:
    try:
        return play_hand(round, wall, [NudgedSeat(*each) for each in enumerate(offsets)])
    finally:
        adopt(np.zeros(sum(SIZES)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--seed", default="tune")
    given = parser.parse_args()
    adopt(tuned(given.pairs, given.seed))
    for module, name, *_ in CONSTANTS:
        print(module, name, np.round(getattr(import_module(f"{PACKAGE}.{module}"), name), 3))


if __name__ == "__main__":
    main()
