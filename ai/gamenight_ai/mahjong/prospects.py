"""Gives each hand that a decision could leave an outlook, under each plan that is worth one.

A search is slow, and a guess can't see that a narrow hand stays narrow. So the few best hands are
searched, and the rest are placed by comparison with the best, which they can then never pass.
"""

from collections.abc import Sequence

from gamenight_ai.mahjong.outlook import Outlook, Search
from gamenight_ai.mahjong.packed import pack
from gamenight_ai.mahjong.plans import (
    ANY_SHAPE,
    CLOSED,
    FLUSHES,
    VALUE_MELD,
    Plan,
    plans_with_calls,
)
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.stakes import Stakes
from gamenight_games.mahjong.tiles import RED_FIVES, kind_of

SEARCHED = {2: 4, 3: 3}  # by the tiles lacking, how many hands of a plan are searched
WORTH_A_SEARCH = 0.7  # the least share of the best promise
WITHOUT_A_DORA = 0.7  # what is left of a hand's worth
FARTHEST_TO_OPEN = 3  # the most tiles that a hand may lack after its first call, with no sure yaku


class Prospects:
    def __init__(self, sight: Sight, stakes: Stakes) -> None:
        self._sight, self._stakes = sight, stakes
        self._searches: dict[object, Search] = {}

    def search(self, holding: Holding, plan: Plan) -> Search:
        key = holding.melds, plan, *(red in holding.tiles for red in RED_FIVES)
        if key not in self._searches:
            self._searches[key] = Search(self._sight, self._stakes, holding, plan)
        return self._searches[key]

    def outlooks(self, holdings: Sequence[Holding]) -> dict[Holding, dict[Plan, Outlook]]:
        """For holdings with the same melds. Each has at least the plainest plan."""
        lacking = self._lacking(holdings)
        plain, *_ = lacking
        nearest = min(lacking[plain].values())
        found: dict[Holding, dict[Plan, Outlook]] = {holding: {} for holding in holdings}
        guesses: dict[Plan, dict[Holding, Outlook]] = {}
        for plan, by_holding in lacking.items():
            least = min(by_holding.values())
            if plan is plain or _is_in_reach(plan, least, plain, nearest):
                # A ready hand may step back, for a better wait or a yaku.
                kept = [each for each in by_holding if by_holding[each] <= max(least, 2)]
                kept = [each for each in kept if plan is plain or by_holding[each] > 1]
                guesses[plan] = {each: self._outlook(each, plan, 0) for each in kept}
        best = max(each.promise for some in guesses.values() for each in some.values())
        for plan, guessed in guesses.items():
            for holding, outlook in self._refined(plan, guessed, best).items():
                found[holding][plan] = outlook
        leader = max((some[plain] for some in found.values() if plain in some), key=_promise)
        for holding, some in found.items():
            if plain not in some:
                some[plain] = self._behind(leader, holding, plain)
        return found

    def is_worth_calling(self, holdings: Sequence[Holding]) -> bool:
        """A call must bring a yaku nearer, or make the hand ready."""
        sight = self._sight
        before, sets = pack(sight.tiles), 4 - len(sight.melds)
        opens = sight.is_closed
        closed = CLOSED.gap(before, sets)[0]
        is_value_pon = holdings[0].melds[-1].tiles[0] in sight.value_honours(sight.seat)
        for plan, by_holding in self._lacking(holdings).items():
            lacking = min(by_holding.values())
            if plan is VALUE_MELD and is_value_pon:
                return lacking <= closed
            if lacking >= plan.gap(before, sets)[0] or (plan is ANY_SHAPE and lacking > 1):
                continue
            if not opens or lacking <= min(closed - (plan not in FLUSHES), FARTHEST_TO_OPEN):
                return True
        return False

    def _lacking(self, holdings: Sequence[Holding]) -> dict[Plan, dict[Holding, int]]:
        """The plainest plan comes first."""
        lacking: dict[Plan, dict[Holding, int]] = {}
        for holding in holdings:
            hand, sets = pack(holding.tiles), 4 - len(holding.melds)
            others = plans_with_calls(self._sight, holding)
            opened = VALUE_MELD if VALUE_MELD in others else ANY_SHAPE
            for plan in dict.fromkeys([CLOSED if holding.is_closed else opened, *others]):
                lacking.setdefault(plan, {})[holding] = plan.gap(hand, sets)[0]
        return lacking

    def _refined(
        self, plan: Plan, guesses: dict[Holding, Outlook], best: float
    ) -> dict[Holding, Outlook]:
        unready = [each for each in guesses if len(guesses[each].rates) > 1]
        if not unready:
            return guesses
        unready.sort(key=lambda each: -guesses[each].promise)
        first = guesses[unready[0]]
        count = SEARCHED.get(len(first.rates), 0) * (plan is not ANY_SHAPE)
        if not count:
            return guesses
        # Every plan's best is searched, since a guess and a search don't compare.
        close = [
            each for each in unready[1:count] if guesses[each].promise >= WORTH_A_SEARCH * best
        ]
        searched = {each: self._outlook(each, plan, 1) for each in (unready[0], *close)}
        model, search = searched[unready[0]], self.search(unready[0], plan)
        scaled = {each: search.scaled(guesses[each], first, model) for each in unready}
        return guesses | scaled | searched

    def _behind(self, leader: Outlook, holding: Holding, plan: Plan) -> Outlook:
        tile = holding.discard or ""
        gives_up_dora = tile in RED_FIVES or kind_of(tile) in self._sight.view.doras
        worth = leader.worth * (WITHOUT_A_DORA if gives_up_dora else 1)
        return self.search(holding, plan).behind(pack(holding.tiles), leader.rates, worth)

    def _outlook(self, holding: Holding, plan: Plan, depth: int) -> Outlook:
        search, hand = self.search(holding, plan), pack(holding.tiles)
        if plan.gap(hand, 4 - len(holding.melds))[0] == 1:
            return search.scored(holding, False, pack([holding.discard] if holding.discard else []))
        return search.polished(hand, search.outlook(hand, depth))


def _is_in_reach(plan: Plan, lacking: int, plain: Plan, nearest: int) -> bool:
    """An open hand with no yaku must follow its plans, however far they lead."""
    slack = 1 + (plan in FLUSHES and nearest > 2)
    return plain is ANY_SHAPE or 1 < lacking <= nearest + slack


def _promise(outlook: Outlook) -> float:
    return outlook.promise
