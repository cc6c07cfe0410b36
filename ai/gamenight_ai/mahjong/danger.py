"""Reads the opponents: who is ready, what each discard risks, and what a hand would cost.

Every shape that a hand could wait with is weighed by how many ways the unseen tiles can form it.
A shape that would be furiten is ruled out, which gives genbutsu and suji, and one whose tiles
are all in sight has no ways left, which gives walls.
"""

from math import exp
from operator import mul

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong import signs
from gamenight_ai.mahjong.packed import unpacked
from gamenight_ai.mahjong.sight import Sight
from gamenight_games import Seat
from gamenight_games.mahjong.table import seats_after
from gamenight_games.mahjong.tiles import FIRST_HONOUR, KINDS, ORPHANS, RED_FIVES, kind_of
from gamenight_games.mahjong.view import View

RIICHI_HAN = 1.8  # apart from dora and ippatsu
OPEN_HAN = 0.3  # beyond one yaku, or those in sight


def _shapes() -> list[tuple[int, int, tuple[int, ...], str]]:
    """The two kinds held (-1 for none), the waits, and the shape's name."""
    shapes: list[tuple[int, int, tuple[int, ...], str]] = []
    for kind, name in enumerate(KINDS):
        honour, rank = kind >= FIRST_HONOUR, kind % 9 + 1
        sort = "honour" if honour else "terminal" if name in ORPHANS else "simple"
        shapes.append((kind, kind, (kind,), f"{sort}_pair"))
        shapes.append((kind, -1, (kind,), f"lone_{sort}"))
        if not honour and rank <= 7:
            shapes.append((kind, kind + 2, (kind + 1,), "closed_run"))
        if not honour and rank <= 8:
            waits = (kind - 1,) * (rank > 1) + (kind + 2,) * (rank < 8)
            shapes.append((kind, kind + 1, waits, "open_run" if len(waits) == 2 else "edge_run"))
    return shapes


_FIRST, _SECOND = (np.array([shape[part] for shape in _shapes()]) for part in (0, 1))
_WAITS = np.array([[kind in shape[2] for kind in range(len(KINDS))] for shape in _shapes()], float)
_NAMES = np.array([signs.Shapes.__struct_fields__.index(shape[3]) for shape in _shapes()])
_IS_PAIR = _FIRST == _SECOND
_HANDS_PER_SHAPE = np.where(_IS_PAIR, 0.5, 1)  # a hand that waits on pairs has two
_HOLDS = sum(np.equal.outer(np.arange(len(KINDS)), part) * 1.0 for part in (_FIRST, _SECOND))
_LOG_KEEPS = np.log(astuple(signs.KEEPS))
_SHAPES = np.array([astuple(signs.SILENT_SHAPES), astuple(signs.RIICHI_SHAPES)])


class Threat(Struct, frozen=True):
    seat: Seat
    ready: float  # the chance that its hand is ready
    han: float  # what that hand is likely to be worth
    risks: Floats  # if it is ready, the chance that it wins on each kind


def read_threats(sight: Sight) -> list[Threat]:
    view, others = sight.view, seats_after(sight.seat)
    riichi = [int(bool(view.riichi[seat])) for seat in others]
    risks = wait_chances(*evidence(sight), _LOG_KEEPS, _SHAPES[riichi])
    return [
        Threat(seat, _readiness(view, seat), _han(sight, seat), row * signs.WAIT_SCALE[declared])
        for seat, row, declared in zip(others, risks, riichi, strict=True)
    ]


def evidence(sight: Sight) -> tuple[Floats, Floats]:
    """For each opponent: the ways left to form each shape, and the kinds under each sign."""
    others, unseen = seats_after(sight.seat), np.append(unpacked([sight.unseen]), 1.0)
    ways = unseen[_FIRST] * np.where(_IS_PAIR, (unseen[_SECOND] - 1) / 2, unseen[_SECOND])
    safe = np.zeros((len(others), len(KINDS)))
    for row, seat in zip(safe, others, strict=True):
        row[signs.safe_kinds(sight.view, seat)] = 1
    masks = unpacked([mask for seat in others for mask in signs.keep_signs(sight, seat)])
    return ways * (safe @ _WAITS.T == 0), masks.reshape(len(others), -1, len(KINDS))


def wait_chances(ways: Floats, masks: Floats, log_keeps: Floats, shapes: Floats) -> Floats:
    """For each of several ready hands, the chance that it waits on each kind."""
    weights = ways * shapes[:, _NAMES] * np.exp(log_keeps @ masks @ _HOLDS)
    chances: Floats = weights @ _WAITS / np.maximum(weights @ _HANDS_PER_SHAPE, 1)[:, None]
    return np.minimum(chances, 1)


def _readiness(view: View, seat: Seat) -> float:
    if view.riichi[seat] or len(view.melds[seat]) == 4:
        return 1
    seen = signs.readiness_signs(view, seat)
    weights = signs.OPEN_READINESS if seen.calls else signs.CLOSED_READINESS
    return 1 / (1 + exp(-sum(map(mul, astuple(seen), astuple(weights)))))


def _han(sight: Sight, seat: Seat) -> float:
    view = sight.view
    melds = view.melds[seat]
    melded = [tile for meld in melds for tile in meld.tiles]
    shown = sum(view.doras.count(kind_of(tile)) + (tile in RED_FIVES) for tile in melded)
    hidden = (0.45 + 0.45 * len(view.doras)) * (1 - len(melds) / 5)
    if view.riichi[seat]:
        return RIICHI_HAN + view.ippatsu[seat] + 0.4 * len(view.doras) + shown + hidden
    honours = sight.value_honours(seat)
    return max(sum(honours.count(meld.tiles[0]) for meld in melds), 1) + OPEN_HAN + shown + hidden
