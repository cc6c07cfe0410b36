"""Plays games between line-ups drawn from the field, and adds their places to a folder's files.

python -m studies.ratings.record FOLDER farkle --seats 2 --games 4000
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from gamenight_ai.arena.bout import Bout
from gamenight_ai.arena.entrants import make_bot
from gamenight_ai.arena.series import MAX_MOVES
from gamenight_games import GAMES, make_game
from studies.ratings.field import FIELDS


class Played(Struct, frozen=True, array_like=True):
    """One game, by seat."""

    bots: tuple[str, ...]
    places: tuple[int, ...]


def recorded(folder: Path, game: str, seats: int) -> list[Played]:
    path = _path(folder, game, seats)
    return msgspec.json.Decoder(Played).decode_lines(path.read_bytes()) if path.exists() else []


def tables(folder: Path) -> Iterator[tuple[str, int, list[Played]]]:
    """Each game and number of seats that can be rated, with its recorded games."""
    for game in FIELDS:
        for seats in range(GAMES[game].min_seats, 5):
            if not (played := recorded(folder, game, seats)):
                raise SystemExit(f"{folder} has no games of {game} with {seats} seats")
            yield game, seats, played


def record(folder: Path, game_id: str, seats: int, games: int) -> None:
    """Play on until the folder has this many games. Each has a deal of its own."""
    game, field = make_game(game_id, {}, seats), FIELDS[game_id]
    bots = {name: make_bot(game, name) for name in field}
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(len(recorded(folder, game_id, seats)), games):
        seed = f"ratings/{seats}/{number}"
        random, names = Random(seed), field[:1]
        while len(set(names)) == 1:  # a bot among its own copies shows nothing
            names = tuple(random.choices(field, k=seats))
        bout = Bout(game, [bots[name] for name in names], seed, 0)
        bout.play(MAX_MOVES)
        faults = [tally.first_fault for tally in bout.tallies if tally.first_fault]
        if faults or bout.outcome is None:
            raise SystemExit(f"{names} failed in {seed}: {faults or 'the game did not end'}")
        with _path(folder, game_id, seats).open("ab") as file:
            file.write(msgspec.json.encode(Played(names, bout.outcome.places)) + b"\n")


def _path(folder: Path, game: str, seats: int) -> Path:
    return folder / f"{game}-{seats}.ndjson"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", choices=FIELDS)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--games", type=int, default=4000)
    asked = parser.parse_args()
    record(asked.folder, asked.game, asked.seats, asked.games)


if __name__ == "__main__":
    main()
