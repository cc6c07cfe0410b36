"""Rounds seat everyone once, repeat few meetings, and share out what isn't equal."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gamenight_server.tournaments.pairing import Format, pair, table_sizes
from gamenight_server.tournaments.rounds import Result, Round
from gamenight_server.tournaments.standings import standings

quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)
methods = st.sampled_from(["mixed", "swiss"])


def people(count):
    return [f"e{number:04}" for number in range(count)]


def finished(round_, random):
    def result(table):
        return Result.of_scores([random.randrange(100) for _ in table.entrants])

    return Round(tuple(replace(each, result=result(each)) for each in round_.tables), round_.bye)


def play(entrants, table_size, rounds, pairing="mixed", seed="seed"):
    form, history, random = Format(table_size, 2, 16, rounds, pairing), [], Random(seed)
    for _ in range(rounds):
        history.append(finished(pair(form, people(entrants), history, seed), random))
    return history


def tables_of(history):
    return [table.entrants for each in history for table in each.tables]


def meetings(tables):
    return Counter(two for table in tables for two in combinations(sorted(table), 2))


def repeats(history):
    met = meetings(tables_of(history))
    return met.total() - len(met)


def spread(had, entrants):
    counts = Counter(had)
    counted = [counts[each] for each in people(entrants)]
    return max(counted) - min(counted)


def at_small_tables(history, table_size):
    return [each for table in tables_of(history) if len(table) < table_size for each in table]


@pytest.mark.parametrize(
    ("entrants", "table_size", "sizes"),
    [(14, 4, [4, 4, 3, 3]), (5, 4, [3, 2]), (4, 3, [2, 2]), (3, 4, [3]), (5, 2, [2, 2, 1])],
)
def test_tables_are_as_even_as_can_be(entrants, table_size, sizes):
    assert table_sizes(entrants, table_size) == sizes


@quick
@given(st.integers(2, 7), st.integers(2, 7), methods, st.lists(st.integers(2, 80), max_size=3))
def test_everyone_present_sits_once_whoever_comes_and_goes(table_size, least, method, turnouts):
    least, random = min(least, table_size), Random(0)
    form, history = Format(table_size, least, 7, 3, method), []
    for turnout in turnouts:
        present = random.sample(people(max(turnouts) + 2), turnout)
        paired = pair(form, present, history, "seed")
        assert paired == pair(form, set(present), history, "seed")
        seated = [each for table in paired.tables for each in table.entrants]
        assert sorted(filter(None, [*seated, paired.bye])) == sorted(present)
        assert (paired.bye is not None) == (table_size == 2 and turnout % 2 == 1)
        sizes = [len(table.entrants) for table in paired.tables]
        assert max(sizes) <= min(table_size, min(sizes) + 1)
        assert [table.fillers for table in paired.tables] == [max(0, least - n) for n in sizes]
        history.append(finished(paired, random))


def test_another_seed_gives_other_tables():
    assert tables_of(play(14, 4, 1, seed="one")) != tables_of(play(14, 4, 1, seed="other"))


@pytest.mark.parametrize("seed", "abcde")
def test_fourteen_people_repeat_at_most_one_meeting_in_four_rounds(seed):
    history = play(14, 4, 4, seed=seed)
    assert repeats(history) <= 1
    assert spread(at_small_tables(history, 4), 14) <= 2  # less would need more repeats
    assert spread([table[0] for table in tables_of(history)], 14) <= 2


@pytest.mark.parametrize(("entrants", "table_size", "rounds"), [(6, 2, 5), (7, 2, 7), (9, 3, 4)])
def test_all_play_all_where_that_is_possible(entrants, table_size, rounds):
    assert repeats(play(entrants, table_size, rounds)) == 0


@pytest.mark.parametrize("method", ["mixed", "swiss"])
def test_nobody_has_a_second_bye_before_all_have_had_one(method):
    byes = [each.bye for each in play(5, 2, 10, method)]
    assert sorted(byes[:5]) == sorted(byes[5:]) == people(5)


def test_a_latecomer_is_not_met_with_a_bye():
    history = play(5, 2, 5) + play(5, 2, 2)
    assert pair(Format(2, 2, 4, 9), people(7), history, "seed").bye in people(5)


def test_a_long_contest_stays_even():
    history = play(30, 4, 100)
    met = meetings(tables_of(history)).values()
    assert len(met) == 30 * 29 // 2
    assert max(met) - min(met) <= 4  # at random, about 16
    assert spread(at_small_tables(history, 4), 30) <= 3
    for seat in range(3):
        assert spread([table[seat] for table in tables_of(history)], 30) <= 4


@pytest.mark.parametrize("table_size", [2, 4])
def test_swiss_seats_equals_together(table_size):
    history = play(16, table_size, 2, "swiss")
    points = {row.entrant: row.points for row in standings(people(16), history[:1])}
    by_table = [{points[each] for each in table} for table in tables_of(history[1:])]
    assert all(len(each) == 1 for each in by_table)
    assert by_table[0] == {1}
    assert repeats(history) == 0


def pairings(left):
    if not left:
        yield []
    for other in left[1:]:
        for rest in pairings([each for each in left[1:] if each != other]):
            yield [(left[0], other), *rest]


@quick
@given(st.integers(0, 1000))
def test_swiss_pairs_repeat_no_more_than_the_best_of_all_pairings(seed):
    history = play(8, 2, 6, "swiss", str(seed))
    met = meetings(tables_of(history[:-1]))
    fewest = min(sum(met[two] for two in pairing) for pairing in pairings(people(8)))
    assert sum(met[two] for two in meetings(tables_of(history[-1:]))) == fewest


@pytest.mark.parametrize(("method", "table_size"), [("mixed", 4), ("swiss", 2)])
def test_a_thousand_entrants_meet_nobody_twice(method, table_size):
    history = play(1000, table_size, 3, method)
    assert sorted(each for table in tables_of(history[2:]) for each in table) == people(1000)
    assert repeats(history) == 0


def test_what_cannot_be_seated_is_refused():
    with pytest.raises(ValueError, match="at least 2 entrants, not 1"):
        pair(Format(2, 2, 4, 3), people(1), [], "seed")
    with pytest.raises(ValueError, match="table_size must be 4 for this game, not 3"):
        Format(3, 4, 4, 3)
