"""Who pays what for a win."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight_games.mahjong.events import Won
from gamenight_games.mahjong.scoring import value_of
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.table import SEATS, STICK, Meld, Round, seats_after
from gamenight_games.mahjong.tiles import DRAGONS, WINDS, Tile
from gamenight_games.mahjong.wins import win_on
from gamenight_games.wire import Seat

COUNTER = 300


def paid(round: Round, deltas: Sequence[int], kyotaku: int) -> Round:
    scores = tuple(score + delta for score, delta in zip(round.scores, deltas, strict=True))
    return replace(round, scores=scores, kyotaku=kyotaku)


def settle_wins(state: State, winners: Sequence[Seat], tile: Tile) -> tuple[Round, list[Won]]:
    """Of two winners, the first after the discarder takes the counters and the sticks."""
    round, honba, events = state.round, state.round.honba, []
    for seat in winners:
        win = win_on(state, seat, tile)
        value = value_of(win)
        assert value, "only a hand with a yaku is offered a win"
        liable = liable_for(win.melds)
        points = payments(value.base, seat, state.turn, round.oya, 0, liable)[seat]
        deltas = payments(value.base, seat, state.turn, round.oya, honba, liable)
        deltas[seat] += round.kyotaku * STICK
        round, honba = paid(round, deltas, kyotaku=0), 0
        won = Won(
            actor=seat,
            target=state.turn,
            pai=tile,
            hora_tehais=win.hand,
            melds=win.melds,
            dora_markers=win.markers,
            uradora_markers=win.ura_markers,
            yakus=value.yakus,
            fan=value.han,
            fu=value.fu,
            limit=value.limit,
            hora_points=points,
            pao=liable,
            deltas=tuple(deltas),
            scores=round.scores,
        )
        events.append(won)
    return round, events


def payments(
    base: int, winner: Seat, target: Seat, dealer: Seat, honba: int = 0, liable: Seat | None = None
) -> list[int]:
    """What each seat gains from a win on the target's tile, which may be the winner's own."""
    deltas = [0] * SEATS
    whole = _rounded(base * (6 if winner == dealer else 4))
    if liable is not None:
        # The liable seat pays for a self-draw, shares a ron, and pays the counters.
        deltas[liable] -= whole // 2 + honba * COUNTER
        deltas[liable if target == winner else target] -= whole // 2
    elif target != winner:
        deltas[target] -= whole + honba * COUNTER
    else:
        for seat in seats_after(winner):
            share = _rounded(base * (2 if dealer in (seat, winner) else 1))
            deltas[seat] -= share + honba * COUNTER // 3
    deltas[winner] = -sum(deltas)
    return deltas


def liable_for(melds: Sequence[Meld]) -> Seat | None:
    """Whoever gave the last meld of all three dragons or all four winds."""
    for family in (DRAGONS, WINDS):
        laid = [meld for meld in melds if meld.tiles[0] in family]
        if len(laid) == len(family):
            return laid[-1].target
    return None


def _rounded(points: int) -> int:
    return -(-points // 100) * 100
