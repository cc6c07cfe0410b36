"""Says why a move is not among the legal ones, from what the mover can see."""

from collections import Counter
from collections.abc import Iterable

from gamenight_games.errors import IllegalMove
from gamenight_games.mahjong import calls, draws, riichi, turn, wins
from gamenight_games.mahjong.moves import (
    Ankan,
    Call,
    Dahai,
    Hora,
    Kakan,
    MahjongMove,
    NoCall,
    Reach,
    Ryukyoku,
)
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.table import Offer
from gamenight_games.mahjong.tiles import Tile, kind_of, without
from gamenight_games.wire import Seat


def refusal(state: State, seat: Seat, move: MahjongMove) -> IllegalMove:
    if move.actor not in (None, seat):
        return IllegalMove("wrong_actor", f"you are seat {seat}, not seat {move.actor}")
    reason = _to_answer(state, state.offer, seat, move) if state.offer else _on_turn(state, move)
    return reason or IllegalMove("not_listed", "that is not one of your legal moves")


def _to_answer(state: State, offer: Offer, seat: Seat, move: MahjongMove) -> IllegalMove | None:
    on_offer = f"seat {offer.actor}'s {offer.pai}"
    if not isinstance(move, Call | Hora):
        return IllegalMove("call_or_pass", f"call {on_offer}, or let it pass with none")
    if move.pai not in (None, offer.pai) or move.target not in (None, offer.actor):
        return IllegalMove("wrong_tile", f"the tile on offer is {on_offer}", [offer.pai])
    if isinstance(move, Hora):
        return wins.objection(state, seat, offer.pai)
    hand = state.players[seat].hand
    return _not_held(hand, move.consumed) or calls.objection(state, offer, seat, move)


def _on_turn(state: State, move: MahjongMove) -> IllegalMove | None:
    hand, drawn = state.player.hand, state.drawn
    if isinstance(move, Call | NoCall):
        return IllegalMove("nothing_to_call", "no tile is on offer: it is your turn to discard")
    if isinstance(move, Dahai):
        return _not_held(hand, [move.pai]) or _to_discard(state, move)
    if not drawn:
        return IllegalMove("discard_first", "after a chi or pon, you must discard")
    if state.player.riichi == "declared":
        return IllegalMove("discard_first", "you have declared riichi, so you must discard")
    match move:
        case Hora():
            wrong = IllegalMove("wrong_tile", f"your win is on your own draw, {drawn}", [drawn])
            return wins.objection(state, state.turn, drawn) or wrong
        case Reach():
            return riichi.objection(state)
        case Ankan():
            return _not_held(hand, move.consumed) or turn.kan_objection(state, move)
        case Kakan():
            return _not_held(hand, [move.pai]) or turn.kan_objection(state, move)
        case Ryukyoku():
            return draws.nine_orphans_objection(state)


def _to_discard(state: State, move: Dahai) -> IllegalMove:
    player, drawn, tile = state.player, state.drawn, move.pai
    if player.riichi == "accepted":
        message = f"in riichi, you must discard the tile just drawn: {drawn}, as tsumogiri"
        return IllegalMove("in_riichi", message, [tile])
    if not drawn and kind_of(tile) in turn.barred_after_call(state):
        message = f"{tile} would have made the meld that you just called, so it must wait a turn"
        return IllegalMove("swap_call", message, [tile])
    if move.tsumogiri and tile != drawn:
        return IllegalMove("tsumogiri", f"you did not just draw {tile}: tsumogiri is false", [tile])
    if move.tsumogiri is False and drawn and tile not in without(player.hand, [drawn]):
        return IllegalMove(
            "tsumogiri", f"you just drew your only {tile}: tsumogiri is true", [tile]
        )
    message = f"after riichi your hand must be ready, and without {tile} it is not"
    return IllegalMove("not_ready", message, [tile])


def _not_held(hand: tuple[Tile, ...], tiles: Iterable[Tile]) -> IllegalMove | None:
    for tile in Counter(tiles) - Counter(hand):
        held = f"only {hand.count(tile)} of" if tile in hand else "no"
        return IllegalMove("not_in_hand", f"your hand has {held} {tile}", [tile])
    return None
