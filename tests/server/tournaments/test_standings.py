"""Points, places and intervals."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_server.tournaments.rounds import Result, Round, Table
from gamenight_server.tournaments.standings import standings, table_points

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
scores = st.lists(st.integers(-2, 2), min_size=2, max_size=7)


def table(**scores):
    return Table(tuple(scores), result=Result.of_scores(list(scores.values())))


def alone(*tables):
    return [Round((each,)) for each in tables]


def summary(entrants, rounds):
    return [(row.entrant, row.place, row.points) for row in standings(entrants, rounds)]


@pytest.mark.parametrize(
    ("result", "entrants", "points"),
    [
        (Result.of_scores([9, 7, 5, -3]), 4, "1 2/3 1/3 0"),
        (Result.of_scores([5, 7, 9]), 3, "0 1/2 1"),
        (Result.of_scores([7, 7, 5]), 3, "3/4 3/4 0"),
        (Result((20, 20), places=(2, 1)), 2, "0 1"),  # the game's own tie-break
        (Result((9, 7, 5, 3), (1, 2, 3, 4), forfeits=(0, 2)), 4, "0 1 0 2/3"),
        (Result((9, 7), (1, 2), forfeits=(0, 1)), 2, "0 0"),
        (Result.of_scores([3, 5, 9, 4]), 2, "0 1"),  # with two fillers
    ],
)
def test_a_table_gives_the_share_of_opponents_beaten(result, entrants, points):
    assert table_points(result, entrants) == [Fraction(each) for each in points.split()]


@quick
@given(scores)
def test_every_table_is_worth_a_half_for_each_entrant(scores):
    assert sum(table_points(Result.of_scores(scores), len(scores))) == Fraction(len(scores), 2)


@quick
@given(scores, st.sets(st.integers(0, 6)))
def test_a_forfeit_earns_nothing_and_costs_the_others_nothing(scores, forfeits):
    played_out = Result.of_scores(scores)
    left = Result(played_out.scores, played_out.places, tuple(forfeits))
    both = zip(table_points(played_out, len(scores)), table_points(left, len(scores)), strict=True)
    for seat, (before, after) in enumerate(both):
        assert after == 0 if seat in forfeits else after >= before


def test_score_breaks_ties_and_equals_share_a_place():
    rounds = [Round((table(a=5, b=1), table(c=9, d=1), table(e=5, f=0)))]
    places = [(entrant, place) for entrant, place, _ in summary("abcdef", rounds)]
    assert places == [("c", 1), ("a", 2), ("e", 2), ("b", 4), ("d", 4), ("f", 6)]


def test_thirds_add_up_exactly():
    thirds = [table(x=2, y=1, a=0, z=-1)] * 6
    rounds = alone(*thirds, table(b=0, x=-1), table(b=0, x=-1))
    assert summary("ab", rounds) == [("a", 1, 2), ("b", 1, 2)]


def test_a_bye_gives_a_half_and_a_table_in_play_nothing():
    leader, *rest = standings("abc", [Round((Table(("a", "b")),), bye="c")])
    assert (leader.entrant, leader.points, leader.played, leader.byes) == ("c", 0.5, 0, 1)
    assert [(row.points, row.played, row.mean) for row in rest] == [(0, 0, None)] * 2


def test_a_result_must_fit_its_table():
    Table(("a", "b"), 2, Result.of_scores([1, 2]))
    Table(("a", "b"), 2, Result.of_scores([1, 2, 3, 4]))
    with pytest.raises(ValueError, match="a table of 2 needs as many scores, not 3"):
        Table(("a", "b"), 2, Result.of_scores([1, 2, 3]))


def contest(random, rounds, edge):
    luck = random.random
    tables = [table(a=luck() + edge, b=luck(), c=luck(), d=luck()) for _ in range(rounds)]
    return standings("abcd", alone(*tables))


def test_intervals_hold_the_true_mean_and_luck_is_seldom_called_a_lead():
    random = Random(0)
    contests = [contest(random, 20, edge=0) for _ in range(150)]
    held = [row.interval[0] <= 0.5 <= row.interval[1] for rows in contests for row in rows]
    assert 0.93 <= sum(held) / len(held) < 1
    assert sum(rows[0].clear_lead for rows in contests) <= 0.05 * len(contests)


def test_a_real_edge_shows_as_a_clear_lead_but_not_in_an_evening():
    leader, *rest = contest(Random(0), 100, edge=0.3)
    assert (leader.entrant, leader.clear_lead) == ("a", True)
    assert not any(row.clear_lead for row in rest)
    assert not standings("ab", alone(*[table(a=1, b=0)] * 3))[0].clear_lead
