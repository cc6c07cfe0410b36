"""The figures behind a move that a person can check at the table."""

from msgspec import Struct

from gamenight_ai.mahjong.danger import safe_kinds
from gamenight_ai.mahjong.decision import Decision
from gamenight_ai.mahjong.outlook import Outlook
from gamenight_ai.mahjong.packed import EVERY, ONE, count_in, count_of, held, near, pack
from gamenight_ai.mahjong.plans import VALUE_MELD, Plan
from gamenight_ai.mahjong.race import Entry
from gamenight_ai.mahjong.wins import waited_on, waits
from gamenight_games import Seat
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.mahjong.settlement import payments
from gamenight_games.mahjong.table import SEATS
from gamenight_games.mahjong.tiles import INDEX, RED_FIVES, Tile, kind_of

THREATENING = 0.35  # the chance of being ready from which an opponent is mentioned


class Ready(Struct, frozen=True):
    waits: tuple[Tile, ...]  # the kinds of which a tile is left
    points: int  # the least that a ron pays, or 0 if none has a yaku
    furiten: bool
    with_yaku: tuple[Tile, ...]  # the waits that have one for a ron

    @property
    def takes_every_discard(self) -> bool:
        return bool(self.waits) and self.with_yaku == self.waits and not self.furiten


class Shape(Struct, frozen=True):
    plan: Plan
    steps: int  # to a ready hand
    useful: int  # the unseen tiles that make a step, or that win
    ready: Ready | None
    outlook: Outlook


class Thrown(Struct, frozen=True):
    tile: Tile
    is_dora: bool
    is_lone: bool  # whether no tile of the hand could share a set with it
    risk: float  # the chance that it deals in
    threats: tuple[Seat, ...]  # the opponents who may well be ready, the most dangerous first
    unsafe: tuple[Seat, ...]  # those of them who aren't furiten on it


class Facts(Struct, frozen=True):
    move: MahjongMove
    shape: Shape | None = None
    thrown: Thrown | None = None


def facts_of(decision: Decision, move: MahjongMove, entry: Entry | None) -> Facts:
    if not entry:
        return Facts(move)
    tile = entry.holding.discard
    return Facts(move, _shape(decision, entry), _thrown(decision, entry, tile) if tile else None)


def _shape(decision: Decision, entry: Entry) -> Shape:
    sight, holding = decision.sight, entry.holding
    lacking, masks = entry.plan.gap(pack(holding.tiles), 4 - len(holding.melds))
    if not (kinds := waited_on(holding)):
        plan = entry.plan
        if plan.triplet is not None and count_of(pack(holding.tiles), plan.triplet) >= 3:
            plan = VALUE_MELD
        return Shape(plan, lacking - 1, count_in(sight.unseen, masks & EVERY), None, entry.outlook)
    live = waits(sight, holding, entry.riichi and lacking == 1)
    base = min((each.ron.base for each in live if each.ron), default=0)
    points = payments(base, sight.seat, (sight.seat + 1) % SEATS, sight.view.oya)[sight.seat]
    declined = bool(decision.prize and (entry.staked or not holding.discard))
    missed = sight.view.furiten and (entry.staked or not holding.discard)
    furiten = kinds & (sight.river | pack([holding.discard] if holding.discard else []))
    names = tuple(dict.fromkeys(kind_of(each.tile) for each in live))
    with_yaku = tuple(dict.fromkeys(kind_of(each.tile) for each in live if each.ron))
    ready = Ready(names, points, declined or missed or bool(furiten), with_yaku)
    return Shape(entry.plan, 0, sum(each.copies for each in live), ready, entry.outlook)


def _thrown(decision: Decision, entry: Entry, tile: Tile) -> Thrown:
    view, kind = decision.sight.view, INDEX[tile]
    threats = sorted(
        decision.race.threats, key=lambda each: -each.ready * (1e-6 + each.risks[kind])
    )
    seats = tuple(each.seat for each in threats if each.ready >= THREATENING)
    return Thrown(
        tile,
        is_dora=tile in RED_FIVES or tile in view.doras,
        is_lone=not (ONE[kind] | near(ONE[kind])) & held(pack(entry.holding.tiles)),
        risk=float(sum(each.ready * each.risks[kind] for each in threats)),
        threats=seats,
        unsafe=tuple(seat for seat in seats if kind not in safe_kinds(view, seat)),
    )
