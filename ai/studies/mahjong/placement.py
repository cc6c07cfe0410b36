"""Fits the placement model to games that are put together from recorded hands, drawn at random.

python -m studies.mahjong.placement games.jsonl
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
from msgspec import Struct

from gamenight_ai.arrays import Floats
from gamenight_ai.mahjong.placement import Placement, to_come
from gamenight_games.mahjong import events
from gamenight_games.mahjong.draws import EXHAUSTIVE
from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.rounds import HowEnded, closed, next_round, places
from gamenight_games.mahjong.settlement import paid, payments
from gamenight_games.mahjong.table import SEATS, STICK, Round
from gamenight_games.playthrough import Playthrough
from studies.mahjong.fitting import fit
from studies.mahjong.selfplay import replayed


class Result(Struct):
    """A hand apart from its game: seats count from the dealer, and no counters are paid."""

    deltas: list[int]
    ahead: list[int]
    how: HowEnded = "won"
    target: int = 0
    sticks: int = 0


def results(table: Playthrough) -> Iterator[Result]:
    for event in table.events:
        match event.seen_by(None):
            case events.HandStarted(oya=dealer, honba=honba, kyotaku=sticks):
                hand, seats = Result([0] * SEATS, []), np.roll(range(SEATS), -dealer).tolist()
            case events.RiichiAccepted(actor):
                hand.deltas[seats.index(actor)] -= STICK
                hand.sticks += 1
            case events.Won(actor=actor, target=target, deltas=deltas):
                hand.ahead.append(seats.index(actor))
                hand.target = seats.index(target)
                extras = _extras(hand, honba, sticks) if len(hand.ahead) == 1 else [0] * SEATS
                for wind, seat in enumerate(seats):
                    hand.deltas[wind] += deltas[seat] - extras[wind]
            case events.HandDrawn(reason, _, ready, deltas):
                hand.how = "exhausted" if reason in EXHAUSTIVE else "aborted"
                hand.ahead = [wind for wind, seat in enumerate(seats) if ready[seat]]
                hand.deltas = [hand.deltas[wind] + deltas[seat] for wind, seat in enumerate(seats)]
            case events.HandEnded():
                yield hand


def _extras(hand: Result, honba: int, sticks: int) -> list[int]:
    """What the counters and the sticks of earlier hands add to a win."""
    extras = payments(0, hand.ahead[0], hand.target, 0, honba)
    extras[hand.ahead[0]] += sticks * STICK
    return extras


def resampled(hands: Sequence[Result], length: Length, random: Random) -> list[Round]:
    """The start of each hand of a game, and then its end."""
    rounds = [Round()]
    while True:
        round, hand = rounds[-1], random.choice(hands)
        deltas, sticks = hand.deltas, round.kyotaku + hand.sticks
        if hand.how == "won":
            extras, sticks = _extras(hand, round.honba, round.kyotaku), 0
            deltas = [delta + extra for delta, extra in zip(deltas, extras, strict=True)]
        settled = paid(round, deltas[-round.oya :] + deltas[: -round.oya], sticks)
        ahead = [(wind + round.oya) % SEATS for wind in hand.ahead]
        if not (following := next_round(settled, length, hand.how, ahead)):
            return [*rounds, closed(settled)]
        rounds.append(following)


def fitted(hands: Sequence[Result], games: int) -> Placement:
    """A row is two seats before a hand. Two thirds of the games are east games."""
    random, rows = Random(0), []
    for number in range(games):
        length: Length = "east" if number % 3 else "south"
        *rounds, end = resampled(hands, length, random)
        order = places(end)
        for round in rounds:
            left, deals = to_come(round, length)
            for one, other in combinations(range(SEATS), 2):
                lead, won = round.scores[one] - round.scores[other], order.index(one)
                rows.append((lead, left, deals[one] - deals[other], won < order.index(other)))
    leads, lefts, edges, happened = np.array(rows, float).T

    def model(weights: Floats) -> Placement:
        return Placement(*(weights * (10_000, 1, 1000)).tolist())

    def chances(weights: Floats) -> Floats:
        trial = model(weights)
        spreads = trial.swing * lefts**trial.growth
        return 0.5 + 0.5 * np.tanh((leads + trial.dealers_edge * edges) / spreads)

    return model(fit(chances, (1, 0.5, 0.5), happened))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="from studies.mahjong.selfplay")
    parser.add_argument("--games", type=int, default=20_000)
    given = parser.parse_args()
    hands = [hand for table in replayed(given.file) for hand in results(table)]
    print(f"{len(hands)} hands: {fitted(hands, given.games)}")


if __name__ == "__main__":
    main()
