"""What each level of bot sees, and how the expert values moves."""

from random import Random

import pytest

from gamenight_ai import BOTS
from gamenight_ai.arena.series import run_arena
from gamenight_ai.rummikub.fit import fitted, samples
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_games.rummikub.moves import Draw, Pass, Play
from gamenight_games.rummikub.pieces import FACES, POINTS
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
    assert [kind.quick for kind in BOTS["rummikub"].values()] == [False] * 3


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
    assert 0 < second.value < first.value < 1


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


def test_rate_gives_a_play_the_value_that_rank_does():
    game = game_with("rummikub", 4)
    bot, stocks = BOTS["rummikub"]["expert"](game), set()
    for played in some_of(walk(game, "rates"), 25):
        view, seat = game.view(played.before, played.seat), played.seat
        for each in bot.rank(view, seat, game.choices(played.before, seat), Random(0)).moves:
            if isinstance(each.move, Play):
                assert bot.rate(view, seat, each.move, Random(0)) == each.value
                stocks.add(bool(view.stock))
    assert stocks == {False, True}


def test_with_no_stock_the_expert_passes_to_win_a_blocked_hand():
    at = Table("b4 b5 b6", "k1 b7", stock=0, passes=1)
    given = advice("expert", at)
    assert (given.best, given.moves[0].value) == (Pass(), 1)


def test_with_no_stock_the_expert_does_not_pass_into_a_lost_hand():
    high = [face for face in FACES * 2 if POINTS[face] > 6]
    at = Table("", " ".join([*high, "k1"]), stock=0, passes=1)
    best, passing = advice("expert", at).moves
    assert (type(best.move), passing.move, passing.value) == (Play, Pass(), 0)


def test_the_fit_finds_that_tiles_are_worth_holding():
    game = game_with("rummikub", 4)
    met = [each for number in range(60) for each in samples(game, f"test/{number}")]
    assert fitted(met).held > 0
    assert any(each.played and each.view.opened[each.seat] for each in met)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "deals", "to_beat"),
    [
        (["normal", "easy"], 40, 0.5),
        (["expert", "normal"], 40, 0.6),
        (["expert", "normal", "normal", "normal"], 40, 0.37),
        (["expert", "studies.rummikub.rivals:Copycat"], 60, 0.5),
    ],
    ids=str,
)
def test_the_stronger_bot_wins(bots, deals, to_beat):
    report = run_arena(game_with("rummikub", len(bots)), bots, deals, seed="test")
    assert report.bots[0].interval[0] > to_beat
    assert [bot.errors + bot.illegal_moves for bot in report.bots] == [0] * len(bots)
