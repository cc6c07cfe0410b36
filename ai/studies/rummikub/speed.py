"""Times the solver beside the PyPI package `rummikub-solver`, position by position.

uv run --group bench python -m studies.rummikub.speed
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from statistics import fmean
from time import process_time

import numpy as np
from rummikub_solver import RuleSet, Tile

from gamenight_ai.rummikub.solver import best_play
from gamenight_ai.rummikub.solver.steps import SET_STEPS, run_steps
from gamenight_games.rummikub import RummikubOptions
from gamenight_games.rummikub.pieces import FACES, JOKER
from studies.rummikub.positions import Turn, from_self_play

POSITIONS = 1000
PEER = RuleSet()
PEER_TILES = dict(zip((*FACES, JOKER), PEER.tiles, strict=True))


def ours(turn: Turn) -> tuple[float, int]:
    """Milliseconds of CPU time, and the tiles placed."""
    began = process_time()
    play = best_play(*turn)
    taken = 1000 * (process_time() - began)
    return taken, sum(map(len, play.table)) - sum(map(len, turn.table)) if play else 0


def theirs(turn: Turn) -> tuple[float, int]:
    state = PEER.new_game()
    state.add_rack(*_translated(turn.rack))
    if turn.opened:  # given the table, it would go on to rearrange it after opening
        state.add_table(*_translated(chain(*turn.table)))
        state.initial = False
    began = process_time()
    solution = PEER.solve(state)
    return 1000 * (process_time() - began), len(solution.tiles) if solution else 0


def _translated(tiles: Iterable[str]) -> list[Tile]:
    return [PEER_TILES[tile] for tile in tiles]


def report(name: str, times: list[tuple[float, float]]) -> None:
    for label, percentile in (("median", 50), ("p99", 99), ("slowest", 100)):
        own, peer = np.percentile(times, percentile, axis=0)
        print(f"{name} ({len(times)}) | {label} | {own:.2f} | {peer:.1f} | {peer / own:.0f}")


def report_changes(turns: list[Turn]) -> None:
    plays = [
        (turn.table, play.table) for turn in turns if turn.opened and (play := best_play(*turn))
    ]
    changed = fmean((Counter(old) - Counter(new)).total() for old, new in plays)
    melds = fmean(len(old) for old, _ in plays)
    print(f"After the opening, a play changed or extended {changed:.1f} of {melds:.1f} melds.")


def main() -> None:
    # The peer frees jokers as the publisher does, so that is the rule for both.
    options = RummikubOptions(joker_rule="free")
    turns = list(islice(from_self_play(options), 0, 3 * POSITIONS, 3))
    theirs(turns[0])  # it compiles its programme on first use
    # Self-play has met these very positions, so ours forgets the steps that it worked out there.
    run_steps.cache_clear()
    SET_STEPS.clear()
    results = [(turn, ours(turn), theirs(turn)) for turn in turns]
    print(f"positions | | ours, ms | rummikub-solver with {PEER.backend}, ms | ratio")
    report("all", [(own[0], peer[0]) for _, own, peer in results])
    report("opened", [(own[0], peer[0]) for turn, own, peer in results if turn.opened])
    more = Counter(np.sign(own[1] - peer[1]) for _, own, peer in results)
    print(f"Ours placed more tiles in {more[1]}, as many in {more[0]} and fewer in {more[-1]}.")
    report_changes(turns)


if __name__ == "__main__":
    main()
