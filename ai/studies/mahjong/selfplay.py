"""Records east games of four experts, for the fits to read.

python -m studies.mahjong.selfplay games.jsonl --games 241
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from gamenight_games.playthrough import Playthrough
from studies.mahjong.seats import GAME, BotSeat


def record(seed: str) -> list[int]:
    """Each move's number among the legal ones."""
    table, numbers = Playthrough(GAME, seed), []
    seats = [BotSeat("expert", seat, seed) for seat in range(GAME.seats)]
    while not table.outcome:
        seat = table.deciders[0]
        move = seats[seat].choose(table)
        numbers.append(table.choices(seat).moves.index(move))
        table.play(seat, move)
    return numbers


def replayed(path: Path) -> Iterator[Playthrough]:
    """Each game of a file, played to its end."""
    for seed, numbers in map(json.loads, path.read_text().splitlines()):
        table = Playthrough(GAME, seed)
        for number in numbers:
            seat = table.deciders[0]
            table.play(seat, table.choices(seat).moves[number])
        yield table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=241)
    given = parser.parse_args()
    with given.file.open("w") as file:
        for seed in (f"fit/{number}" for number in range(given.games)):
            print(json.dumps([seed, record(seed)]), file=file, flush=True)


if __name__ == "__main__":
    main()
