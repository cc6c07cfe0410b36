"""Weighs the moves of one decision by what they do for the seat's final place."""

from itertools import chain

from msgspec import Struct

from gamenight_ai.mahjong.outlook import Outlook
from gamenight_ai.mahjong.packed import EVERY, pack
from gamenight_ai.mahjong.plans import ANY_SHAPE, CLOSED, Plan
from gamenight_ai.mahjong.prospects import Prospects
from gamenight_ai.mahjong.race import Entry, Race
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.stakes import stakes_of
from gamenight_ai.mahjong.wins import prize
from gamenight_games.mahjong.moves import (
    Ankan,
    Call,
    Daiminkan,
    Hora,
    Kakan,
    MahjongMove,
    NoCall,
    Reach,
    Ryukyoku,
)
from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.rounds import dealers_to_come
from gamenight_games.mahjong.table import SEATS

SECOND_PLAN = 0.25  # what it adds to a hand to have another plan that is as good
CALL_TOLL = 0.1  # in riichi sticks: what a call gives away, and the ways that it closes
IDLE_CALL = 1.0  # in riichi sticks: what a call loses that brings no yaku nearer
KAN_GAIN = 1.2  # what a kan's dora does for our own hand
TIE = 1e-9  # so that a tile is let pass when nothing is at stake
LAST_PLACE = 0.25  # a value below which a win in the last hand is as good as no win


class Weighed(Struct, frozen=True):
    move: MahjongMove
    value: float  # the opponents that the seat can expect to finish above
    entry: Entry | None = None  # the best way on, unless the hand ends or the call is idle


class Decision:
    def __init__(self, sight: Sight, length: Length, moves: tuple[MahjongMove, ...]) -> None:
        self.sight, self.stakes = sight, stakes_of(sight.view.round, length, sight.seat)
        self.race = Race(sight, self.stakes)
        self._moves, self._prospects = moves, Prospects(sight, self.stakes)
        first = moves[0]
        self.may_declare = any(isinstance(move, Reach) for move in moves)
        self.prize = None
        if isinstance(first, Hora) and first.pai:
            self.prize = prize(sight, self.stakes, first.pai)

    def ranked(self) -> list[Weighed]:
        """The best move first."""
        weighed, most = self._weighed(), SEATS - 1.0
        if self.prize and not self._is_last_anyway(self.prize.standing):
            most = self.prize.standing  # a sure win is never traded for an estimate
            weighed[1:] = sorted(weighed[1:], key=lambda each: -each.value)
        else:
            weighed.sort(key=lambda each: -each.value)
        return [Weighed(each.move, min(max(each.value, 0), most), each.entry) for each in weighed]

    def _is_last_anyway(self, standing: float) -> bool:
        last_hand = dealers_to_come(self.stakes.round, self.stakes.length) <= 0
        return standing < LAST_PLACE if last_hand else standing == 0

    def _weighed(self) -> list[Weighed]:
        stakes, entries = self.stakes, self._entries()
        changes = iter(self.race.values(list(chain.from_iterable(entries))).tolist())
        going_on: list[Weighed | None] = []
        for move, some in zip(self._moves, entries, strict=True):
            toll = CALL_TOLL * stakes.stick + TIE if isinstance(move, Call) else 0
            values = [stakes.standing + next(changes) - toll for _ in some]
            best = max(values, default=0)
            going_on.append(Weighed(move, best, some[values.index(best)]) if some else None)
        last = going_on[-1]
        assert last, "the last move is a discard or a pass"
        return [
            found or Weighed(move, self._unsearched(move, last.value))
            for move, found in zip(self._moves, going_on, strict=True)
        ]

    def _unsearched(self, move: MahjongMove, passing: float) -> float:
        if isinstance(move, Call):
            return passing - IDLE_CALL * self.stakes.stick - TIE
        if isinstance(move, Hora) and self.prize:
            return self.prize.standing
        return self.stakes.standing  # the hand is dealt again

    def _entries(self) -> list[list[Entry]]:
        """For each move, the ways in which the hand may go on."""
        holdings = [self._left_by(move) for move in self._moves]
        by_melds: dict[object, dict[Holding, None]] = {}
        for holding in chain.from_iterable(holdings):
            by_melds.setdefault(holding.melds, {})[holding] = None
        outlooks: dict[Holding, dict[Plan, Outlook]] = {}
        for alike in by_melds.values():
            outlooks |= self._prospects.outlooks(list(alike))
        return [
            [entry for holding in some for entry in self._ways(move, holding, outlooks[holding])]
            for move, some in zip(self._moves, holdings, strict=True)
        ]

    def _left_by(self, move: MahjongMove) -> list[Holding]:
        """Nothing for a move that ends the hand, or for a call that isn't worth weighing."""
        if isinstance(move, Hora | Ryukyoku):
            return []
        view, holdings = self.sight.view, self.sight.holdings(move)
        if isinstance(move, Daiminkan):  # it turns up dora for everybody, and brings nothing nearer
            return holdings if view.waits and not self.sight.is_closed else []
        if isinstance(move, Call) and not self._prospects.is_worth_calling(holdings):
            return []
        return holdings

    def _ways(
        self, move: MahjongMove, holding: Holding, outlooks: dict[Plan, Outlook]
    ) -> list[Entry]:
        view, seat = self.sight.view, self.sight.seat
        in_riichi = bool(view.riichi[seat]) or isinstance(move, Reach)
        is_kan = isinstance(move, Ankan | Kakan | Daiminkan)
        draws, delay = view.tiles_left // SEATS, 1.0
        if is_kan:
            draws, delay = (view.tiles_left - 1) // SEATS + 1, 0
        elif view.offer and isinstance(move, NoCall):
            between = (seat - view.offer.actor) % SEATS - 1
            draws, delay = (view.tiles_left - between + 3) // SEATS, between / 3
        if in_riichi:
            outlooks = {CLOSED: self._in_riichi(holding)}
        best = sorted(outlooks, key=lambda plan: -outlooks[plan].promise)[:2]
        if ANY_SHAPE in outlooks and ANY_SHAPE not in best:
            best.append(ANY_SHAPE)  # it may be paid for being ready, which its promise leaves out
        entries = []
        for plan in best:
            rates, worth, promise = outlooks[plan]
            others = [outlooks[each].promise for each in best if each is not plan]
            if others and promise > 0 and len(rates) > 1:
                worth += abs(worth) * SECOND_PLAN * min(max(others) / promise, 1)
            outlook = Outlook(rates, worth * (KAN_GAIN if is_kan else 1), promise)
            riichi = in_riichi or (plan.closed and len(rates) > 1)
            staked = view.riichi[seat] == "accepted"
            entries.append(Entry(holding, plan, outlook, draws, delay, riichi, staked, is_kan))
        return entries

    def _in_riichi(self, holding: Holding) -> Outlook:
        view = self.sight.view
        for_good = view.riichi[self.sight.seat] == "accepted" and (view.furiten or self.prize)
        barred = EVERY if for_good else pack([holding.discard] if holding.discard else [])
        return self._prospects.search(holding, CLOSED).scored(holding, True, barred)
