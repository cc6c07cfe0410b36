"""Quick counts of a hand's han, for a search that scores thousands of hands in a turn.

The rules' own scorer is exact but ten times slower. These leave out the rarest yaku, so they serve
only for hands that are still some draws away.
"""

from functools import lru_cache
from itertools import product

from msgspec import Struct

from gamenight_ai.mahjong.packed import (
    BITS,
    HONOURS,
    ONE,
    OUTSIDE,
    SIMPLES,
    SUIT_BITS,
    SUITS,
    count_in,
    held,
    pack,
    paired,
    ranks,
    tripled,
)
from gamenight_ai.mahjong.plans import ALL_SIMPLES, ALL_TRIPLETS, FLUSHES, Plan
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_games.mahjong.scoring import YAKUMAN_HAN
from gamenight_games.mahjong.tiles import DRAGONS, ORPHANS

# The han that an unfinished hand can expect.
CLOSED_VALUE_PAIR = 0.25
OPEN_VALUE_PAIR = 0.5
FLUSH = 2.0
TRIPLETS = 2.3
RUNS = 0.45
NEAR_STRAIGHT = 1.0  # a factor, also for three colours
NEAR_SIMPLES = 1.0  # a factor

_DRAGONS = pack(DRAGONS)
_ONES, _SEVENS = ranks(1), ranks(7)
_THREE_COLOURS = [ranks(start, start + 1, start + 2) for start in range(1, 8)]

Reading = tuple[int, int, int]  # runs, counted at their lowest tile; triplets; the pair


class Setting(Struct, frozen=True, cache_hash=True):
    """All that a hand's yaku depend on, beside its concealed tiles."""

    closed: bool
    valued: int  # the honours that are worth han, counted twice for a double wind
    melded: int
    runs: int
    triplets: int
    closed_kans: int
    meld_fu: int

    @classmethod
    def of(cls, sight: Sight, holding: Holding, closed: bool) -> "Setting":
        alike = [meld for meld in holding.melds if meld.type != "chi"]
        return cls(
            closed,
            valued=pack(sight.value_honours(sight.seat)),
            melded=pack(holding.melded),
            runs=pack(meld.tiles[0] for meld in holding.melds if meld.type == "chi"),
            triplets=pack(meld.tiles[0] for meld in alike),
            closed_kans=sum(not meld.is_open for meld in alike),
            meld_fu=sum(
                2 << (meld.tiles[0] in ORPHANS) + 2 * meld.is_kan + (not meld.is_open)
                for meld in alike
            ),
        )


@lru_cache(maxsize=1 << 14)
def han_and_fu(hand: int, winning: int, setting: Setting) -> tuple[int, int]:
    """For a ron on the kind `winning`, which `hand` includes, without riichi or dora."""
    kinds = held(hand) | held(setting.melded)
    if kinds == OUTSIDE or (tripled(hand) | setting.triplets) & _DRAGONS == _DRAGONS:
        return YAKUMAN_HAN, 30
    suits = [_readings(hand & 15 * suit) for suit in SUITS]
    honours = hand & 15 * HONOURS
    best = (2, 25) if paired(hand).bit_count() == 7 else (0, 30)
    if held(honours) == paired(honours):
        rest = (0, tripled(honours), paired(honours) - tripled(honours))
        for parts in product(*suits):
            runs, triplets, pair = map(sum, zip(rest, *parts, strict=True))
            if pair.bit_count() == 1:
                best = max(best, _of_reading((runs, triplets, pair), ONE[winning], setting))
    han = best[0] + (not kinds & OUTSIDE) + 2 * (not kinds & SIMPLES)
    if any(not kinds & ~(suit | HONOURS) for suit in SUITS):
        han += (2 if kinds & HONOURS else 5) + setting.closed
    return han, best[1]


