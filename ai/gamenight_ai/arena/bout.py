"""One game between bots."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from msgspec import Struct

from gamenight_ai.contract import AnyBot
from gamenight_ai.players import well_formed
from gamenight_games import Choices, IllegalMove, Seat
from gamenight_games.contract import AnyGame, Outcome
from gamenight_games.playthrough import Playthrough
from gamenight_games.plugins import describe


class Tally(Struct):
    """What one bot did, over one game or several."""

    wins: float = 0.0  # a shared win is split
    score: int = 0
    decisions: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    errors: int = 0
    illegal_moves: int = 0
    first_fault: str | None = None

    def add(self, other: "Tally") -> None:
        self.wins += other.wins
        self.score += other.score
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)
        self.errors += other.errors
        self.illegal_moves += other.illegal_moves
        self.first_fault = self.first_fault or other.first_fault


class Bout:
    """As on the server, a bot that fails has the cautious move made for it, and play goes on."""

    def __init__(self, game: AnyGame, bots: Sequence[AnyBot], seed: str, rotation: int) -> None:
        self.tallies = [Tally() for _ in bots]  # by seat
        self._bots = bots
        self._seed = seed
        self._table = Playthrough(game, seed)
        self._randoms = [Random(f"{seed}/{rotation}/{seat}") for seat in range(game.seats)]

    @property
    def outcome(self) -> Outcome | None:
        return self._table.outcome

    def play(self, max_moves: int) -> bool:
        """Play to the end, or for `max_moves`. Returns whether the game ended."""
        table = self._table
        for _ in range(max_moves):
            if not (deciders := table.deciders):
                break
            seat = deciders[0]
            choices = table.choices(seat)
            forced = len(choices.moves) == 1 and not choices.compose
            if forced or not self._decide(seat, choices):
                table.play(seat, choices.cautious)
        outcome = table.outcome
        scores = outcome.scores if outcome else table.game.scores(table.state)
        winners = outcome.winners if outcome else ()
        for seat, tally in enumerate(self.tallies):
            tally.score = scores[seat]
            tally.wins = 1 / len(winners) if seat in winners else 0.0
        return outcome is not None

    def _decide(self, seat: Seat, choices: Choices[Any]) -> bool:
        """Let a bot move. Returns whether it did."""
        tally = self.tallies[seat]
        try:
            move = self._think(seat, choices)
        except (Exception, SystemExit) as error:
            tally.errors += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            self._note(seat, f"{describe(error)} ({Path(frame.filename).name}:{frame.lineno})")
            return False
        try:
            self._table.play(seat, well_formed(self._table.game, move, choices))
        except IllegalMove as error:
            tally.illegal_moves += 1
            self._note(seat, f"{repr(move)[:200]} is illegal: {error}")
            return False
        return True

    def _think(self, seat: Seat, choices: Choices[Any]) -> Any:
        tally, view = self.tallies[seat], self._table.view(seat)
        started = process_time()
        try:
            return self._bots[seat].choose(view, seat, choices, self._randoms[seat])
        finally:
            seconds = process_time() - started
            tally.decisions += 1
            tally.seconds += seconds
            tally.slowest = max(tally.slowest, seconds)

    def _note(self, seat: Seat, fault: str) -> None:
        tally = self.tallies[seat]
        tally.first_fault = tally.first_fault or f"seed {self._seed!r}, seat {seat}: {fault}"
