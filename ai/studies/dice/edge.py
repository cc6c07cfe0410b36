"""The win rate of the first bot named, as counted and with the luck taken out. Seats rotate.

python -m studies.dice.edge farkle expert points --deals 300
"""

from argparse import ArgumentParser
from collections.abc import Sequence

import numpy as np

from gamenight_ai.arena.entrants import make_bot
from gamenight_ai.arrays import Floats
from gamenight_games import make_game
from gamenight_games.contract import AnyGame
from studies.dice.luck import watch
from studies.dice.means import percent


def edge(game: AnyGame, names: Sequence[str], deals: int) -> Floats:
    """The first bot's share of each deal's wins: a row as counted, and a row less luck."""
    bots = [make_bot(game, name) for name in names]
    shares = np.zeros((2, deals))
    for deal in range(deals):
        for seat in range(game.seats):
            watched = watch(game, bots[-seat:] + bots[:-seat], f"edge/{deal}/{seat}")
            shares[:, deal] += watched.won[seat], watched.won_less_luck[seat]
    return shares / game.seats


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["farkle", "heckmeck"])
    parser.add_argument("bots", nargs="+", help="one for each seat, as the arena names them")
    parser.add_argument("--deals", type=int, default=300, help="each is one game from every seat")
    parser.add_argument("--preset")
    asked = parser.parse_args()
    game = make_game(asked.game, {"preset": asked.preset}, len(asked.bots))
    counted, less_luck = edge(game, asked.bots, asked.deals)
    print(
        f"{asked.bots[0]}, in {asked.deals * game.seats:,} games: "
        f"{percent(counted)} counted, {percent(less_luck)} luck-adjusted"
    )


if __name__ == "__main__":
    main()
