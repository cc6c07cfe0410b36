"""What a game tells the suites about itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

import pytest

from gamenight_ai import BOTS
from gamenight_ai.registry import load_plug_ins
from gamenight_conformance.walk import Played, walk
from gamenight_games import GAMES, Seat, make_game
from gamenight_games.contract import AnyGame


class Suite:
    """Only `game_id` must be given."""

    game_id: ClassVar[str]
    # Pairs of options, as a person gives them, and a number of seats. Keep the games short.
    # Without any, they are the default rules at the smallest table and the largest.
    setups: ClassVar[Sequence[tuple[Mapping[str, object], int]]] = ()
    seeds: ClassVar[Sequence[str]] = ("", "one", "2", "Würfel")

    @classmethod
    def check_pieces(cls, game: Any, state: Any) -> None:
        """Assert that no piece has been lost or gained."""

    @classmethod
    def candidate_moves(cls, game: Any, state: Any, seat: Seat, random: Random) -> Iterable[Any]:
        """A few dozen well-formed moves, legal or not: by default, some from other positions.

        Those that the game doesn't list must be refused, unless their type is one to compose. The
        composed ones that it accepts are used in random play.
        """
        listed = _listed_anywhere(game)
        return random.sample(listed, min(len(listed), 30))

    @classmethod
    @lru_cache(maxsize=32)
    def walked(cls, game: AnyGame, seed: str) -> list[Played]:
        return walk(game, seed, cls.candidate_moves)

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        """Gives each test what it names of `rules`, `game`, `seed` and a bot's `kind`."""
        if self.game_id not in GAMES:
            reasons = [f"no game {self.game_id!r} is installed", *load_plug_ins()]
            pytest.fail("\n".join(reasons), pytrace=False)
        games = _games_of(type(self))
        for name, values in {
            "rules": {self.game_id: GAMES[self.game_id]},
            "game": {f"setup{number}": game for number, game in enumerate(games)},
            "seed": {f"seed{number}": seed for number, seed in enumerate(self.seeds)},
            "kind": BOTS[self.game_id],
        }.items():
            if name in metafunc.fixturenames:
                metafunc.parametrize(name, list(values.values()), ids=list(values))


@lru_cache
def _games_of(suite: type[Suite]) -> list[AnyGame]:
    kind = GAMES[suite.game_id]
    setups = suite.setups or [({}, seats) for seats in sorted({kind.min_seats, kind.max_seats})]
    return [make_game(kind.id, options, seats) for options, seats in setups]


@lru_cache
def _listed_anywhere(game: AnyGame) -> list[Any]:
    steps = walk(game, "candidates", lambda *_: ())
    return [played.move for played in steps if played.seat is not None]
