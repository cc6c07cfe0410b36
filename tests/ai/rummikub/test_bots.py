"""What each level of bot sees, and how the expert values moves."""

from random import Random

import numpy as np
import pytest

from gamenight_ai import BOTS
from gamenight_ai.arena.series import run_arena
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_games.rummikub.moves import Draw, Play
from studies.rummikub.fit import fitted
from tests.games.rummikub.tables import Table, play, tiles
from tests.games.walk import game_with, some_of, walk

NOT_OPENED = (False, True)
every_table = pytest.mark.parametrize("seats", [2, 3, 4])


def advice(level, at):
    return BOTS["rummikub"][level](at.game).rank(at.view, 0, at.choices, Random(0))


def played_by(level, at):
    """The tiles of the bot's move, which is made to show that it is legal."""
    view, move = at.view, advice(level, at).best
    at.make(move)
    return tiles_of(move, view)


def price(at, move):
    return BOTS["rummikub"]["expert"](at.game).rate(at.view, 0, move, Random(0))


def test_no_level_thinks_on_the_event_loop():
    assert [kind.quick for kind in BOTS["rummikub"].values()] == [False] * 4


def test_easy_lays_melds_and_adds_to_them_but_never_rearranges():
    position = "b4 b5 b6 b7, r1 r2 r3", "k1 k2 k3 k7 r4 r5 o7"
    assert played_by("easy", Table(*position)) == tiles("k1 k2 k3 r4 r5")
    assert played_by("normal", Table(*position)) == tiles(position[1])


def test_easy_does_not_change_what_a_joker_stands_for():
    assert played_by("easy", Table("r4 r5 J", "r2 r7")) == ("r7",)


def test_easy_adds_only_to_its_own_melds_as_it_opens():
    at = Table("r1 r2 r3", "k10 k11 k12 r4 J", NOT_OPENED)
    assert played_by("easy", at) == tiles("k10 k11 k12 J")


def test_normal_values_a_move_by_its_tiles():
    given = advice("normal", Table("b4 b5 b6", "b3 b7 o13"))
    assert (given.unit, [each.value for each in given.moves]) == ("tiles", [2, 0])
    assert given.moves[1].move == Draw()


@every_table
@pytest.mark.parametrize("table", ["", "r1 r2 r3"])
def test_the_expert_opens_with_few_tiles_and_keeps_its_joker(seats, table):
    at = Table(table, "k1 k2 k3 k11 b11 r11 o5 J", [False] + [True] * (seats - 1))
    assert played_by("expert", at) == tiles("k11 b11 r11")


@every_table
def test_once_it_has_opened_the_expert_draws_and_still_shows_a_play(seats):
    at = Table("b4 b5 b6", "k1 k2 k3 b7 o13", [True] * seats)
    first, second = advice("expert", at).moves
    assert (first.move, second.move) == (Draw(), play("b4 b5 b6 b7"))
    assert 0 < second.value <= first.value < 1


def test_the_expert_waits_to_open_where_it_can_do_so_as_it_goes_out():
    rules = {"rearrange_on_opening": True}
    assert played_by("expert", Table("b4 b5 b6", "k11 b11 r11 o1", NOT_OPENED, rules)) == ()
    assert len(played_by("expert", Table("b4 b5 b6", "k11 b11 r11 b7", NOT_OPENED, rules))) == 4


@pytest.mark.parametrize("stock", [0, 50])
def test_the_expert_goes_out_whenever_it_can(stock):
    at = Table("b4 b5 b6 b7", "k7 r7 J", stock=stock)
    assert advice("expert", at).moves[0].value == 1
    assert played_by("expert", at) == tiles("k7 r7 J")


@every_table
def test_a_play_costs_more_for_each_tile_and_most_for_a_joker(seats):
    at = Table("b4 b5 b6", "k1 k9 b7 b8 r2 r12 o6 o13 J", [True] * seats)
    one, two, joker = (price(at, play(f"b4 b5 b6 {added}")) for added in ("b7", "b7 b8", "J"))
    assert one > two > joker


def test_rate_gives_a_play_the_value_that_rank_does_up_to_that_of_the_bots_own_move():
    game = game_with("rummikub", 4)
    bot, stocks = BOTS["rummikub"]["expert"](game), set()
    for played in some_of(walk(game, "rates"), 25):
        view, seat = game.view(played.before, played.seat), played.seat
        moves = bot.rank(view, seat, game.choices(played.before, seat), Random(0)).moves
        for each in moves:
            if isinstance(each.move, Play):
                assert min(bot.rate(view, seat, each.move, Random(0)), moves[0].value) == each.value
                stocks.add(bool(view.stock))
    assert stocks == {False, True}


def test_the_chances_fall_as_another_rack_shows_hoarding():
    def chance(level, size):
        at = Table("b4 b5 b6, k11 b11 r11", "k1 k9 r2 r12 o6 o13", rack_sizes=[6, size])
        return advice(level, at).moves[0].value

    assert chance("coach", 40) < 0.15 < 0.3 < chance("coach", 8) < 0.7


@pytest.mark.parametrize("level", ["coach", "expert"])
def test_over_several_hands_a_value_is_points(level):
    at = Table("b4 b5 b6", "b7", options={"hands": 4}, stock=0)
    given = advice(level, at)
    (_, ended, _) = at.make(given.best)
    assert (given.unit, given.moves[0].value) == ("points", ended.scores[0])


def test_over_several_hands_the_coach_sheds_a_dear_rack_that_it_would_otherwise_hold():
    table = "k1 k2 k3 k4 k5, b1 b2 b3 b4 b5 b6, r1 r2 r3 r4, o2 o3 o4 o5 o6, k7 b7 r7, k8 b8 o8"
    rack = "k11 k12 k13 b11 b12 b13 r11 r12 r13 o11 o12 o13 k10 b10 r10 k1 r6 o9 o9 b3"

    def played(hands):
        at = Table(table, rack, [True] * 4, {"hands": hands}, rack_sizes=[20, 1, 1, 2])
        return played_by("coach", at)

    assert played(1) == ()
    assert len(played(4)) >= 15


def test_the_fit_learns_what_decides_a_hand():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(2000, 3))
    won = inputs[:, 0] * inputs[:, 1] > 0
    network = fitted(np.column_stack([inputs, won, 40 * inputs[:, 2]]), steps=600)
    chances, if_won, if_lost = network.outputs(network.layer(np.array([[1, 1, 1], [1, -1, -1]])))
    assert chances[0] > 0.8 > 0.2 > chances[1]
    assert [if_won[0], if_lost[1]] == pytest.approx([40, -40], abs=8)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "deals", "to_beat"),
    [
        (["normal", "easy"], 40, 0.5),
        (["expert", "normal"], 40, 0.6),
        (["expert", "normal", "normal", "normal"], 40, 0.37),
        (["coach", "normal"], 100, 0.5),
        (["expert", "studies.rummikub.rivals:Hoarder"], 20, 0.5),
    ],
    ids=str,
)
def test_the_stronger_bot_wins(bots, deals, to_beat):
    report = run_arena(game_with("rummikub", len(bots)), bots, deals, seed="test")
    assert report.bots[0].interval[0] > to_beat
    assert [bot.errors + bot.illegal_moves for bot in report.bots] == [0] * len(bots)
