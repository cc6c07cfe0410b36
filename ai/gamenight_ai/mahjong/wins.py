"""Prices a win on offer, and a ready hand's waits, with the rules' own scorer."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gamenight_ai.mahjong.packed import EVERY, count_of, kinds_in, pack
from gamenight_ai.mahjong.plans import ANY_SHAPE, CLOSED
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.stakes import Stakes, with_han
from gamenight_games.mahjong.scoring import Value, Win, value_of
from gamenight_games.mahjong.settlement import liable_for, payments
from gamenight_games.mahjong.table import SEATS
from gamenight_games.mahjong.tiles import INDEX, KINDS, Tile, dora_of, in_order, without
from gamenight_games.mahjong.wall import LIVE

_value_of = lru_cache(maxsize=1 << 12)(value_of)  # a ready hand is scored again in every turn


class Wait(Struct, frozen=True):
    tile: Tile  # a red five is a wait of its own
    copies: int  # that the seat can't see
    ron: Value | None  # with no yaku, None
    tsumo: Value | None


class Prize(Struct, frozen=True):
    """What a win on offer brings."""

    points: int  # the least, before counters and sticks
    standing: float
    ends_game: bool  # whatever the ura dora
    is_certain: bool  # whether they can't change the standing


def waited_on(holding: Holding) -> int:
    """The mask of the kinds that complete the hand, whether or not any are left."""
    plan = CLOSED if holding.is_closed else ANY_SHAPE
    lacking, masks = plan.gap(pack(holding.tiles), 4 - len(holding.melds))
    return masks & EVERY if lacking == 1 else 0


def waits(sight: Sight, holding: Holding, riichi: bool) -> list[Wait]:
    """Those of which a tile is left, without the han that only luck gives."""
    view, seat = sight.view, sight.seat
    double = view.double_riichi[seat] or (not view.riichi[seat] and _is_first_turn(sight))
    found = []
    for kind in kinds_in(waited_on(holding)):
        for tile, copies in sight.unseen_of(kind):
            ron = replace(_plain(sight, holding, tile), riichi=riichi)
            ron = replace(ron, double_riichi=riichi and double)
            found.append(
                Wait(tile, copies, _value_of(ron), _value_of(replace(ron, self_drawn=True)))
            )
    return found


def prize(sight: Sight, stakes: Stakes, tile: Tile) -> Prize:
    view, seat, offer = sight.view, sight.seat, sight.view.offer
    holding = Holding(sight.tiles if offer else without(sight.tiles, [tile]), sight.melds)
    win = replace(
        _plain(sight, holding, tile),
        self_drawn=not offer,
        riichi=bool(view.riichi[seat]),
        double_riichi=view.double_riichi[seat],
        ippatsu=view.ippatsu[seat],
        after_kan=offer.kan if offer else view.after_kan,
        last_tile=not view.tiles_left,
        first_turn=not offer and _is_first_turn(sight),
    )
    value = _value_of(win)
    assert value, "only a hand with a yaku is offered a win"
    target, liable = offer.actor if offer else seat, liable_for(sight.melds)
    luck = _ura_dora(sight, pack([tile, *holding.tiles, *holding.melded])) if win.riichi else {0: 1}
    results = [stakes.after_win(with_han(value, more), target, liable) for more in luck]
    least = min(standing for standing, _ in results)
    above = sum(
        odds * (each - least) for odds, (each, _) in zip(luck.values(), results, strict=True)
    )
    points = payments(value.base, seat, target, view.oya, 0, liable)[seat]
    return Prize(points, least + above, all(over for _, over in results), not above)


def _plain(sight: Sight, holding: Holding, tile: Tile) -> Win:
    view = sight.view
    winds = view.winds[sight.seat], view.bakaze
    return Win(in_order(holding.tiles), holding.melds, tile, *winds, markers=view.dora_markers)


def _is_first_turn(sight: Sight) -> bool:
    """A described position may leave the rivers out, and then the wall tells."""
    view = sight.view
    is_early = view.tiles_left >= len(LIVE) - SEATS
    return is_early and not view.rivers[sight.seat] and not any(view.melds)


def _ura_dora(sight: Sight, hand: int) -> dict[int, float]:
    """The chance of each number of them, with one unseen tile under each marker."""
    one = Counter[int]()
    for kind in kinds_in(EVERY):
        one[count_of(hand, INDEX[dora_of(KINDS[kind])])] += count_of(sight.unseen, kind)
    chances = {0: 1.0}
    for _ in sight.view.dora_markers:
        before, chances = chances, {}
        for han, chance in before.items():
            for more, tiles in (+one).items():
                chances[han + more] = chances.get(han + more, 0) + chance * tiles / one.total()
    return chances
