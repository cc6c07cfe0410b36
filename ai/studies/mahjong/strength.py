"""Measures a mahjong bot in east games against three of jansou's agents, or of our own bots.

python -m studies.mahjong.strength expert --games 2000
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time

from gamenight_ai import BOTS
from gamenight_ai.arena.intervals import Z
from gamenight_games.mahjong import Mahjong, MahjongOptions, events
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.mahjong.table import SEATS
from gamenight_games.playthrough import Playthrough
from studies.mahjong.jansou_seat import JansouSeat

GAME = Mahjong(MahjongOptions(length="east"))

Counts = Counter[str]
Played = tuple[Counts, list[float]]  # one game's counts, and the bot's thinking times


class BotSeat:
    def __init__(self, name: str, seat: int, seed: str) -> None:
        self._bot, self._seat, self._random = BOTS["mahjong"][name](GAME), seat, Random(seed)
        self.milliseconds: list[float] = []  # of each decision with more than one move

    def choose(self, table: Playthrough) -> MahjongMove:
        view, choices = table.view(self._seat), table.choices(self._seat)
        started = process_time()
        move: MahjongMove = self._bot.choose(view, self._seat, choices, self._random)
        if len(choices.moves) > 1:
            self.milliseconds.append(round(1000 * (process_time() - started), 2))
        return move


def seated(name: str, seat: int, seed: str) -> BotSeat | JansouSeat:
    return JansouSeat(seat, seed) if name == "jansou" else BotSeat(name, seat, seed)


def play(name: str, against: str, seed: str, own: int) -> Played:
    table = Playthrough(GAME, seed)
    players = [
        seated(name if seat == own else against, seat, f"{seed}/{seat}") for seat in range(SEATS)
    ]
    while not table.outcome:
        seat = table.deciders[0]
        table.play(seat, players[seat].choose(table))
    return counted(table, own), getattr(players[own], "milliseconds", [])


def counted(table: Playthrough, own: int) -> Counts:
    view = table.view(None)
    counts = Counter(place=view.places[own], points=view.scores[own], games=1)
    counts[f"place {counts['place']}"] = 1
    happened = set()
    for event in table.events:
        match event:
            case events.Won(actor=actor) if actor == own:
                happened.add("wins")
                counts["won points"] += event.hora_points
            case events.Won(target=target) if target == own:
                happened.add("deals in")
            case events.RiichiDeclared(actor) if actor == own:
                happened.add("riichi")
            case events.Called(actor) if actor == own:
                happened.add("calls")
            case events.HandEnded():
                counts.update([*happened, "hands"])
                happened.clear()
    return counts


def series(name: str, against: str, seed: str, games: int, log: Path | None) -> Iterator[Played]:
    """Each game has a wall of its own, and the bot moves on a seat. Logged games aren't redone."""
    lines = log.read_text().splitlines() if log and log.exists() else []
    known = {key: (Counter(counts), times) for key, counts, times in map(json.loads, lines)}
    for number in range(games):
        key = f"{name} against {against}: {seed}/{number}"
        played = known.get(key) or play(name, against, f"{seed}/{number}", own=number % SEATS)
        if log and key not in known:
            with log.open("a") as file:
                print(json.dumps([key, *played]), file=file)
        yield played


def ratio(games: Sequence[Counts], top: str, bottom: str) -> tuple[float, float]:
    """With half the width of its 95% interval. Only whole games are independent."""
    mean = sum(game[top] for game in games) / max(sum(game[bottom] for game in games), 1)
    scatter = stdev(game[top] - mean * game[bottom] for game in games)
    return mean, Z * scatter / sqrt(len(games)) / (fmean(game[bottom] for game in games) or 1)


def report(played: Sequence[Played]) -> None:
    games = [counts for counts, _ in played]
    print(f"{len(games)} games, {sum(game['hands'] for game in games)} hands")
    print("mean place {:.3f} ± {:.3f}".format(*ratio(games, "place", "games")))
    print("final points {:.0f} ± {:.0f}".format(*ratio(games, "points", "games")))
    print("places", *(f"{ratio(games, f'place {n}', 'games')[0]:.1%}" for n in (1, 2, 3, 4)))
    for name in ("wins", "deals in", "riichi", "calls"):
        print("{} {:.1%} ± {:.1%} of hands".format(name, *ratio(games, name, "hands")))
    print("mean win {:.0f} ± {:.0f} points".format(*ratio(games, "won points", "wins")))
    if times := [each for _, some in played for each in some]:
        mean, slow = fmean(times), quantiles(times, n=100)[-1]
        print(f"thinking: mean {mean:.1f} ms, 99th percentile {slow:.1f} ms of CPU")


def main() -> None:
    names = [*BOTS["mahjong"], "jansou"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot", choices=names)
    parser.add_argument("--against", choices=names, default="jansou")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--log", type=Path, help="a file of finished games, to resume a run from")
    given = parser.parse_args()
    if given.games < 2:
        parser.error("an interval needs at least 2 games")
    report(list(series(given.bot, given.against, given.seed, given.games, given.log)))


if __name__ == "__main__":
    main()
