"""The CPU time that the experts take over a whole turn, beside the baselines'.

python -m studies.dice.speed
"""

from random import Random
from time import process_time

import numpy as np

from gamenight_ai import BOTS
from gamenight_ai.contract import AnyBot
from gamenight_games import make_game
from gamenight_games.playthrough import Playthrough

TURNS = 1000
TABLES: list[tuple[str, dict[str, object], int, str]] = [
    ("heckmeck", {}, 2, "expert"),
    ("heckmeck", {}, 2, "worms"),
    ("heckmeck", {"preset": "publisher"}, 7, "expert"),
    ("farkle", {}, 2, "expert"),
    ("farkle", {}, 4, "expert"),
    ("farkle", {"target": 20_000, "opening_minimum": 500, "straight": 1500}, 16, "expert"),
]


def milliseconds(bot: AnyBot) -> list[float]:
    """Of each turn in self-play. All the moves of a turn are ranked, even forced ones."""
    turns: list[float] = []
    random = Random(0)
    while len(turns) < TURNS:
        table, mover = Playthrough(bot.game, f"speed/{len(turns)}"), None
        while table.deciders:
            (seat,) = table.deciders
            view, choices = table.view(seat), table.choices(seat)
            if seat != mover:
                turns.append(0)
            began = process_time()
            move = bot.rank(view, seat, choices, random).best
            turns[-1] += 1000 * (process_time() - began)
            table.play(mover := seat, move)
    return turns


def main() -> None:
    print("game | options | seats | bot | ms a turn: first | median | 99th percentile")
    for name, options, seats, level in TABLES:
        first, *later = milliseconds(BOTS[name][level](make_game(name, options, seats)))
        figures = (f"{each:.1f}" for each in (first, *np.percentile(later, [50, 99])))
        print(name, options, seats, level, *figures, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
