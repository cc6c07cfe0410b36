"""Whether the expert's chances come true against `normal` bots, on hands it wasn't fitted to.

python -m studies.rummikub.calibration
"""

from itertools import pairwise
from random import Random
from statistics import fmean

from gamenight_ai.arena.intervals import win_interval
from gamenight_ai.rummikub.chances import chance_after
from gamenight_ai.rummikub.fit import OPTIONS, samples
from gamenight_games.rummikub import Rummikub

HANDS = 1000  # for each number of seats
BANDS = (0, 0.5, 0.65, 0.8, 0.9, 0.97, 1)


def main() -> None:
    random, forecasts = Random(0), []
    for seats in range(Rummikub.min_seats, Rummikub.max_seats + 1):
        game = Rummikub(OPTIONS, seats)
        for number in range(HANDS):
            # The moves of one hand share its result, so only one of them is counted.
            if moves := list(samples(game, f"calibration/{seats}/{number}")):
                view, seat, played, won = random.choice(moves)
                forecasts.append((chance_after(view, seat, played, OPTIONS), won))
    print("band | hands | forecast | won | 95% interval")
    for low, high in pairwise(BANDS):
        chances, results = zip(*(each for each in forecasts if low < each[0] <= high), strict=True)
        interval = "–".join(f"{end:.1%}" for end in win_interval(results))
        figures = len(results), f"{fmean(chances):.1%}", f"{fmean(results):.1%}", interval
        print(f"{low:.0%}–{high:.0%}", *figures, sep=" | ")


if __name__ == "__main__":
    main()
