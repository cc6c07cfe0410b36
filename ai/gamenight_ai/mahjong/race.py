"""Push or fold: plays the rest of the hand out as a race, for all of a turn's options at once.

A state is the draws left, the steps that the hand still needs, and whether an opponent is ready.
Working back from the last draw, a hand that isn't in riichi may fold whenever that is better.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from msgspec import Struct

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong.danger import read_threats
from gamenight_ai.mahjong.outlook import Outlook
from gamenight_ai.mahjong.packed import unpacked
from gamenight_ai.mahjong.plans import Plan
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.stakes import Stakes
from gamenight_games.mahjong.table import SEATS, seats_after
from gamenight_games.mahjong.tiles import INDEX, KINDS, RED_FIVES
from gamenight_games.mahjong.wall import HAND_SIZE

WINS_ELSEWHERE = 0.1  # a ready opponent's chance in each turn to win without our help
LATECOMERS = 0.3  # how many more opponents are ready, on average, while the first waits
USUAL_RISK = 0.055  # of a tile drawn at random, against one ready hand
SAFE_DRAWS = 0.4  # the share of draws that can be discarded at no risk
# The chance that a folding hand must spend its safest tile, its second safest, and so on.
SPENT = np.array([0.6, 0.38, 0.23, 0.13, 0.07])
FOLDING = 1.0  # a factor on those
PUSHING = 1.0  # a factor on the risk of later draws, against the hands that are ready now
WARINESS = 1.0  # a factor on the risk of this discard
READY_AT_THE_END = 0.45  # an opponent's chance, if the wall runs out
USUAL_FOLD = 0.025  # the chance that a hand with no tiles kept for it deals in while it folds
FORESIGHT = 0.2  # how far a later fold depends on the tiles that are held now
EXPOSURE = 0.2  # how much more folding costs with each meld
RIICHI_HAN = 3.1  # what a hand that isn't ready yet will be worth
DORA_COST = 1.35  # how much more a hand costs with one more han
ONSET = 0.024  # by how much the chance that somebody gets ready grows with each turn


class Entry(Struct, frozen=True):
    """One way to go on with the hand."""

    holding: Holding
    plan: Plan
    outlook: Outlook
    draws: int  # that the seat has left
    delay: float  # the share of a turn that the others play before the first of them
    riichi: bool  # whether the hand is in riichi once it is ready
    staked: bool = False  # whether that riichi's stick is paid already
    new_dora: bool = False  # whether a kan turns one up


class Race:
    def __init__(self, sight: Sight, stakes: Stakes) -> None:
        self._sight, self._stakes = sight, stakes
        threats = self.threats = read_threats(sight)
        ready = np.array([threat.ready for threat in threats]) + 1e-6
        self._risks = np.array([threat.risks for threat in threats])
        self._ready = ready
        self.alarm = 1 - prod(np.maximum(1 - ready, 0))  # the chance that anybody is ready
        # Given that somebody is: how many each opponent counts for, now and over the hand.
        self._share = np.minimum(ready / self.alarm, 1)
        late = (1 - self._share) * LATECOMERS / 2
        self._losses = np.array([stakes.loss(each.han, each.seat) for each in threats])
        unseen = unpacked([sight.unseen])[0]
        pushed = PUSHING * self._share * (self._risks @ unseen) / sight.unseen_count
        hans = [threat.han for threat in threats]
        self._now = self._pressure([(self._share, pushed, hans), (late, late * USUAL_RISK, None)])
        anybody = np.full(3, (1 + LATECOMERS) / 3)
        self._later = self._pressure([(anybody, anybody * USUAL_RISK, None)])
        at_the_end = [0.0] * SEATS
        for threat in threats:
            at_the_end[threat.seat] = max(threat.ready, READY_AT_THE_END)
        self._drawn = [stakes.draw(ready, at_the_end) for ready in (False, True)]

    def _pressure(
        self, parts: Sequence[tuple[Floats, Floats, Sequence[float] | None]]
    ) -> tuple[float, float, float, float]:
        """In each turn: the chance that another wins, and the cost; the same for dealing in."""
        seat, stakes = self._sight.seat, self._stakes
        count = elsewhere = risk = cost = 0.0
        for shares, risks, hans in parts:
            for number, other in enumerate(seats_after(seat)):
                han = hans[number] if hans else RIICHI_HAN
                count += shares[number]
                elsewhere += shares[number] * stakes.bystander(han, other)
                risk += risks[number]
                cost += risks[number] * stakes.loss(han, other)
        return 1 - (1 - WINS_ELSEWHERE) ** count, elsewhere / count, risk, cost / max(risk, 1e-9)

    def values(self, entries: Sequence[Entry]) -> Floats:
        """What each entry can expect, its discard's risk included."""
        doras = np.ones(len(KINDS))
        doras[[INDEX[dora] for dora in self._sight.view.doras]] = DORA_COST
        costs = self._risks * self._losses[:, None] * doras  # by opponent and kind
        folds = _fold_costs(np.vstack([self._share @ costs, costs]), entries)
        # By the time that somebody gets ready, the hand's safe tiles will partly have changed.
        later = folds[1:].mean(axis=0)
        later = FORESIGHT * later + (1 - FORESIGHT) * USUAL_FOLD * self._later[3]
        exposure = 1 + EXPOSURE * np.array([len(each.holding.melds) for each in entries])
        going_on = self._run(entries, folds[0] * exposure, later * exposure)
        risks, losses = WARINESS * self._ready @ self._risks, WARINESS * self._ready @ costs
        for number, entry in enumerate(entries):
            if tile := entry.holding.discard:
                loss = losses[INDEX[tile]] * (DORA_COST if tile in RED_FIVES else 1)
                going_on[number] = going_on[number] * max(1 - risks[INDEX[tile]], 0) + loss
        return going_on

    def _run(self, entries: Sequence[Entry], folds_now: Floats, folds_later: Floats) -> Floats:
        """Arrays are by table (ready now, ready later, calm), entry, and steps beyond ready."""
        steps = np.array([len(each.outlook.rates) - 1 for each in entries])
        rates = np.zeros((len(entries), steps.max() + 1))
        for row, entry in zip(rates, entries, strict=True):
            row[: len(entry.outlook.rates)] = entry.outlook.rates
        rates = np.minimum(rates, 0.9)
        riichi = np.array([each.riichi for each in entries])
        stick = self._stakes.stick * (riichi & [not each.staked for each in entries])
        locked = np.zeros(rates.shape, bool)
        locked[:, 0] = riichi
        dearer = np.where([each.new_dora for each in entries], DORA_COST, 1)[:, None]
        hazard, elsewhere, risk, loss = np.array([self._now, self._later]).T[:, :, None, None]
        elsewhere, loss = np.minimum(elsewhere, elsewhere * dearer), loss * dearer
        fold_cost = np.array([folds_now, folds_later])[:, :, None] * dearer
        draws, delays = np.array([(each.draws, each.delay) for each in entries]).T

        outrun = 1 - rates / 2 * (np.arange(rates.shape[1]) == 0)  # our ron may come first

        value = np.full((3, *rates.shape), self._drawn[0])
        value[:, :, 0] = self._drawn[1]
        waiting = np.full(fold_cost.shape, self._drawn[0])  # folded, with safe tiles without end
        nearer = np.empty_like(value)
        nearer[:, :, 0] = np.array([each.outlook.worth for each in entries]) + stick
        result, rows = np.zeros(len(entries)), np.arange(len(entries))
        for left in range(int(draws.max()) + 1):
            fold = waiting + fold_cost * min(left / 3, 1)
            if (done := draws == left).any():
                ours = value[:, rows, steps] - stick * (steps == 0)
                ours[0] = np.where(locked[rows, steps], ours[0], np.maximum(ours[0], fold[0, :, 0]))
                result = np.where(done, self.alarm * ours[0] + (1 - self.alarm) * ours[2], result)
            # The discard that follows a draw: into the same state, or into one a step nearer.
            stays, arrives = value.copy(), value.copy()
            arrives[:, :, 0] -= stick
            pushed = value[:2] + risk * (loss - value[:2])
            stays[:2] = np.where(locked, pushed, _push_or_fold(value[:2], fold, risk, loss))
            arrives[:2] = _push_or_fold(arrives[:2], fold, risk, loss)
            nearer[:, :, 1:] = arrives[:, :, :-1]
            value = stays + rates * (nearer - stays)
            # The others' turns before that draw.
            share = np.where(draws == left + 1, delays, 1)[:, None]
            value[:2] += hazard * share * outrun * (elsewhere - value[:2])
            value[2] += _onset(left) * share * (value[1] - value[2])
            waiting = waiting + hazard * share * (elsewhere - waiting)
        return result


