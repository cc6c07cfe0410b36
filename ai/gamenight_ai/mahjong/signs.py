"""What an opponent's river and melds give away, and how much each sign counts.

The weights are what `studies.mahjong.reading` fitted to the hands behind such signs.
"""

from math import log1p

from msgspec import Struct

from gamenight_ai.mahjong.packed import (
    EVERY,
    HONOURS,
    OUTSIDE,
    SUITS,
    above,
    below,
    mask_of,
    near,
    ranks,
)
from gamenight_ai.mahjong.sight import Sight
from gamenight_games import Seat
from gamenight_games.mahjong.table import Discard, seats_after
from gamenight_games.mahjong.tiles import FIRST_HONOUR, INDEX
from gamenight_games.mahjong.view import View

EARLY = 6  # discards, among which a player doesn't yet break up shapes

_LOW, _HIGH = ranks(1, 2, 3, 4, 5), ranks(5, 6, 7, 8, 9)
_MIDDLE = frozenset(tile for tile in INDEX if tile[0] in "34567")


class Readiness(Struct, frozen=True, array_like=True):
    """Signs that a hand with no riichi is ready, or their weights in its log-odds."""

    always: float
    calls: float
    turns: float
    log_turns: float
    middle_discards: float
    drawn_discards: float  # in a row, up to four
    facing_riichi: float
    pushed: float  # its last discard was a number that a riichi might have won on


class Keeps(Struct, frozen=True, array_like=True):
    """Masks of the kinds that each sign points at, or how much likelier a hand is to hold them."""

    discarded_early: float
    discarded_later: float
    outside_early: float  # between an early discard and its suit's end
    inside_early: float
    near_last_change: float
    dora: float
    off_flush: float  # two melds or more point to another suit
    off_one_meld: float
    off_simples: float
    only_yaku: float  # value honours, when the melds allow little else


class Shapes(Struct, frozen=True, array_like=True):
    """How readily players wait with each shape."""

    simple_pair: float
    terminal_pair: float
    honour_pair: float
    lone_simple: float
    lone_terminal: float
    lone_honour: float
    closed_run: float
    edge_run: float
    open_run: float


CLOSED_READINESS = Readiness(
    always=-8.45,
    calls=0.0,
    turns=0.07,
    log_turns=1.53,
    middle_discards=0.2,
    drawn_discards=0.33,
    facing_riichi=-0.86,
    pushed=1.47,
)
OPEN_READINESS = Readiness(
    always=-5.6,
    calls=1.18,
    turns=0.04,
    log_turns=1.09,
    middle_discards=0.16,
    drawn_discards=0.18,
    facing_riichi=-0.78,
    pushed=1.17,
)
KEEPS = Keeps(
    discarded_early=0.49,
    discarded_later=1.05,
    outside_early=0.79,
    inside_early=0.78,
    near_last_change=1.11,
    dora=1.46,
    off_flush=0.76,
    off_one_meld=1.03,
    off_simples=1.12,
    only_yaku=2.28,
)
SILENT_SHAPES = Shapes(
    simple_pair=1.06,
    terminal_pair=0.58,
    honour_pair=1.24,
    lone_simple=0.32,
    lone_terminal=0.32,
    lone_honour=0.22,
    closed_run=0.3,
    edge_run=0.41,
    open_run=1.0,
)
RIICHI_SHAPES = Shapes(
    simple_pair=0.29,
    terminal_pair=0.64,
    honour_pair=0.74,
    lone_simple=0.63,
    lone_terminal=0.74,
    lone_honour=0.25,
    closed_run=0.21,
    edge_run=0.54,
    open_run=1.0,
)
WAIT_SCALE = (0.91, 1.05)  # without riichi and with it: for waits with no yaku, and wider ones


def readiness_signs(view: View, seat: Seat) -> Readiness:
    river = view.rivers[seat]
    drawn = 0
    while drawn < min(len(river), 4) and river[-1 - drawn].tsumogiri:
        drawn += 1
    facing = [other for other in seats_after(seat) if river and _riichi_before(view, other, river)]
    last = INDEX[river[-1].pai] if facing else FIRST_HONOUR
    return Readiness(
        always=1,
        calls=sum(meld.is_open for meld in view.melds[seat]),
        turns=len(river),
        log_turns=log1p(len(river)),
        middle_discards=sum([each.pai in _MIDDLE for each in river]),
        drawn_discards=drawn,
        facing_riichi=bool(facing),
        pushed=last < FIRST_HONOUR
        and any(last not in safe_kinds(view, other, river[-1].order) for other in facing),
    )


def _riichi_before(view: View, seat: Seat, river: tuple[Discard, ...]) -> bool:
    return bool(view.riichi[seat]) and 0 < _last_change(view.rivers[seat]).order < river[-1].order


def _last_change(river: tuple[Discard, ...]) -> Discard:
    """The discard since which a hand is as it is. One that isn't known has no `order`."""
    changes = [each for each in river if each.riichi] or [e for e in river if not e.tsumogiri]
    return changes[-1] if changes else Discard("E")


def safe_kinds(view: View, seat: Seat, until: int = 1000) -> list[int]:
    """Its own discards, and all that it has let pass since its hand last changed."""
    river = view.rivers[seat]
    since = _last_change(river).order or until
    passed = [each for other in view.rivers for each in other if since < each.order < until]
    return [INDEX[each.pai] for each in (*river, *passed)]


def keep_signs(sight: Sight, seat: Seat) -> tuple[int, ...]:
    """In the order of `Keeps`."""
    river, melds = sight.view.rivers[seat], [m for m in sight.view.melds[seat] if m.is_open]
    early = mask_of(each.pai for each in river[:EARLY])
    down, up = below(early & _LOW), above(early & _HIGH)
    outside = down | below(down) | up | above(up)
    melded = mask_of(tile for meld in melds for tile in meld.tiles)
    valued = mask_of(sight.value_honours(seat))
    suits = [suit for suit in SUITS if suit & melded]
    off_suit = EVERY - HONOURS - suits[0] if len(suits) == 1 and not early & suits[0] else 0
    return (
        early,
        mask_of(each.pai for each in river[EARLY:]) & ~early,
        outside,
        (above(early) | below(early)) & ~outside,
        near(mask_of([_last_change(river).pai])),
        mask_of(sight.view.doras),
        off_suit * (len(melds) > 1),
        off_suit * (len(melds) == 1),
        OUTSIDE * bool(melded and not melded & OUTSIDE),
        valued * bool(melded & OUTSIDE and not melded & valued),
    )
