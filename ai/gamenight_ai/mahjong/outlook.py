"""Looks ahead along the draws that bring a hand nearer, to see how fast it is and how valuable."""

from collections.abc import Sequence
from typing import NamedTuple

from gamenight_ai.mahjong.han import Setting, han_and_fu, likely_han
from gamenight_ai.mahjong.packed import (
    EVERY,
    HONOURS,
    ONE,
    OUTSIDE,
    completing_runs,
    count_in,
    count_of,
    held,
    kinds_in,
    near,
    pack,
    paired,
)
from gamenight_ai.mahjong.plans import ALL_TRIPLETS, ANY_SHAPE, CLOSED, Plan
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.stakes import Stakes
from gamenight_ai.mahjong.wins import waited_on, waits
from gamenight_games.mahjong.tiles import INDEX, RED_FIVES

# How often the three opponents discard a tile, for each time that the seat draws it.
DISCARDED = (2.0, 1.6, 1.25, 1.1, 2.3)  # terminals, 2 and 8, 3 and 7, 4 to 6, honours
WARNED = 1.0  # a factor, once a riichi has warned them
UNWARNED = 1.25  # a factor, when none has
SAFE_ELSEWHERE = 1.0  # a factor, for a tile that is safe against somebody else's riichi
PON = 1.3
OUTSIDE_PON = 2.3
CHI = 0.65

HURRY = 0.08  # the chance in each turn that the hand ends first, apart from the wall's end
WITHOUT_A_PAIR = 0.85  # such a hand has many useful tiles now, and few later
SECOND_BEST = 0.9  # how fast a hand is once it has made up a lost step, beside the best one
# What a draw counts for that brings no step, for a hand that lacks two tiles, three and more.
NEIGHBOUR = (0.05, 0.08, 0.12)
VALUE_PAIR = (0.1, 0.5, 1.2)

# The steps beyond the search.
USUAL = (5.8, 15.5, 26, 43, 62, 72, 80)  # useful tiles among 110 unseen, by how many are lacking
FARTHEST = len(USUAL)
IMPROVING = 0.8  # the useful tiles that each shape gains by then
CALLING = 1.6  # how much faster calls make a step
WINNING = 2.3  # how much faster rons make the last one
OPEN_WINNING = 1.1  # a factor on that
LONE_DORA = 0.5  # the chance that one with no neighbour has to go
LONE_RED = 0.4

_SORTS = (0, 1, 2, 3, 3, 3, 2, 1, 0) * 3 + (4,) * 7


class Outlook(NamedTuple):
    rates: tuple[float, ...]  # the chance of each step in a turn: the win first, the next one last
    worth: float  # of the win
    promise: float  # both in one figure, to choose among discards


