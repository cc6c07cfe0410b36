"""Which calls a tile on offer allows, and which answer prevails."""

from itertools import combinations, pairwise, product

from gamenight_games.errors import IllegalMove
from gamenight_games.mahjong import draws, wins
from gamenight_games.mahjong.moves import Answer, Call, Chi, Daiminkan, Hora, NoCall, Pon
from gamenight_games.mahjong.state import MOST_KANS, Claim, State
from gamenight_games.mahjong.table import SEATS, Offer, seats_after
from gamenight_games.mahjong.tiles import (
    INDEX,
    Tile,
    alike,
    is_run,
    kind_of,
    neighbour,
    without,
)
from gamenight_games.wire import Seat

PRIORITY: dict[type[Answer], int] = {Hora: 3, Daiminkan: 2, Pon: 2, Chi: 1, NoCall: 0}


def calls_for(state: State, offer: Offer, seat: Seat) -> list[Answer]:
    """A seat's legal calls, the strongest first."""
    calls: list[Answer] = []
    if wins.may_win(state, seat, offer.pai):
        calls.append(Hora(offer.pai, offer.actor, actor=seat))
    shapes = _shapes(state.players[seat].hand, offer, seat)
    return calls + [call for call in shapes if not objection(state, offer, seat, call)]


def claims_on(state: State, offer: Offer) -> tuple[Claim, ...]:
    asked = ((seat, calls_for(state, offer, seat)) for seat in seats_after(offer.actor))
    return tuple(Claim(seat, PRIORITY[type(calls[0])]) for seat, calls in asked if calls)


def still_asked(claims: tuple[Claim, ...]) -> tuple[Seat, ...]:
    """The seats that haven't answered, for as long as any of them could change the outcome.

    One that has been outbid stays among them: to drop it sooner would tell it of a call.
    """
    best = max((PRIORITY[type(claim.answer)] for claim in claims if claim.answer), default=0)
    silent = [claim for claim in claims if not claim.answer]
    if any(claim.priority > best or claim.priority == PRIORITY[Hora] for claim in silent):
        return tuple(sorted(claim.seat for claim in silent))
    return ()


def winners(claims: tuple[Claim, ...]) -> list[Seat]:
    return [claim.seat for claim in claims if isinstance(claim.answer, Hora)]


def prevailing(claims: tuple[Claim, ...]) -> tuple[Seat, Call] | None:
    """With no ron: a pon or kan goes before a chi."""
    calls = [(claim.seat, claim.answer) for claim in claims if isinstance(claim.answer, Call)]
    return max(calls, key=lambda call: PRIORITY[type(call[1])], default=None)


def swaps(called: Tile, consumed: tuple[Tile, ...]) -> set[Tile]:
    """The kinds that would have made the same meld, which can't be discarded right after it."""
    low, high = sorted(INDEX[tile] - INDEX[called] for tile in consumed)
    far_end = {(1, 2): neighbour(called, 3), (-2, -1): neighbour(called, -3)}.get((low, high))
    return {kind_of(called), far_end or kind_of(called)}


def objection(state: State, offer: Offer, seat: Seat, call: Call) -> IllegalMove | None:
    """To a call with tiles that the seat holds."""
    player, tiles = state.players[seat], (offer.pai, *call.consumed)
    if offer.kan:
        return IllegalMove("kan_tile", "a tile added to a kan can be taken only for a win")
    if player.riichi:
        return IllegalMove("in_riichi", "in riichi, you can take a tile only for a win")
    if not state.tiles_left or draws.has_four_kans(state):
        return IllegalMove("last_tile", "a hand's last discard can be taken only for a win")
    if isinstance(call, Chi):
        if seat != (offer.actor + 1) % SEATS:
            return IllegalMove("chi_from_left", "you can chi only from the seat before yours")
        if not is_run(tiles):
            return IllegalMove("not_a_meld", f"{' '.join(tiles)} is not a run", tiles)
    elif alike(tiles, offer.pai) != tiles:
        return IllegalMove("not_a_meld", f"{' '.join(tiles)} are not all alike", tiles)
    if isinstance(call, Daiminkan):
        return kan_objection(state)
    rest = without(player.hand, call.consumed)
    if swaps(offer.pai, call.consumed).issuperset(map(kind_of, rest)):
        message = "that call would leave you only tiles that you can't discard after it"
        return IllegalMove("swap_call", message, rest)
    return None


def kan_objection(state: State) -> IllegalMove | None:
    """To a kan of any sort."""
    if len(state.kans) == MOST_KANS:
        return IllegalMove("fifth_kan", "there can be only four kans in a hand")
    if not state.tiles_left:
        return IllegalMove("last_tile", "a kan needs a tile left in the wall")
    return None


def _shapes(hand: tuple[Tile, ...], offer: Offer, seat: Seat) -> list[Call]:
    """The melds that the tiles allow. One with a red five differs from one without."""
    tile, target = offer.pai, offer.actor
    same = alike(hand, tile)
    shapes: list[Call] = [Daiminkan(same, tile, target, actor=seat)] if len(same) == 3 else []
    shapes += [Pon(two, tile, target, actor=seat) for two in dict.fromkeys(combinations(same, 2))]
    if seat == (target + 1) % SEATS:
        near = [neighbour(tile, distance) for distance in (-2, -1, 1, 2)]
        held = [dict.fromkeys(alike(hand, kind) if kind else ()) for kind in near]
        for lower, upper in pairwise(held):
            shapes += [Chi(two, tile, target, actor=seat) for two in product(lower, upper)]
    return shapes
