"""Seats jansou's `SmartEfficiencyAgent` at our table, by translating events and moves."""

from collections.abc import Iterable
from functools import cache

from jansou.core.hand import MeldType
from jansou.core.notation import parse_mjai
from jansou.core.tiles import Tile, Wind
from jansou.game import actions
from jansou.game import events as theirs
from jansou.game.agents import SmartEfficiencyAgent
from jansou.game.flow import DecisionKind

from gamenight_games import Event
from gamenight_games.mahjong import events, moves
from gamenight_games.mahjong.table import Offer
from gamenight_games.mahjong.tiles import HIDDEN, WINDS
from gamenight_games.playthrough import Playthrough

CALLS = {
    events.CalledChi: MeldType.CHII,
    events.CalledPon: MeldType.PON,
    events.CalledKan: MeldType.DAIMINKAN,
}


@cache
def tile(name: str) -> Tile:
    return parse_mjai(name)[0]


def tiles(names: Iterable[str]) -> tuple[Tile, ...]:
    return tuple(map(tile, names))


class JansouSeat:
    def __init__(self, seat: int, seed: str) -> None:
        self._seat, self._agent = seat, SmartEfficiencyAgent(int.from_bytes(seed.encode()))
        self._told = 0
        self._riichi_discard: str | None = None

    def choose(self, table: Playthrough) -> moves.MahjongMove:
        for event in table.events[self._told :]:
            if translated := _event(event.seen_by(self._seat)):
                self._agent.observe(translated)
        self._told = len(table.events)
        if discard := self._riichi_discard:
            self._riichi_discard = None
            return moves.Dahai(discard)
        offer, legal = table.state.offer, table.choices(self._seat).moves
        if len(legal) == 1:
            return legal[0]
        offered: dict[actions.Action, tuple[moves.MahjongMove, str | None]] = {}
        for move in legal:
            if isinstance(move, moves.Reach):  # for jansou, riichi and its discard are one action
                ready = table.view(self._seat).ready_discards
                offered |= {actions.Riichi(tile(each.pai)): (move, each.pai) for each in ready}
            else:
                offered[_action(move, offer)] = move, None
        kind = DecisionKind.DISCARD_REACTION if offer else DecisionKind.SELF
        move, self._riichi_discard = offered[self._agent.act(self._seat, kind, list(offered))]
        return move


def _event(event: Event) -> theirs.Event | None:
    match event:
        case events.HandStarted():
            hands = tuple(None if HIDDEN in hand else tiles(hand) for hand in event.tehais)
            round = (event.oya, Wind(WINDS.index(event.bakaze)), event.kyoku, event.honba)
            marker = tile(event.dora_marker)
            return theirs.DealStart(*round, 1000 * event.kyotaku, event.scores, hands, marker)
        case events.TileDrawn(actor, pai):
            return theirs.Draw(actor, None if pai == HIDDEN else tile(pai))
        case events.Discarded(actor, pai, tsumogiri):
            return theirs.Discard(actor, tile(pai), tsumogiri)
        case events.Called(actor, target, pai, consumed):
            return theirs.Call(CALLS[type(event)], actor, target, tiles([*consumed, pai]))
        case events.ClosedKan(actor, consumed):
            return theirs.Call(MeldType.ANKAN, actor, actor, tiles(consumed))
        case events.AddedKan(actor, pai, consumed):
            return theirs.Call(MeldType.SHOUMINKAN, actor, actor, tiles([*consumed, pai]))
        case events.DoraTurned(marker):
            return theirs.IndicatorReveal(tile(marker))
    return None


def _action(move: moves.MahjongMove, offer: Offer | None) -> actions.Action:
    match move:
        case moves.Dahai():
            return actions.Discard(tile(move.pai), move.tsumogiri)
        case moves.Chi():
            return actions.Chii(tiles(move.consumed))
        case moves.Pon():
            return actions.Pon(tiles(move.consumed))
        case moves.Daiminkan():
            return actions.OpenKan()
        case moves.Ankan():
            return actions.ClosedKan(tile(move.consumed[0]).kind)
        case moves.Kakan():
            return actions.AddedKan(tile(move.pai))
        case moves.Hora():
            return actions.Ron() if offer else actions.Tsumo()
        case moves.Ryukyoku():
            return actions.NineTerminals()
    return actions.Pass()
