"""Measures a mahjong bot in east games against three others of one kind, on duplicate walls.

python -m studies.mahjong.strength expert --against jansou --games 400
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from gamenight_ai import BOTS
from gamenight_ai.arena.intervals import Z
from gamenight_games.mahjong import Round, events
from gamenight_games.mahjong.moves import Reach
from gamenight_games.mahjong.table import SEATS
from gamenight_games.playthrough import Playthrough
from studies.mahjong.hands import play_hand
from studies.mahjong.luck import luck_in
from studies.mahjong.seats import BotSeat, seated

BANDS = 6  # of the expert's values, each half an opponent wide

Counts = Counter[str]


def play(name: str, against: str, seed: str, own: int) -> Counts:
    """A hand's wall goes by its dealer, so a seat gets the same tiles whoever won before."""
    round, counts, deals, values = Round(), Counts(games=1), Counter[str](), []
    while True:
        turn = f"{round.bakaze}{round.kyoku}"
        deals[turn] += 1
        wall = f"{seed}/{turn}/{deals[turn]}"
        bot = BotSeat(name, own, wall)
        seats = [bot if at == own else seated(against, at, f"{wall}/{at}") for at in range(SEATS)]
        table = play_hand(round, wall, seats)
        counts.update(counted(table, own))
        counts["luck"] += luck_in(table, own)
        values += bot.values
        round = table.state.round
        if table.outcome:
            break
    place = table.view(None).places[own]
    counts.update({"place": place, f"place {place}": 1, "less luck": place + counts["luck"]})
    for value in values if name == "expert" else []:
        band = min(int(value * BANDS / (SEATS - 1)), BANDS - 1)
        counts.update({f"moves {band}": 1, f"rated {band}": value, f"beaten {band}": SEATS - place})
    return counts


def counted(table: Playthrough, own: int) -> Counts:
    """What a seat did in the table's first hand."""
    counts = Counts(hands=1)
    for event in table.events:
        match event:
            case events.Won(actor=actor) if actor == own:
                counts.update({"wins": 1, "won points": event.hora_points})
            case events.Won(target=target) if target == own:
                counts["deals in"] = 1
            case events.RiichiDeclared(actor) if actor == own:
                counts["riichi"] = 1
            case events.Called(actor) if actor == own:
                counts["calls"] = 1
    turns = [s for s in table.shown if s.deals == 1 and s.turn == own and s.drawn and not s.over]
    counts["chances"] = sum(Reach() in table.game.choices(state, own).moves for state in turns)
    return counts


def series(name: str, against: str, seed: str, games: int, log: Path | None) -> Iterator[Counts]:
    """The totals of each four games on the same walls, one in each seat. Logged ones are read."""
    known = logged(log) if log and log.exists() else {}
    for number in range(games // SEATS):
        key = f"{name} against {against}: {seed}/{number}"
        if key not in known:
            known[key] = Counts()
            for own in range(SEATS):
                known[key].update(play(name, against, f"{seed}/{number}", own))
            if log:
                with log.open("a") as file:
                    print(json.dumps([key, known[key]]), file=file)
        yield known[key]


def logged(log: Path) -> dict[str, Counts]:
    return {key: Counts(counts) for key, counts in map(json.loads, log.read_text().splitlines())}


def ratio(sets: Sequence[Counts], top: str, bottom: str) -> tuple[float, float]:
    """With half the width of its 95% interval. Only whole sets of games are independent."""
    mean = sum(each[top] for each in sets) / max(sum(each[bottom] for each in sets), 1)
    scatter = stdev(each[top] - mean * each[bottom] for each in sets)
    return mean, Z * scatter / sqrt(len(sets)) / (fmean(each[bottom] for each in sets) or 1)


def report(sets: Sequence[Counts]) -> None:
    print(f"{SEATS * len(sets)} games, {sum(each['hands'] for each in sets)} hands")
    print("mean place {:.3f} ± {:.3f}".format(*ratio(sets, "place", "games")))
    print("less luck {:.3f} ± {:.3f}".format(*ratio(sets, "less luck", "games")))
    print("places", *(f"{ratio(sets, f'place {n}', 'games')[0]:.1%}" for n in (1, 2, 3, 4)))
    for name in ("wins", "deals in", "riichi", "calls"):
        print("{} {:.1%} ± {:.1%} of hands".format(name, *ratio(sets, name, "hands")))
    print("riichi {:.1%} ± {:.1%} of turns that allow it".format(*ratio(sets, "riichi", "chances")))
    print("mean win {:.0f} ± {:.0f} points".format(*ratio(sets, "won points", "wins")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot", choices=BOTS["mahjong"])
    parser.add_argument(
        "--against", default="jansou", help="a bot, jansou, or a checkout's folder for its expert"
    )
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--log", type=Path, help="a file of finished games, to resume a run from")
    given = parser.parse_args()
    if given.against not in (*BOTS["mahjong"], "jansou") and not Path(given.against).is_dir():
        parser.error(f"{given.against} is neither a bot nor a folder")
    if given.games < 2 * SEATS or given.games % SEATS:
        parser.error("games are played in fours, and an interval needs at least 8")
    report(list(series(given.bot, given.against, given.seed, given.games, given.log)))


if __name__ == "__main__":
    main()
