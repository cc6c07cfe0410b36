"""Play with no stock."""

from random import Random

import pytest

from gamenight_ai.rummikub import Expert
from gamenight_ai.rummikub.endgame.blockades import blockades, blocks, jokers_for, shown_on
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.solver import Solver, going_out
from gamenight_ai.rummikub.solver.heaps import makes_melds
from gamenight_ai.rummikub.solver.loose import heap_of
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub.moves import Pass, Play
from gamenight_games.rummikub.pieces import FACES, POINTS, points_of, without
from tests.games.rummikub.tables import Table, tiles
from tests.games.walk import game_with

NO_JOKERS = frozenset([(0, 0)])


def advice(at):
    return Expert(at.game).explain(at.view, 0, at.choices, Random(0))


def ending(own, other, **view):
    """All the other tiles are on the table."""
    rest = without((*FACES * 2, "J", "J"), tiles(f"{own} {other}"))
    table = Solver((), "free").place_all(rest).table
    return Table(", ".join(map(" ".join, table)), own, stock=0, **view)


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_the_quick_test_of_a_heap_agrees_with_the_solver(jokers):
    random, answers = Random(jokers), set()
    for _ in range(40):
        top = random.choice([3, 4, 6, 13])
        low = [face for face in FACES * 2 if POINTS[face] <= top]
        heap = without(FACES * 2, random.sample(low, len(low) // 2))
        solved = Solver((), "free").place_all((*heap, *["J"] * jokers)) is not None
        assert makes_melds(heap_of(heap), jokers) == solved
        answers.add(solved)
    assert answers == {False, True}


def test_a_blockade_is_cheap_and_has_no_tile_to_spare():
    rack = tiles("k2 k2 k9 k13 b1 b1 b7 r1 r12 o6")
    assert sorted(blockades(rack, NO_JOKERS, 4)[0]) == sorted(tiles("k2 k2 b1 b1 r1"))
    assert not blockades(rack, frozenset([(0, 2)]), 4)


def test_a_table_joker_is_free_only_for_a_rack_with_its_face():
    shown = shown_on((tiles("r6 J r8"),))
    assert jokers_for(("r7",), (), shown, "from_rack") == {(0, 1)}
    assert jokers_for(("k7",), (), shown, "from_rack") == {(heap_of(["r7"]), 0)}
    assert jokers_for(("k7",), ("J",), shown, "free") == {(0, 1)}


def test_a_pass_that_ends_the_hand_has_its_exact_value():
    given = advice(Table("b4 b5 b6", "k1 b7", stock=0, passes=1))
    assert (given.best, given.moves[0].value) == (Pass(), 1)
    assert "ends the hand" in given.moves[0].why


def test_the_expert_does_not_pass_into_a_lost_hand():
    high = [face for face in FACES * 2 if POINTS[face] > 6]
    best, passing = advice(Table("", " ".join([*high, "k1"]), stock=0, passes=1)).moves
    assert (type(best.move), passing.move, passing.value) == (Play, Pass(), 0)


@pytest.mark.parametrize("options", [{}, {"preset": "publisher"}, {"hands": 2}], ids=str)
def test_between_two_experts_the_search_knows_when_the_other_seat_can_go_out(options):
    game = game_with("rummikub", 2, **options)
    hand, bot, endings = Playthrough(game, "duel"), Expert(game), []
    while hand.deciders and hand.state.hand == 1:
        (seat,), state = hand.deciders, hand.state
        if not state.stock:
            own, other = state.racks[seat], state.racks[1 - seat]
            jokers = jokers_for(own, other, shown_on(state.table), game.options.joker_rule)
            stuck = going_out(state.table, own, True, game.options) is None
            assert blocks(other, jokers) == stuck
            endings.append(stuck)
        hand.play(seat, bot.choose(hand.view(seat), seat, hand.choices(seat), Random(0)))
    assert sum(endings) >= 3


def test_a_joker_is_left_where_the_other_seat_cannot_use_it_and_the_blockade_is_kept():
    # The other rack is the lower until the joker goes, and with a joker it could go out.
    at = ending("k2 k4 b2 r1 r1 r3 r3 o1 J", "k1 k1 k3 k3 k6 b1 b1 r4 r4 o3 o4 o4", passes=1)
    view, move = at.view, advice(at).best
    at.make(move)
    assert "J" in tiles_of(move, view)
    assert points_of(at.state.racks[0]) < points_of(at.state.racks[1])
    assert going_out(at.state.table, at.state.racks[1], True, at.game.options) is None


def test_a_seat_that_has_not_opened_opens_rather_than_lose():
    high = " ".join(face for face in FACES * 2 if POINTS[face] > 6)
    at = Table("k1 k2 k3", f"{high} k1", [False, True], stock=0, passes=1)
    assert isinstance(advice(at).best, Play)