class Search:
    """For hands with the same melds and red fives, under one plan."""

    def __init__(self, sight: Sight, stakes: Stakes, holding: Holding, plan: Plan) -> None:
        view = sight.view
        self._sight, self._stakes, self._plan = sight, stakes, plan
        self._setting = Setting.of(sight, holding, plan.closed)
        self._sets = 4 - len(holding.melds)
        self._doras = [ONE[INDEX[dora]] for dora in view.doras]
        self._reds = pack(tile for tile in holding.tiles if tile in RED_FIVES)
        self._melded_doras = sum(count_in(self._setting.melded, dora) for dora in self._doras)
        self._melded_doras += sum(tile in RED_FIVES for tile in holding.melded)
        self._hurry = HURRY + 1.6 / (view.tiles_left / 4 + 1)
        self._relief = 1.5 * stakes.stick  # what a win saves, beside its points
        self._known: dict[tuple[int, int], Outlook] = {}

    def outlook(self, hand: int, depth: int) -> Outlook:
        """`depth` draws are followed, and the rest is guessed."""
        if (hand, depth) not in self._known:
            lacking, masks = self._plan.gap(hand, self._sets)
            useful = masks & held(self._sight.unseen)
            if lacking == 1:
                found = self._ready(hand)
            elif depth and useful:
                found = self._follow(hand, useful, depth)
            else:
                found = self._guess(hand, min(lacking, FARTHEST), useful)
            self._known[hand, depth] = found
        return self._known[hand, depth]

    def scored(self, holding: Holding, riichi: bool, barred: int) -> Outlook:
        """For a hand that a move leaves ready. A wait among the kinds `barred` is furiten."""
        furiten = waited_on(holding) & (self._sight.river | barred)
        wins: list[tuple[float, float]] = []
        for wait in waits(self._sight, holding, riichi):
            if wait.tsumo:
                wins.append((wait.copies, self._stakes.scored(wait.tsumo, riichi, True)))
            if wait.ron and not furiten:
                offered = wait.copies * self._discarded(INDEX[wait.tile], riichi)
                wins.append((offered, self._stakes.scored(wait.ron, riichi, False)))
        return self._winning(wins)

    def _ready(self, hand: int) -> Outlook:
        """As `scored`, by the quick count, for a hand that the search foresees."""
        closed = self._plan.closed
        wins: list[tuple[float, float]] = []
        waited = (CLOSED if closed else ANY_SHAPE).gap(hand, self._sets)[1] & EVERY
        for kind in kinds_in(waited & held(self._sight.unseen)):
            copies, complete = count_of(self._sight.unseen, kind), hand + ONE[kind]
            han, fu = han_and_fu(complete, kind, self._setting)
            if han or closed:
                drawn_fu = fu if fu == 25 else max(fu - 10 * closed, 20 if han else 30)
                han += self._dora_count(complete)
                wins.append((copies, self._stakes.win(han + closed, drawn_fu, closed)[1]))
                if not waited & self._sight.river:
                    offered = copies * self._discarded(kind, closed)
                    wins.append((offered, self._stakes.win(han, fu, closed)[0]))
        return self._winning(wins)

    def _discarded(self, kind: int, riichi: bool) -> float:
        often = DISCARDED[_SORTS[kind]] * (WARNED if riichi else UNWARNED)
        return often * SAFE_ELSEWHERE if ONE[kind] & self._sight.riichi_rivers else often

    def _winning(self, wins: Sequence[tuple[float, float]]) -> Outlook:
        """From each way to win: how many tiles it counts for, and its worth."""
        tiles, total = sum([count for count, _ in wins]), sum([n * worth for n, worth in wins])
        return self._outlook((tiles / self._sight.unseen_count,), total / tiles if tiles else 0)

    def polished(self, hand: int, outlook: Outlook) -> Outlook:
        """Adds what the search leaves out: draws that improve a shape but bring it no nearer."""
        far, unseen = min(len(outlook.rates), 4) - 2, self._sight.unseen
        kinds, useful = held(hand) & self._plan.usable, self._plan.gap(hand, self._sets)[1]
        around = (near(kinds) | kinds) & self._plan.usable & ~useful
        tiles = count_in(unseen, around) * NEIGHBOUR[far]
        lone_honours = kinds & held(self._setting.valued) & ~paired(hand) & paired(unseen)
        tiles += count_in(unseen, lone_honours) * VALUE_PAIR[far]
        rate = outlook.rates[-1] + tiles / self._sight.unseen_count
        return self._outlook((*outlook.rates[:-1], rate), outlook.worth)

    def scaled(self, guess: Outlook, model_guess: Outlook, model: Outlook) -> Outlook:
        """Corrects a guess as far as a search corrected that of a similar hand."""
        steps = zip(guess.rates, model_guess.rates, model.rates, strict=True)
        rates = tuple([rate * found / guessed if guessed else 0 for rate, guessed, found in steps])
        worth = guess.worth + model.worth - model_guess.worth
        return self._outlook(rates, min(worth, model.worth))

    def behind(self, hand: int, rates: tuple[float, ...], worth: float) -> Outlook:
        """For a hand that needs one more step than the best, whose `rates` these are."""
        useful = count_in(self._sight.unseen, self._plan.gap(hand, self._sets)[1] & EVERY)
        later = [rate * SECOND_BEST for rate in rates]
        return self._outlook((*later, useful / self._sight.unseen_count), worth)

    def _follow(self, hand: int, useful: int, depth: int) -> Outlook:
        pons, chis = self._callable(hand)
        branches = []
        for kind in kinds_in(useful):
            one = ONE[kind]
            calls = (
                (OUTSIDE_PON if one & OUTSIDE else PON) if one & pons else CHI * bool(one & chis)
            )
            lacking, masks = self._plan.gap(hand + one, self._sets)
            hands = [hand + one - ONE[spare] for spare in kinds_in(masks >> 1 & EVERY)]
            if lacking > 1:  # a guess is too rough to repay being made for each
                hands = [max(hands, key=self._width)]
            after = [self.outlook(each, depth - 1) for each in hands]
            weight = count_of(self._sight.unseen, kind) * (1 + calls)
            branches.append((weight, max(after, key=lambda outlook: outlook.promise)))
        return self._blend(branches)

    def _width(self, hand: int) -> float:
        useful = count_in(self._sight.unseen, self._plan.gap(hand, self._sets)[1] & EVERY)
        return useful * (2 + self._dora_count(hand))

    def _blend(self, branches: list[tuple[float, Outlook]]) -> Outlook:
        """One chain of steps that promises as much as the branches do together."""
        hurry, tiles = self._hurry, sum(weight for weight, _ in branches)
        rates = [tiles / self._sight.unseen_count]
        weights = [weight for weight, _ in branches]
        for step in reversed(range(len(branches[0][1].rates))):
            before = sum(weights)
            weights = [
                weight * outlook.rates[step] / (outlook.rates[step] + hurry)
                for weight, (_, outlook) in zip(weights, branches, strict=True)
            ]
            chance = sum(weights) / before if before else 0
            rates.insert(0, hurry * chance / (1 - chance))
        total = sum(
            weight * each.worth for weight, (_, each) in zip(weights, branches, strict=True)
        )
        return self._outlook(tuple(rates), total / sum(weights) if total else 0)

    def _guess(self, hand: int, lacking: int, useful: int) -> Outlook:
        plan, unseen, count = self._plan, self._sight.unseen, self._sight.unseen_count
        pons, chis = self._callable(hand)
        drawn = count_in(unseen, useful)
        called = CHI * count_in(unseen, useful & chis & ~pons)
        called += PON * count_in(unseen, useful & pons & ~OUTSIDE)
        called += OUTSIDE_PON * count_in(unseen, useful & pons & OUTSIDE)
        calls = CALLING if plan.has_yaku and not plan.closed and plan is not ALL_TRIPLETS else 1
        # Each step uses up one of the shapes that now give useful tiles, and a few others improve.
        later = [
            min(USUAL[step - 1], (drawn / lacking + IMPROVING) * step) for step in range(1, lacking)
        ]
        if not paired(hand) & plan.usable:
            later = [tiles * WITHOUT_A_PAIR for tiles in later]
        win = later[0] * WINNING * (1 if plan.closed else OPEN_WINNING * plan.has_yaku)
        steps = [tiles * (calls if step < 2 else 1) for step, tiles in enumerate(later[1:])]
        rates = (*(tiles / 110 for tiles in (win, *steps)), (drawn + called) / count)
        han = likely_han(hand, plan, self._setting) + self._likely_doras(hand) + 0.06 * lacking
        ron = self._stakes.win(han, 40 if plan.closed and han < 1 else 30, plan.closed)[0]
        tsumo = self._stakes.win(han + plan.closed, 30, plan.closed)[1]
        return self._outlook(rates, 0.6 * ron + 0.4 * tsumo)

    def _callable(self, hand: int) -> tuple[int, int]:
        """The kinds that the plan would pon, and those that it would chi."""
        if self._plan.closed:
            return 0, 0
        runs = 0 if self._plan is ALL_TRIPLETS else completing_runs(held(hand) & self._plan.usable)
        return paired(hand), runs

    def _dora_count(self, hand: int) -> int:
        doras = sum([count_in(hand, dora) for dora in self._doras])
        return doras + (held(hand) & self._reds).bit_count() + self._melded_doras

    def _likely_doras(self, hand: int) -> float:
        """One with no neighbour may well have to go."""
        hand &= 15 * self._plan.usable
        kinds = held(hand)
        lone = kinds & ~paired(hand) & ~near(kinds)
        doubtful = sum(
            [0.7 if dora & HONOURS else LONE_DORA for dora in self._doras if dora & lone]
        )
        return self._dora_count(hand) - doubtful - LONE_RED * (self._reds & lone).bit_count()

    def _outlook(self, rates: tuple[float, ...], worth: float) -> Outlook:
        promise = worth + self._relief
        for rate in rates:
            promise *= rate / (rate + self._hurry)
        return Outlook(rates, worth, promise)
