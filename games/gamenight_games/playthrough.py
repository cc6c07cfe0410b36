"""A game played from its seed, move by move, with no server."""

from typing import Any

from gamenight_games.chance import Chance
from gamenight_games.contract import AnyGame, Choices, Outcome, Step
from gamenight_games.errors import IllegalMove
from gamenight_games.wire import Event, Seat, Secret


class Playthrough:
    """Draws the same dice and deals as a match with this seed does."""

    def __init__(self, game: AnyGame, seed: str) -> None:
        self.game = game
        self.state: Any = None
        self.events: list[Event | Secret] = []
        self.shown: list[Any] = []  # the state at the start, and after each public step
        self._chance = Chance(seed)
        self._take(game.start(game.first_seat(self._chance), self._chance))

    @property
    def deciders(self) -> tuple[Seat, ...]:
        return self.game.deciders(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def drawn(self) -> int:
        """How far the seed's stream has been read. With `state`, it is all that a game needs."""
        return self._chance.used

    @drawn.setter
    def drawn(self, used: int) -> None:
        self._chance.used = used

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def choices(self, seat: Seat) -> Choices[Any]:
        return self.game.choices(self.state, seat)

    def play(self, seat: Seat, move: Any) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        if seat not in self.deciders:
            reason = "the game is over" if self.outcome else f"it is not seat {seat}'s turn"
            raise IllegalMove("out_of_turn", reason)
        used = self._chance.used
        try:
            step = self.game.apply(self.state, seat, move, self._chance)
        except IllegalMove:
            self._chance.used = used
            raise
        self._take(step)

    def _take(self, step: Step[Any]) -> None:
        if step.events or self.state is None:
            self.shown.append(step.state)
        self.state = step.state
        self.events += step.events
        if not self.deciders and not self.outcome:
            self._take(self.game.advance(self.state, self._chance))
