"""The easy and normal bots, which only build their own hands."""

from random import Random

from msgspec.structs import replace

from gamenight_ai.contract import Advice, Bot
from gamenight_ai.mahjong.packed import EVERY, count_in, pack
from gamenight_ai.mahjong.plans import ANY_SHAPE, CLOSED, VALUE_MELD, Plan, plans_with_calls
from gamenight_ai.mahjong.sequel import sequel
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_games import Choices, Seat
from gamenight_games.mahjong import Mahjong
from gamenight_games.mahjong.moves import Call, Dahai, Hora, MahjongMove, Reach, Ryukyoku
from gamenight_games.mahjong.tiles import RED_FIVES, kind_of
from gamenight_games.mahjong.view import View

HOPELESS = 14  # a whole hand, for a move that leaves no way to a yaku
NEW_DEAL = 4.5  # about what a fresh hand lacks
NEARLY_READY = 2


class _Builder(Bot[Mahjong, View, MahjongMove]):
    def explain(
        self, view: View, seat: Seat, choices: Choices[MahjongMove], random: Random
    ) -> Advice[MahjongMove]:
        advice, moves = self.rank(view, seat, choices, random), []
        for rated in advice.moves:
            if following := sequel(self.game, view, seat, rated.move):
                discard = self.choose(following[0], seat, following[1], random)
                rated = replace(rated, then=(discard,))
            moves.append(rated)
        return Advice(tuple(moves), advice.unit)


class Easy(_Builder):
    """Makes any discard that keeps it nearest to a ready hand, and never calls or defends.

    A value is minus the tiles that the hand lacks.
    """

    def rank(
        self, view: View, seat: Seat, choices: Choices[MahjongMove], random: Random
    ) -> Advice[MahjongMove]:
        sight = Sight(view, seat)
        moves = random.sample(choices.moves, len(choices.moves))
        moves.sort(key=lambda move: not isinstance(move, Reach))
        return Advice.of(((move, -self._lacking(sight, move)) for move in moves), "tiles")

    def _lacking(self, sight: Sight, move: MahjongMove) -> int:
        if isinstance(move, Hora):
            return 0
        if isinstance(move, Call | Ryukyoku):
            return HOPELESS
        return min(
            CLOSED.gap(pack(each.tiles), 4 - len(each.melds))[0] for each in sight.holdings(move)
        )


class Normal(_Builder):
    """Keeps the most useful tiles, calls only with a yaku in sight, and never defends.

    A value is minus the tiles that the hand can expect to lack after its next draw or this call.
    """

    def rank(
        self, view: View, seat: Seat, choices: Choices[MahjongMove], random: Random
    ) -> Advice[MahjongMove]:
        sight = Sight(view, seat)
        moves = sorted(choices.moves, key=lambda move: _reluctance(view, move))
        return Advice.of(((move, -self._lacking(sight, move)) for move in moves), "tiles")

    def _lacking(self, sight: Sight, move: MahjongMove) -> float:
        if isinstance(move, Hora):
            return 0
        if isinstance(move, Ryukyoku):
            return NEW_DEAL
        # A call takes the place of a draw, so there the useful tiles only break ties.
        draws = 0.001 if isinstance(move, Call) else 1
        expected: list[float] = [HOPELESS]
        for holding in sight.holdings(move):
            for plan in _plans(sight, holding, move):
                lacking, masks = plan.gap(pack(holding.tiles), 4 - len(holding.melds))
                if not _opens_too_soon(sight, move, plan, lacking):
                    chance = count_in(sight.unseen, masks & EVERY) / sight.unseen_count
                    expected.append(lacking - draws * chance)
        return min(expected)


def _plans(sight: Sight, holding: Holding, move: MahjongMove) -> list[Plan]:
    if holding.is_closed:
        return [CLOSED]
    return plans_with_calls(sight, holding) or ([] if isinstance(move, Call) else [ANY_SHAPE])


def _opens_too_soon(sight: Sight, move: MahjongMove, plan: Plan, lacking: int) -> bool:
    """Riichi is given up only for a certain yaku, or for a hand that is nearly there."""
    opens = isinstance(move, Call) and sight.is_closed
    return opens and plan is not VALUE_MELD and lacking > NEARLY_READY


def _reluctance(view: View, move: MahjongMove) -> int:
    """Among equals: riichi and kans, then honours, and dora last of all."""
    if not isinstance(move, Dahai):
        return 0
    if move.pai in RED_FIVES or kind_of(move.pai) in view.doras:
        return 9
    rank = int(move.pai[0]) if move.pai[0].isdigit() else 0
    return 1 + min(rank, 10 - rank)
