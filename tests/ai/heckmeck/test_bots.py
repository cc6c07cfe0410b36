"""How the Heckmeck bots play."""

from random import Random

import numpy as np
import pytest

from gamenight_ai import BOTS
from gamenight_ai.arena import run_arena
from gamenight_ai.heckmeck.network import WEIGHTS, name_for, shipped
from gamenight_ai.heckmeck.positions import Positions
from gamenight_ai.heckmeck.turn import Turn
from gamenight_games.heckmeck.moves import Keep, Roll, Steal, Stop
from gamenight_games.playthrough import Playthrough
from tests.games.heckmeck.tables import table
from tests.games.walk import game_with

BUSTS = ("flip", "return", "return_and_flip")
every_bot = pytest.mark.parametrize("bot", BOTS["heckmeck"])


def advice(bot, seed=0, **position):
    at = table(**position)
    return BOTS["heckmeck"][bot](at.game).rank(at.view, at.turn, at.choices, Random(seed))


def values(bot, **position):
    return {each.move: each.value for each in advice(bot, **position).moves}


def chance_of_making(totals):
    return Turn(np.isin(range(41), totals).astype(float), np.full(41, -np.inf), bust=0).value


def test_the_opening_turn_is_worth_the_known_worms():
    assert advice("worms").unit == "worms"
    assert values("worms") == {Roll(): pytest.approx(1.644729674, abs=1e-9)}


def test_playing_for_worms_counts_a_steal_twice_and_a_returned_tile_once():
    position = {"kept": "66666221", "stacks": ([36], [30]), "center": [31]}
    assert values("worms", **position) == {Steal(): 6, Stop(): 0}
    assert values("worms", **position, preset="publisher") == {Steal(): 6, Stop(): -4}


@every_bot
def test_no_bot_gives_up_a_turn_that_it_can_save(bot):
    for seed in range(10):
        assert advice(bot, seed, kept="666").best == Roll()
        assert advice(bot, seed, kept="444433", rolled="56").best in (Keep(5), Keep(6))
        assert advice(bot, seed, kept="6666432", rolled="5").best == Keep(5)
        assert advice(bot, seed, kept="66666444").best == Stop()
        assert advice(bot, seed, kept="6666651", stacks=([], [31])).best == Steal()


def test_the_expert_does_not_take_a_last_tile_that_loses():
    position = {"kept": "6666631", "center": [28], "stacks": ([], [22, 31])}
    assert advice("worms", **position).best == Stop()
    assert advice("expert", **position).best == Roll()
    assert values("expert", **position)[Stop()] == pytest.approx(0, abs=1e-9)


def test_the_expert_busts_on_purpose_to_end_a_game_that_it_leads():
    position = {"kept": "6", "center": [36], "stacks": ([29], [25])}
    assert values("expert", **position)[Stop()] == pytest.approx(1)


def test_the_last_tile_is_played_exactly():
    # Whoever holds 29 wins, and may end the game by busting, so only a steal matters.
    steal = chance_of_making([29])
    found = values("expert", center=[21], stacks=([], [29]))
    # The victim's steal starts it all again: x = steal * (1 - x).
    assert found[Roll()] == pytest.approx(steal / (1 + steal), abs=1e-6)


def test_the_expert_plays_for_worms_when_the_game_is_decided():
    position = {"center": [21], "stacks": ([33, 34, 35, 36], [])}
    assert advice("expert", kept="6", **position).best == Roll()


@pytest.mark.parametrize("bust", BUSTS)
@pytest.mark.parametrize("seats", range(2, 8))
def test_the_network_agrees_with_a_search_of_the_turn(seats, bust):
    game = game_with("heckmeck", seats, bust=bust)
    expert, errors = BOTS["heckmeck"]["expert"](game), []
    for seed in "ab":
        played = Playthrough(game, seed)
        while played.deciders:
            (seat,) = played.deciders
            view = played.view(seat)
            if not view.kept and not view.rolled:
                position = Positions.of(view.center, view.stacks, seat, bust)
                learned = shipped(name_for(seats, bust)).chances(position)[0, 0]
                errors.append(abs(learned - expert.search(view, seat).value))
            played.play(seat, expert.choose(view, seat, played.choices(seat), Random(0)))
    assert np.mean(errors) < 0.02


def test_all_the_weights_together_are_under_a_megabyte():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 1_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("better", "worse", "deals"),
    [("casual", "easy", 500), ("normal", "easy", 150), ("expert", "normal", 100)],
)
def test_the_better_bot_wins_beyond_the_interval(better, worse, deals):
    report = run_arena(game_with("heckmeck"), [better, worse], deals)
    assert report.bots[0].interval[0] > 0.5