def _fold_costs(costs: Floats, entries: Sequence[Entry]) -> Floats:
    """By each row of costs, and entry. Once a tile has passed, its twins are safe."""
    kinds = np.zeros((len(entries), HAND_SIZE), int)
    shares = np.zeros(kinds.shape)
    for row, entry in enumerate(entries):
        held = [INDEX[tile] for tile in entry.holding.tiles]
        passed = INDEX.get(entry.holding.discard or "")
        # A hand that has called has fewer tiles, and must spend its draws as they come.
        kinds[row] = held + [-1] * (HAND_SIZE - len(held))
        shares[row] = [(kind != passed) / held.count(kind) for kind in held] + [1] * (
            HAND_SIZE - len(held)
        )
    costs = np.hstack([costs, costs.min(axis=1, keepdims=True)])
    safest = -np.sort(-costs[:, kinds] * shares)[:, :, : len(SPENT)]
    return np.asarray(FOLDING * safest @ SPENT)


def _push_or_fold(value: Floats, fold: Floats, risk: Floats, loss: Floats) -> Floats:
    """The hand sees its draw before it chooses."""
    pushed = value + risk / (1 - SAFE_DRAWS) * (loss - value)
    return SAFE_DRAWS * np.maximum(value, fold) + (1 - SAFE_DRAWS) * np.maximum(pushed, fold)


def _onset(draws_left: int) -> float:
    """The chance in one turn that the first opponent gets ready."""
    return min(max(ONSET * (15 - draws_left), 0.01), 0.25)
