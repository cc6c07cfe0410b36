"""Hands that nobody wins."""

from collections.abc import Collection, Sequence

from gamenight_games.errors import IllegalMove
from gamenight_games.mahjong.events import DrawReason, HandDrawn
from gamenight_games.mahjong.scoring import MANGAN
from gamenight_games.mahjong.settlement import paid, payments
from gamenight_games.mahjong.state import MOST_KANS, Player, State
from gamenight_games.mahjong.table import SEATS
from gamenight_games.mahjong.tiles import HIDDEN, ORPHANS, WINDS
from gamenight_games.wire import Seat

NOT_READY_PENALTY = 3000
EXHAUSTIVE: tuple[DrawReason, ...] = ("fanpai", "nagashimangan")
NOTHING = (0,) * SEATS


def nine_orphans_objection(state: State) -> IllegalMove | None:
    if not state.is_first_turn:
        message = "a hand can be called off only on your first draw, before any call or kan"
        return IllegalMove("not_first_turn", message)
    if (kinds := len(ORPHANS.intersection(state.player.hand))) < 9:
        message = f"that needs nine different terminals and honours, and you have {kinds}"
        return IllegalMove("too_few_orphans", message)
    return None


def has_four_kans(state: State) -> bool:
    """One seat with all four plays on, for the yakuman."""
    owners = state.kans
    return len(owners) == MOST_KANS and len(set(owners)) > 1


def after_discard(state: State) -> HandDrawn | None:
    """The draw that ends the hand now that a discard has passed, if any does."""
    if _has_four_winds(state):
        return abortive(state, "sufonrenta")
    if all(player.riichi for player in state.players):
        return abortive(state, "suchareach", shown=range(SEATS))
    if state.wall.turned > MOST_KANS and has_four_kans(state):
        return abortive(state, "sukaikan")
    return None if state.tiles_left else _exhaustive(state)


def abortive(state: State, reason: DrawReason, shown: Collection[Seat] = ()) -> HandDrawn:
    return _drawn(state, reason, shown, NOTHING)


def readiness_payments(ready: Collection[Seat]) -> Sequence[int]:
    if len(ready) in (0, SEATS):
        return NOTHING
    gain, loss = NOT_READY_PENALTY // len(ready), NOT_READY_PENALTY // (SEATS - len(ready))
    return [gain if seat in ready else -loss for seat in range(SEATS)]


def _has_four_winds(state: State) -> bool:
    if any(len(player.river) != 1 or player.melds for player in state.players):
        return False
    first, *others = {player.river[0].pai for player in state.players}
    return first in WINDS and not others


def _exhaustive(state: State) -> HandDrawn:
    """A nagashi mangan is paid as a self-draw with no counters, in place of ready hands."""
    ready = [seat for seat, player in enumerate(state.players) if player.waits]
    mangans = [
        payments(MANGAN, seat, seat, state.round.oya)
        for seat, player in enumerate(state.players)
        if _is_nagashi(player)
    ]
    if mangans:
        deltas = [sum(each) for each in zip(*mangans, strict=True)]
        return _drawn(state, "nagashimangan", ready, deltas)
    return _drawn(state, "fanpai", ready, readiness_payments(ready))


def _is_nagashi(player: Player) -> bool:
    """Only terminals and honours discarded, and none of them called."""
    return bool(player.river) and all(
        discard.pai in ORPHANS and not discard.called for discard in player.river
    )


def _drawn(
    state: State, reason: DrawReason, shown: Collection[Seat], deltas: Sequence[int]
) -> HandDrawn:
    seated = list(enumerate(state.players))
    return HandDrawn(
        reason,
        tuple(each.hand if seat in shown else (HIDDEN,) * len(each.hand) for seat, each in seated),
        tuple(seat in shown and bool(each.waits) for seat, each in seated),
        tuple(deltas),
        paid(state.round, deltas, state.round.kyotaku).scores,
    )
