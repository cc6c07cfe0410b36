"""Reads the opponents: who is ready, what each discard risks, and what a hand would cost.

Every shape that a hand could wait with is weighed by how many ways the unseen tiles can form it.
A shape that would be furiten is ruled out, which gives genbutsu and suji, and one whose tiles
are all in sight has no ways left, which gives walls.
"""

from math import exp

import numpy as np
from msgspec import Struct

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong.packed import unpacked
from gamenight_ai.mahjong.sight import Sight
from gamenight_games import Seat
from gamenight_games.mahjong.table import seats_after
from gamenight_games.mahjong.tiles import FIRST_HONOUR, INDEX, KINDS, ORPHANS, RED_FIVES, kind_of
from gamenight_games.mahjong.view import View

EARLY = 6  # discards, among which a player doesn't yet break up shapes
RIICHI_HAN = 1.8  # apart from dora and ippatsu
OPEN_HAN = 0.3  # beyond one yaku, or those in sight


def _shapes() -> list[tuple[int, int, tuple[int, ...], float]]:
    """The two kinds held (-1 for none), the waits, and how readily players keep the shape."""
    shapes: list[tuple[int, int, tuple[int, ...], float]] = []
    for kind, name in enumerate(KINDS):
        honour, rank = kind >= FIRST_HONOUR, kind % 9 + 1
        shapes.append((kind, kind, (kind,), 0.6 if name in ORPHANS else 0.5))
        shapes.append((kind, -1, (kind,), 0.55 if honour else 0.3))
        if not honour and rank <= 7:
            shapes.append((kind, kind + 2, (kind + 1,), 0.27))
        if not honour and rank <= 8:
            waits = (kind - 1,) * (rank > 1) + (kind + 2,) * (rank < 8)
            shapes.append((kind, kind + 1, waits, 1.0 if len(waits) == 2 else 0.22))
    return shapes


_FIRST, _SECOND, _PRIOR = (np.array([shape[part] for shape in _shapes()]) for part in (0, 1, 3))
_WAITS = np.array([[kind in shape[2] for kind in range(len(KINDS))] for shape in _shapes()], float)
_IS_PAIR = _FIRST == _SECOND
_HANDS_PER_SHAPE = np.where(_IS_PAIR, 0.5, 1)  # a hand that waits on pairs has two
_SUIT = np.arange(len(KINDS)) // 9
_IS_ORPHAN = np.array([kind in ORPHANS for kind in KINDS])


class Threat(Struct, frozen=True):
    seat: Seat
    ready: float  # the chance that its hand is ready
    han: float  # what that hand is likely to be worth
    risks: Floats  # if it is ready, the chance that it wins on each kind


def read_threats(sight: Sight) -> list[Threat]:
    unseen = np.append(unpacked([sight.unseen]), 1.0)
    ways = _PRIOR * unseen[_FIRST] * np.where(_IS_PAIR, (unseen[_SECOND] - 1) / 2, unseen[_SECOND])
    return [
        Threat(seat, _readiness(sight.view, seat), _han(sight, seat), _risks(sight, seat, ways))
        for seat in seats_after(sight.seat)
    ]


def _risks(sight: Sight, seat: Seat, ways: Floats) -> Floats:
    safe = np.zeros(len(KINDS))
    safe[safe_kinds(sight.view, seat)] = 1
    keeps = np.append(_keeps(sight, seat), 1)
    weights = ways * keeps[_FIRST] * keeps[_SECOND] * (_WAITS @ safe == 0)
    risks: Floats = weights @ _WAITS / max(weights @ _HANDS_PER_SHAPE, 1)
    return np.minimum(risks, 1)


def safe_kinds(view: View, seat: Seat) -> list[int]:
    """Its own discards, and all that it has let pass since its hand last changed."""
    river = view.rivers[seat]
    declared = [each.order for each in river if each.riichi]
    changes = declared or [each.order for each in river if not each.tsumogiri]
    since = changes[-1] if changes else len(KINDS) * 4
    passed = [each for other in view.rivers for each in other if each.order > since > 0]
    return [INDEX[each.pai] for each in (*river, *passed)]


def _keeps(sight: Sight, seat: Seat) -> Floats:
    """How likely the seat is to have kept each kind, beside any other."""
    view, keeps = sight.view, np.ones(len(KINDS))
    for number, discard in enumerate(view.rivers[seat]):
        if number < EARLY:
            keeps[INDEX[discard.pai]] = 0.45
    keeps[[INDEX[dora] for dora in view.doras]] *= 1.2
    melded = [tile for meld in view.melds[seat] if meld.is_open for tile in meld.tiles]
    suits = {INDEX[tile] // 9 for tile in melded} - {FIRST_HONOUR // 9}
    if len(melded) > 4 and len(suits) == 1:
        (suit,) = suits
        if all(INDEX[each.pai] // 9 != suit for each in view.rivers[seat][:EARLY]):
            keeps[(suit != _SUIT) & (_SUIT < 3)] *= 0.45  # it looks like a flush
    if melded and ORPHANS.isdisjoint(melded):
        keeps[_IS_ORPHAN] *= 0.6  # it looks like all simples
    return keeps


def _readiness(view: View, seat: Seat) -> float:
    if view.riichi[seat]:
        return 1
    calls, turns = sum(meld.is_open for meld in view.melds[seat]), len(view.rivers[seat])
    if len(view.melds[seat]) == 4:
        return 1
    if not calls:  # most closed hands declare riichi when they are ready
        return 0.0005 * turns**2
    return 0.9 / (1 + exp(4.1 - 1.15 * calls - 0.23 * turns))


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