def _of_reading(reading: Reading, winning: int, setting: Setting) -> tuple[int, int]:
    own_runs, own_triplets, pair = reading
    closed, starts = setting.closed, held(own_runs)
    runs, triplets = starts | held(setting.runs), own_triplets | setting.triplets
    two_sided = bool(winning & starts & ~_SEVENS or winning >> 2 * BITS & starts & ~_ONES)
    in_a_run = winning & (starts | starts << BITS | starts << 2 * BITS)
    claimed = 0 if in_a_run else winning & own_triplets  # a ron makes that triplet an open one
    concealed = own_triplets - claimed
    fu = setting.meld_fu + 2 * count_in(setting.valued, pair) + 2 * (not two_sided and not claimed)
    for mask, each in ((concealed, 4), (claimed, 2)):
        fu += each * (mask.bit_count() + (mask & OUTSIDE).bit_count())
    han = count_in(setting.valued, triplets)
    if closed:
        han += (not fu) + (0, 1, 3)[paired(own_runs).bit_count()]  # pinfu, twin runs
    if concealed.bit_count() + setting.closed_kans == 4:
        return YAKUMAN_HAN, 30
    han += 2 * (not runs) + 2 * (concealed.bit_count() + setting.closed_kans >= 3)
    han += 2 * bool(pair & _DRAGONS and (triplets & _DRAGONS).bit_count() == 2)
    if runs & runs >> SUIT_BITS & runs >> 2 * SUIT_BITS or (
        runs & runs >> 3 * BITS & runs >> 6 * BITS & _ONES
    ):
        han += 1 + closed  # three colours, or a straight
    if runs and not runs & ~(_ONES | _SEVENS) and not (triplets | pair) & SIMPLES:
        han += 1 + closed + (not (triplets | pair) & HONOURS)  # outside hands
    return han, max(30, (29 + fu + 10 * closed) // 10 * 10)


@lru_cache(maxsize=1 << 13)
def _readings(tiles: int, may_pair: bool = True) -> tuple[Reading, ...]:
    """Every way to read one suit as sets and at most one pair."""
    if not tiles:
        return ((0, 0, 0),)
    kinds = held(tiles)
    one = kinds & -kinds
    found: list[Reading] = []
    if one & tripled(tiles):
        found += [(r, t + one, p) for r, t, p in _readings(tiles - 3 * one, may_pair)]
    if may_pair and one & paired(tiles):
        found += [(r, t, one) for r, t, _ in _readings(tiles - 2 * one, False)]
    if kinds & 0x111 * one == 0x111 * one:
        found += [(r + one, t, p) for r, t, p in _readings(tiles - 0x111 * one, may_pair)]
    return tuple(found)


def likely_han(hand: int, plan: Plan, setting: Setting) -> float:
    """What an unfinished hand can expect under a plan, without riichi or dora."""
    kinds = (held(hand) | held(setting.melded)) & plan.usable
    triplets = (tripled(hand) | setting.triplets) & plan.usable
    if plan.triplet is not None:
        triplets |= ONE[plan.triplet]
    pairs = paired(hand) & plan.usable & ~triplets
    han = count_in(setting.valued, triplets) + count_in(setting.valued, pairs) * (
        CLOSED_VALUE_PAIR if plan.closed else OPEN_VALUE_PAIR
    )
    if plan in FLUSHES:
        return han + FLUSH + 1.5 * (count_in(hand + setting.melded, HONOURS) <= 1)
    if plan is ALL_TRIPLETS:
        return han + TRIPLETS
    nearest = max([(kinds & mask).bit_count() for mask in (*_THREE_COLOURS, *SUITS)])
    han += {6: 0.05, 7: 0.25, 8: 0.55, 9: 0.85}.get(nearest, 0) * (1 + plan.closed) * NEAR_STRAIGHT
    if plan is ALL_SIMPLES:
        return han + 1
    if plan.closed:
        han += {0: 0.7, 1: 0.4, 2: 0.15, 3: 0.05}.get(count_in(hand, OUTSIDE), 0) * NEAR_SIMPLES
        han += 0.15 if triplets or pairs & held(setting.valued) else RUNS  # pinfu, twin runs
    return han
