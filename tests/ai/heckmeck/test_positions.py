"""The bots' arrays must follow the same rules as the game does."""

import numpy as np
import pytest
from msgspec.structs import replace

from gamenight_ai.heckmeck.positions import BUST, Positions
from gamenight_games import Chance, IllegalMove
from gamenight_games.heckmeck.moves import Steal, Stop
from gamenight_games.heckmeck.pieces import TILES
from tests.games.walk import game_with, walk

every_table = pytest.mark.parametrize(
    "game",
    [
        game_with("heckmeck", seats, bust=bust)
        for seats in (2, 3, 7)
        for bust in ("flip", "return", "return_and_flip")
    ],
    ids=lambda game: f"{game.seats}-{game.options.bust}",
)


def arrays_of(game, state):
    return Positions.of(state.center, state.stacks, state.turn, game.options.bust)


def turn_starts(game):
    """Games that begin with tiles in the stacks, since random play takes few."""
    for seed in range(6):
        tiles = Chance(str(seed)).shuffled(TILES)
        center, rest = sorted(tiles[: seed + 1]), tiles[seed + 1 : 16 - seed % 3]
        state = game.start(seed % game.seats, Chance("")).state
        stacks = tuple(tuple(rest[seat :: game.seats + 1]) for seat in range(game.seats))
        yield replace(state, center=tuple(center), stacks=stacks)
    yield from [each.before for each in walk(game, "a") if not each.before.kept][:30:3]


def with_total(state, total):
    return replace(state, rolled=(), kept=(6,) + (1,) * (total - 5))


@every_table
def test_every_stop_and_steal_leads_where_the_rules_say(game):
    steals = busts = 0
    for state in turn_starts(game):
        before = arrays_of(game, state)
        for move, endings in zip((Stop(), Steal()), before.endings_by_total(), strict=True):
            for total in range(19, 41):
                ending = endings[:, total]
                try:
                    real = game.apply(with_total(state, total), state.turn, move, Chance("")).state
                except IllegalMove:
                    assert ending == -1
                    continue
                assert before.endings()[0, ending]
                after, expected = before.after(ending), arrays_of(game, real)
                assert np.array_equal(after.owner, expected.owner)
                assert np.array_equal(after.depth, expected.depth)
                assert after.over[0] == (game.outcome(real) is not None)
                steals, busts = steals + (move == Steal()), busts + (ending[0] == BUST)
    assert steals
    assert busts


@pytest.mark.parametrize(
    ("stacks", "shares"),
    [
        (((36,), (21, 22, 25, 26), ()), [0, 1, 0]),
        (((25, 26), (21, 29), (22,)), [0, 1, 0]),
        (((), (), ()), [1 / 3] * 3),
    ],
)
def test_a_finished_game_goes_to_the_most_worms_and_then_the_highest_tile(stacks, shares):
    assert Positions.of((), stacks, 0, "flip").results()[0] == pytest.approx(shares)
