import pytest
from msgspec.structs import replace

from gamenight_ai import BOTS
from gamenight_ai.arena import BadBot, run_arena
from gamenight_games import GAMES
from gamenight_games.heckmeck import Heckmeck, HeckmeckOptions
from gamenight_games.playthrough import Playthrough

SAMPLES = "tests.ai.arena.sample_bots"


def measure(*classes, deals=4, **settings):
    game = Heckmeck(HeckmeckOptions(), len(classes))
    return run_arena(game, [f"{SAMPLES}:{name}" for name in classes], deals, **settings)


def figures(report):
    return [replace(standing, mean_ms=0, max_ms=0) for standing in report.bots]


def test_rotation_gives_equal_bots_exactly_equal_results():
    report = measure("Cautious", "Cautious", "Cautious", deals=5)
    assert (report.deals, report.games, report.capped) == (5, 15, 0)
    assert [each.win_rate for each in report.bots] == pytest.approx([1 / 3] * 3)
    assert len({each.mean_score for each in report.bots}) == 1


def test_a_deal_is_the_match_with_that_seed():
    table = Playthrough(Heckmeck(HeckmeckOptions(), 2), "club/0")
    while table.deciders:
        (seat,) = table.deciders
        table.play(seat, table.choices(seat).cautious)
    report = measure("Cautious", "Cautious", deals=1, seed="club")
    assert report.bots[0].mean_score == sum(table.outcome.scores) / 2 > 0


def test_the_better_bot_wins_from_any_place_in_the_line_up():
    first = measure("Patient", "Reckless", "Reckless", deals=10).bots[0]
    last = measure("Reckless", "Reckless", "Patient", deals=10).bots[2]
    assert first.win_rate == pytest.approx(last.win_rate)
    assert first.interval[0] > 1 / 3


def test_results_depend_on_the_seed_and_not_on_the_workers():
    alone = measure("Whimsical", "Cautious")
    assert figures(alone) == figures(measure("Whimsical", "Cautious", workers=2))
    assert figures(alone) != figures(measure("Whimsical", "Cautious", seed="other"))


def test_progress_is_told_of_each_deal():
    calls = []
    measure("Cautious", "Cautious", deals=3, on_deal=lambda: calls.append(1))
    assert len(calls) == 3


@pytest.mark.parametrize(
    ("name", "counter", "words"),
    [
        ("Thrower", "errors", "KeyError: '[bold]worms' (sample_bots.py:"),
        ("Quitter", "errors", "SystemExit: 3"),
        ("Cheat", "illegal_moves", "is illegal: "),
        ("Mute", "illegal_moves", "None is illegal: it is no Heckmeck move"),
    ],
)
def test_a_failing_bot_is_reported_and_the_cautious_move_is_made_for_it(name, counter, words):
    bad, good = measure(name, "Cautious", deals=1).bots
    assert getattr(bad, counter) == bad.errors + bad.illegal_moves > 0
    assert bad.first_fault.startswith("seed 'arena/0', seat 0: ")
    assert words in bad.first_fault
    assert (good.errors, good.illegal_moves, good.first_fault) == (0, 0, None)
    assert bad.mean_score == good.mean_score


def test_a_bot_that_kills_its_worker_is_reported():
    with pytest.raises(BadBot, match="a worker process died"):
        measure("Crasher", "Cautious", workers=2)


def test_a_game_that_goes_on_too_long_is_capped_and_won_by_nobody():
    report = measure("Cautious", "Cautious", max_moves=10)
    assert report.capped == report.games == 8
    assert [each.win_rate for each in report.bots] == [0, 0]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("genius", "module:Class, not 'genius'"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        (f"{SAMPLES}:Missing", "has no class or function 'Missing'"),
        (f"{SAMPLES}:NoBot", "must be a subclass of gamenight_ai.Bot"),
        (f"{SAMPLES}:Unfinished", "Unfinished lacks rank"),
    ],
)
def test_a_bot_that_cannot_be_had_is_explained(name, words):
    with pytest.raises(BadBot, match=words):
        run_arena(Heckmeck(HeckmeckOptions(), 2), [f"{SAMPLES}:Cautious", name], 1)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played(name):
    kind = GAMES[name]
    game = kind(kind.options_type(), kind.min_seats)
    bot = "Easy" if name in BOTS else f"{SAMPLES}:Whimsical"
    report = run_arena(game, [bot] * game.seats, 1)
    assert sum(each.win_rate for each in report.bots) == pytest.approx(1)
    assert all(each.decisions and not each.first_fault for each in report.bots)
