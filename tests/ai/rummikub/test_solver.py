"""The solver places the most tiles, on a table that the rules accept."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamenight_ai.rummikub.solver import best_play, going_out, placing
from gamenight_ai.rummikub.solver.loose import heap_of, heap_on, jokers_could_place, loose_in
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games.rummikub import RummikubOptions
from gamenight_games.rummikub.pieces import FACES, POINTS, TILES, in_order, tiles_on, unseen_beside
from gamenight_games.rummikub.plays import check_play
from studies.rummikub.positions import RUNS, SETS, from_self_play, made_up, random_table
from tests.ai.rummikub.brute_force import most_tiles
from tests.games.rummikub.tables import melds, tiles

POSITIONS = list(
    map(json.loads, Path(__file__).with_name("positions.jsonl").read_text().splitlines())
)
DEFAULT, PUBLISHER = RummikubOptions(), RummikubOptions(joker_rule="free")


def placed(table, rack, opened=True, options=DEFAULT, solve=best_play):
    """How many tiles the solver plays, once the rules have accepted its table as it stands."""
    play = solve(table, rack, opened, options)
    if play is None:
        return 0
    new, played = check_play(table, play.table, rack, opened, options)
    assert new == play.table
    return len(played)


def check_every_answer(turn, most):
    assert placed(*turn) == most
    assert placed(*turn, solve=going_out) == (most if most == len(turn[1]) else 0)
    assert bool(placed(*turn, solve=small_play)) == bool(most)


@pytest.mark.parametrize(
    ("options", "answer"), [(DEFAULT, "max_tiles"), (PUBLISHER, "max_tiles_publisher")]
)
def test_it_matches_the_known_answers(options, answer):
    assert len(POSITIONS) == 150
    for each in POSITIONS:
        turn = tuple(map(tuple, each["table"])), tuple(each["rack"]), each["opened"], options
        check_every_answer(turn, each[answer])


@st.composite
def small_turns(draw):
    """Tiles from five neighbouring numbers, so that they have much to do with each other."""
    lowest = draw(st.sampled_from([1, 5, 9]))
    faces = [face for face in FACES if lowest <= POINTS[face] < lowest + 5]
    shapes = [meld for meld in RUNS + SETS if set(meld) <= set(faces)]
    heap, table = Counter([*faces, "J"] * 2), []
    for shape in draw(st.lists(st.sampled_from(shapes), max_size=3)):
        hidden = draw(st.sets(st.sampled_from(shape), max_size=2))
        meld = tuple("J" if face in hidden else face for face in shape)
        if Counter(meld) <= heap:
            heap -= Counter(meld)
            table.append(meld)
    jokers = draw(st.integers(0, heap.pop("J", 0)))
    rack = draw(st.permutations(list(heap.elements())))[: draw(st.integers(1, 7 - jokers))]
    options = RummikubOptions(
        joker_rule=draw(st.sampled_from(["from_rack", "free"])),
        opening_minimum=draw(st.integers(0, 50)),
        rearrange_on_opening=draw(st.booleans()),
    )
    return tuple(table), in_order([*rack, *"J" * jokers]), draw(st.booleans()), options


@pytest.mark.parametrize("examples", [150, pytest.param(1500, marks=pytest.mark.slow)])
def test_it_matches_a_brute_force_search(examples):
    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(small_turns())
    def check(turn):
        check_every_answer(turn, most_tiles(*turn))

    check()


@pytest.mark.parametrize(
    ("table", "rack", "by_default", "for_the_publisher"),
    [
        ("k1 k2 k3", "J", 1, 1),
        ("", "J J", 0, 0),
        ("", "k5 J J", 3, 3),
        ("k7 b7 r7 o7", "J", 0, 0),
        ("k7 b7 r7 o7", "J J", 2, 2),
        ("k7 b7 r7 o7, k7 b7 r7 o7", "J", 1, 1),
        ("k7 b7 r7 o7", "k2 b2 r2 o2 J", 4, 4),
        (" ".join(FACES[:13]), "J J", 2, 2),
        ("r4 r5 J", "r2", 0, 1),
        ("k7 b7 r7 J", "k2 k3", 0, 2),
        ("k7 b7 J", "o7 k2 k3", 3, 3),
        ("r4 r5 r6 J", "k7 b7", 2, 2),
        ("k7 b7 J J", "r7 k2 k3 o2 o3", 3, 5),
    ],
)
def test_it_knows_where_a_joker_may_go(table, rack, by_default, for_the_publisher):
    assert placed(melds(table), tiles(rack)) == by_default
    assert placed(melds(table), tiles(rack), options=PUBLISHER) == for_the_publisher


@pytest.mark.parametrize(
    ("rack", "minimum", "most"),
    [
        ("k10 b10 r10", 30, 3),
        ("k9 b9 r9", 30, 0),
        ("k9 J J", 30, 3),
        ("k1 k2 k4 k5 k12 k13 J", 30, 3),  # and not the five that are worth 15
        ("k2 k3 k4 b1 b3 b3 r2 o2 J J", 24, 9),
        ("k1 k1 k3 k4 b1 b3 r1 r2 o1 o2 J J", 21, 10),
    ],
)
def test_an_opening_is_the_most_tiles_that_reach_the_minimum(rack, minimum, most):
    assert placed((), tiles(rack), False, RummikubOptions(opening_minimum=minimum)) == most


@pytest.mark.parametrize("table", ["k6 b6 J, r8 o8 J", "k7 J J", "k1 b1 J, k13 b13 J"])
def test_the_short_cut_for_large_racks_changes_no_answer(table, monkeypatch):
    random, table = Random(table), melds(table)
    unseen = unseen_beside(table, ())
    racks = [in_order(random.sample(unseen, random.randint(10, 35))) for _ in range(30)]
    monkeypatch.setattr(placing, "MANY_TILES", len(TILES))
    the_long_way = [placed(table, rack) for rack in racks]
    monkeypatch.setattr(placing, "MANY_TILES", 0)
    assert [placed(table, rack) for rack in racks] == the_long_way


def test_it_lays_the_whole_box():
    assert placed((), TILES) == 106


def test_it_finds_a_way_out_that_is_known_to_be_there():
    random = Random("ways out")
    for _ in range(60):
        whole = random_table(random, Counter(FACES * 2), random.randint(8, 26), jokers=2)
        cut = random.randrange(len(whole))
        rack = in_order(tiles_on(whole[cut:]).elements())
        check_every_answer((whole[:cut], rack, True, DEFAULT), len(rack))


def test_on_large_positions_its_answers_are_legal_and_agree_with_each_other():
    random = Random("large")
    for _ in range(300):
        turn = made_up(random)
        check_every_answer(turn, placed(*turn))


def test_no_tile_of_a_valid_table_is_loose_even_without_its_jokers():
    random = Random("loose")
    for _ in range(300):
        table = random_table(random, Counter(FACES * 2), random.randint(1, 26), jokers=2)
        numbered = heap_of(tiles_on(table).elements())
        assert not loose_in(heap_on(table), heap_on(table))
        assert jokers_could_place(numbered, numbered, 2)


@pytest.mark.parametrize(
    ("table", "rack", "new"),
    [
        ("k4 k5 k6, b4 b5 b6, r4 r5 r6", "b7", "k4 k5 k6, b4 b5 b6 b7, r4 r5 r6"),
        ("r4 b4 k4, k5 b5 r5, k6 b6 r6", "o1 o2 o3", "r4 b4 k4, k5 b5 r5, k6 b6 r6, o1 o2 o3"),
        ("k1 k2 k3, k4 k5 k6, o9 r9 J", "k7", "k1 k2 k3, k4 k5 k6 k7, o9 r9 J"),
    ],
)
def test_melds_that_need_not_change_keep_their_places_and_their_order(table, rack, new):
    assert best_play(melds(table), tiles(rack), True, DEFAULT).table == melds(new)


def test_most_melds_outlast_a_play():
    before = kept = 0
    for turn in islice(from_self_play(DEFAULT), 500):
        if turn.opened and (play := best_play(*turn)):
            before += len(turn.table)
            kept += (Counter(turn.table) & Counter(play.table)).total()
    assert kept > 0.7 * before > 500


def test_the_order_of_a_rack_makes_no_difference():
    random = Random("order")
    for turn in islice(from_self_play(DEFAULT), 100):
        shuffled = tuple(random.sample(turn.rack, len(turn.rack)))
        assert best_play(*turn._replace(rack=shuffled)) == best_play(*turn)
