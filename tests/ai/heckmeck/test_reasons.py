"""What the expert says of its moves."""

import re
from functools import cache
from random import Random

import pytest

from gamenight_ai.dice import every_roll
from gamenight_ai.heckmeck.expert import Expert
from gamenight_games.heckmeck.moves import Keep, Roll, Steal, Stop
from gamenight_games.heckmeck.pieces import DICE
from tests.games.heckmeck.tables import table
from tests.games.loaded_dice import LoadedDice

TILES = {"stacks": ((29,), (25,)), "bust": "return"}


def explained(at):
    return Expert(at.game).explain(at.view, at.turn, at.choices, Random(0))


def rated(advice, move):
    return next(each for each in advice.moves if each.move == move)


def test_the_figures_are_those_of_following_the_hints_through_every_roll():
    at = table("6644", **TILES)
    game, expert = at.game, Expert(at.game)

    @cache
    def ending(state):
        """The chance of a tile, and the worms gained on average, by the rules themselves."""
        if state.turn != 0:
            gained = game.scores(state)[0] - game.scores(at.state)[0]
            return gained > 0, gained
        move = expert.choose(game.view(state, 0), 0, game.choices(state, 0), Random(0))
        dice = DICE - len(state.kept) if move == Roll() else 0
        ends = [
            (ending(game.apply(state, 0, move, LoadedDice(roll)).state), ways / 6**dice)
            for roll, ways in every_roll(dice)
        ]
        return tuple(sum(end[part] * chance for end, chance in ends) for part in (0, 1))

    tile, worms = ending(at.state)
    best = explained(at).moves[0]
    assert best.move == Roll()
    assert re.match(rf"Rolling on busts {1 - tile:.0%} .* gains {worms:.1f} worms", best.why)


@pytest.mark.parametrize(
    ("kept", "rolled", "face", "then", "said"),
    [
        ("", "66612334", 6, (Roll(),), "That makes 15 and leaves 5 dice"),
        ("6655", "4441", 4, (Stop(),), "That makes 32, which takes tile 32 (3 worms)."),
        ("665511", "32", 3, (Steal(),), "takes tile 25 (2 worms) from {seat 1}."),
        ("5544331", "2", 2, (), "no worm yet and leaves nothing to roll, which is a bust."),
    ],
)
def test_a_keep_says_what_follows(kept, rolled, face, then, said):
    keep = rated(explained(table(kept, rolled, **TILES)), Keep(face))
    assert keep.then == then
    assert said in keep.why


@pytest.mark.parametrize(
    ("stacks", "best", "said"), [(((30,), (22,)), Stop(), "wins"), (((), (30,)), Roll(), "loses")]
)
def test_taking_the_last_tile_says_how_the_game_ends(stacks, best, said):
    hint = explained(table("66554", stacks=stacks, center=[21])).moves[0]
    assert hint.move == best
    assert f"takes tile 21 (1 worm) and {said} the game" in hint.why


def test_passing_up_a_steal_is_a_missed_chance():
    at = table("66655", **TILES)
    advice = explained(at)
    found = Expert(at.game).criticise(at.view, 0, rated(advice, Stop()), advice)
    assert found.missed == "steal"
    assert found.why == (
        "Stealing takes tile 25 (2 worms) from {seat 1}, while stopping takes tile 24 (1 worm)."
    )


def test_the_luck_of_a_roll_averages_nothing():
    at, lucks = table("66554", **TILES), []
    made = rated(explained(at), Roll())
    for roll, ways in every_roll(3):
        after = at.game.view(at.game.apply(at.state, 0, Roll(), LoadedDice(roll)).state, 0)
        lucks += [Expert(at.game).luck(at.view, 0, made, after)] * ways
    assert min(lucks) < -0.01 < 0.01 < max(lucks)
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
