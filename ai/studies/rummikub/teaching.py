"""What a learner would be told: how often a hint is a play, and how reviews judge two players.

python -m studies.rummikub.teaching
"""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from gamenight_ai.contract import AnyBot, Rated
from gamenight_ai.rummikub import Coach, Expert, Normal
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub import Rummikub, RummikubOptions
from gamenight_games.rummikub.moves import Play

HANDS = 30
COSTLY = 0.02


class Turn(NamedTuple):
    could_play: bool
    told_to_play: bool
    played: bool
    cost: float
    missed: str


def turns(player: type[AnyBot] | None, rival: type[AnyBot], seats: int) -> Iterator[Turn]:
    """Those of seat 0. With no `player` it never lays a tile."""
    game, random = Rummikub(RummikubOptions(), seats), Random(0)
    coach = Coach(game)
    for number in range(HANDS):
        hand = Playthrough(game, f"teaching/{number}")
        while hand.deciders:
            (seat,) = hand.deciders
            view, choices = hand.view(seat), hand.choices(seat)
            kind = rival if seat else player
            move = kind(game).choose(view, seat, choices, random) if kind else choices.cautious
            if seat == 0:
                advice = coach.rank(view, seat, choices, random)
                made = Rated(move, coach.rate(view, seat, move, random))
                yield Turn(
                    len(advice.moves) > 1,
                    isinstance(advice.best, Play),
                    isinstance(move, Play),
                    max(0, advice.moves[0].value - made.value),
                    coach.criticise(view, seat, made, advice).missed,
                )
            hand.play(seat, move)


def main() -> None:
    for rival, seats in ((Normal, 2), (Expert, 2), (Normal, 4)):
        told = [turn.told_to_play for turn in turns(Coach, rival, seats) if turn.could_play]
        print(
            f"against {rival.__name__}, {seats} seats: {fmean(told):.0%} of {len(told)} are plays"
        )
    costs = [turn.cost for turn in turns(Normal, Normal, 2) if turn.played]
    print(
        f"of normal's {len(costs)} plays, {sum(cost >= 0.0005 for cost in costs)} cost anything, "
        f"and {sum(cost >= COSTLY for cost in costs)} cost {COSTLY:.0%} or more"
    )
    idle = [turn for turn in turns(None, Normal, 2) if turn.could_play]
    print(f"never laying: {sum(bool(turn.missed) for turn in idle)} of {len(idle)} chances named")


if __name__ == "__main__":
    main()
