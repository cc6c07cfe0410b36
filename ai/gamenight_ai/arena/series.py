"""Plays every deal once from each seat, over several processes."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout

import msgspec
from msgspec import Struct

from gamenight_ai.arena.bout import Bout, Tally
from gamenight_ai.arena.entrants import BadBot, make_bot
from gamenight_ai.arena.report import Report, Standing
from gamenight_games.contract import AnyGame

MAX_MOVES = 20_000  # the server stops a match at as many versions
LARGEST_BATCH = 20  # deals handed to a worker at once


class Deal(Struct):
    """The games played from one seed."""

    tallies: list[Tally]  # by place in the line-up
    capped: int = 0


class LineUp:
    """The bots, which go round the table from one game of a deal to the next."""

    def __init__(self, game: AnyGame, names: Sequence[str], max_moves: int) -> None:
        self._game = game
        self._max_moves = max_moves
        self._bots = [make_bot(game, name) for name in names]

    def play(self, seed: str) -> Deal:
        seats = self._game.seats
        deal = Deal([Tally() for _ in range(seats)])
        for rotation in range(seats):
            places = [(seat - rotation) % seats for seat in range(seats)]
            bout = Bout(self._game, [self._bots[place] for place in places], seed, rotation)
            deal.capped += not bout.play(self._max_moves)
            for place, tally in zip(places, bout.tallies, strict=True):
                deal.tallies[place].add(tally)
        return deal


def run_arena(
    game: AnyGame,
    bots: Sequence[str],
    deals: int,
    *,
    seed: str = "arena",
    workers: int = 1,
    max_moves: int = MAX_MOVES,
    on_deal: Callable[[], object] = lambda: None,
) -> Report:
    """Measure the named bots, one for each seat. Only timings depend on `workers`.

    Deal number N, from 0, is that of a match with the seed `SEED/N`.
    """
    if len(bots) != game.seats:
        raise ValueError(f"{game.seats} seats need {game.seats} bots, not {len(bots)}")
    if deals < 1:
        raise ValueError(f"there must be at least one deal, not {deals}")
    seeds = [f"{seed}/{number}" for number in range(deals)]
    played = []
    # What a bot prints must not get into the report.
    with redirect_stdout(sys.stderr):
        line_up = LineUp(game, bots, max_moves)  # so that a bad name fails before workers start
        for deal in (
            map(line_up.play, seeds)
            if min(workers, deals) == 1
            else _in_parallel(game, bots, max_moves, seeds, min(workers, deals))
        ):
            played.append(deal)
            on_deal()
    return Report(
        game=game.id,
        options=msgspec.to_builtins(game.options),
        seed=seed,
        deals=deals,
        games=deals * game.seats,
        capped=sum(deal.capped for deal in played),
        bots=tuple(
            Standing.of(name, [deal.tallies[place] for deal in played], game.seats)
            for place, name in enumerate(bots)
        ),
    )


def _in_parallel(
    game: AnyGame, bots: Sequence[str], max_moves: int, seeds: Sequence[str], workers: int
) -> Iterator[Deal]:
    batch = max(1, min(LARGEST_BATCH, len(seeds) // (50 * workers)))
    # Forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (game, bots, max_moves))
    try:
        yield from pool.map(_play_in_worker, seeds, chunksize=batch)
    except BrokenProcessPool:
        raise BadBot("a worker process died; try again with one worker to see why") from None
    finally:
        pool.shutdown(cancel_futures=True)


_worker_line_up: LineUp


def _start_worker(game: AnyGame, bots: Sequence[str], max_moves: int) -> None:
    global _worker_line_up
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and quietly
    sys.stdout = sys.stderr
    _worker_line_up = LineUp(game, bots, max_moves)


def _play_in_worker(seed: str) -> Deal:
    return _worker_line_up.play(seed)
