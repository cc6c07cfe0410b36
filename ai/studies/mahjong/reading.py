"""Fits the weights in `gamenight_ai.mahjong.signs` to the hidden hands of recorded games.

python -m studies.mahjong.reading games.jsonl
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import astuple

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong import signs
from gamenight_ai.mahjong.danger import evidence, wait_chances
from gamenight_ai.mahjong.sight import Sight
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.table import seats_after
from gamenight_games.mahjong.tiles import KINDS
from gamenight_games.playthrough import Playthrough
from studies.mahjong.fitting import fit
from studies.mahjong.seats import GAME
from studies.mahjong.selfplay import replayed

EVERY = 7  # of the turns, since one is much like the next
PULL = 10  # strong, so that no wait is ruled out just because these bots avoid it

Rows = list[tuple[Any, ...]]


def turns(tables: Iterable[Playthrough]) -> list[State]:
    states = (state for table in tables for state in table.shown)
    return [state for state in states if state.drawn and not state.over][::EVERY]


def observed(states: Iterable[State]) -> tuple[Rows, Rows]:
    """A row for each opponent with no riichi, and one for each that is ready."""
    silent, ready = [], []
    for state in states:
        sight = Sight(GAME.view(state, state.turn), state.turn)
        for seat, ways, masks in zip(seats_after(state.turn), *evidence(sight), strict=True):
            player = state.players[seat]
            if not player.riichi and len(player.melds) < 4:
                silent.append(
                    (astuple(signs.readiness_signs(sight.view, seat)), bool(player.waits))
                )
            if player.waits:
                own = GAME.view(state, seat)
                rons = set() if own.furiten else set(own.waits) - set(own.no_yaku)
                ready.append((ways, masks, int(bool(player.riichi)), [k in rons for k in KINDS]))
    return silent, ready


def fit_readiness(rows: Rows) -> signs.Readiness:
    seen, ready = (np.array(column, float) for column in zip(*rows, strict=True))
    weights = fit(lambda trial: 1 / (1 + np.exp(-seen @ trial)), [0] * seen.shape[1], ready)
    return signs.Readiness(*weights.round(2).tolist())


def fit_waits(rows: Rows) -> dict[str, object]:
    """The weights are logarithms. An open run's stays at 1, to set the scale."""
    ways, masks, riichi, rons = map(np.array, zip(*rows, strict=True))
    keeps, shapes = len(signs.Keeps.__struct_fields__), len(signs.Shapes.__struct_fields__)

    def parts(weights: Floats) -> tuple[Floats, Floats, Floats]:
        others, scale = np.split(np.exp(weights[keeps:]).reshape(2, shapes), [-1], axis=1)
        return weights[:keeps], np.hstack([others, [[1], [1]]]), scale

    def chances(weights: Floats) -> Floats:
        log_keeps, by_shape, scale = parts(weights)
        waits = wait_chances(ways, masks, log_keeps, by_shape[riichi]) * scale[riichi]
        return np.minimum(waits, 0.99).ravel()

    weights = fit(chances, [0] * keeps + ([-1] * (shapes - 1) + [0]) * 2, rons.ravel(), PULL)
    log_keeps, by_shape, scale = parts(weights)
    return {
        "KEEPS": signs.Keeps(*np.exp(log_keeps).round(2).tolist()),
        "SILENT_SHAPES": signs.Shapes(*by_shape[0].round(2).tolist()),
        "RIICHI_SHAPES": signs.Shapes(*by_shape[1].round(2).tolist()),
        "WAIT_SCALE": tuple(scale.ravel().round(2).tolist()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="from studies.mahjong.selfplay")
    silent, ready = observed(turns(replayed(parser.parse_args().file)))
    print("CLOSED_READINESS =", fit_readiness([row for row in silent if not row[0][1]]))
    print("OPEN_READINESS =", fit_readiness([row for row in silent if row[0][1]]))
    for name, weights in fit_waits(ready).items():
        print(name, "=", weights)


if __name__ == "__main__":
    main()
