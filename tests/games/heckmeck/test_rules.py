"""Heckmeck's rules, case by case."""

import pytest

from gamenight_games import Outcome
from gamenight_games.heckmeck.events import Busted, Kept, Rolled, Stole, Took
from gamenight_games.heckmeck.moves import Keep, Roll, Steal, Stop
from gamenight_games.heckmeck.pieces import worms_on
from gamenight_games.playthrough import Playthrough
from tests.games.heckmeck.tables import table
from tests.games.loaded_dice import field_at_fault
from tests.games.walk import game_with


def test_a_game_opens_with_sixteen_tiles_and_a_roll():
    game = Playthrough(game_with("heckmeck", 3), "seed")
    assert (game.view(0).center, game.view(0).stacks) == (tuple(range(21, 37)), ((), (), ()))
    assert (game.deciders, game.choices(0).moves) == ((0,), (Roll(),))


def test_tiles_carry_one_to_four_worms():
    assert [worms_on(tile) for tile in range(21, 37)] == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4


def test_a_turn_keeps_whole_faces_and_a_worm_counts_five_but_is_no_five():
    at = table()
    assert at.play(Roll(), "12355566") == (Rolled(0, (1, 2, 3, 5, 5, 5, 6, 6)),)
    assert at.choices.moves == (Keep(1), Keep(2), Keep(3), Keep(5), Keep(6))
    assert at.play(Keep(5)) == (Kept(0, 5, 3),)
    assert at.choices.moves == (Roll(),)
    at.play(Roll(), "15566")
    assert at.choices.moves == (Keep(1), Keep(6))
    at.play(Keep(6))
    assert (at.view.total, at.choices.moves) == (25, (Roll(), Stop()))
    assert at.play(Stop()) == (Took(0, 25),)
    assert (at.turn, at.view.kept, at.view.worms) == (1, (), (2, 0))


@pytest.mark.parametrize(
    ("kept", "center", "tile"),
    [("666661", [25, 26, 27], 26), ("666661", [21, 24, 27], 24), ("66666666", [30, 36], 36)],
)
def test_a_stop_takes_the_highest_tile_that_is_not_above_the_total(kept, center, tile):
    at = table(kept, center=center, stacks=([22], []))
    assert at.play(Stop()) == (Took(0, tile),)
    assert at.view.stacks == ((22, tile), ())
    assert tile not in at.view.center


def test_a_stop_that_reaches_no_tile_is_a_bust():
    assert table("6666").play(Stop()) == (Busted(0, None, 36),)


def test_an_exact_total_may_steal_or_take_a_lower_tile_instead():
    def position():
        return table("666661", stacks=([], [30], [22, 26]))

    at = position()
    assert at.choices.moves == (Roll(), Stop(), Steal())
    assert at.play(Steal()) == (Stole(0, 26, victim=2),)
    assert at.view.stacks == ((26,), (30,), (22,))
    assert position().play(Stop()) == (Took(0, 25),)


@pytest.mark.parametrize(
    ("position", "move", "rule"),
    [
        ({}, Keep(1), "roll_first"),
        ({}, Stop(), "worm_needed"),
        ({"kept": "55555"}, Stop(), "worm_needed"),
        ({"kept": "55555", "stacks": ([], [25])}, Steal(), "worm_needed"),
        ({"kept": "66666", "rolled": "126"}, Roll(), "keep_first"),
        ({"kept": "66666", "rolled": "126"}, Stop(), "keep_first"),
        ({"kept": "66666", "rolled": "126"}, Keep(6), "face_kept"),
        ({"kept": "66666", "rolled": "126"}, Keep(3), "face_not_rolled"),
        ({"kept": "66666444"}, Roll(), "no_dice_left"),
        ({"kept": "1234566"}, Roll(), "no_faces_left"),
        ({"kept": "66666444", "stacks": ([], [36])}, Steal(), "nothing_to_steal"),  # 37
        ({"kept": "66666", "stacks": ([25], [])}, Steal(), "nothing_to_steal"),  # one's own
        ({"kept": "66666", "stacks": ([], [25, 21])}, Steal(), "nothing_to_steal"),  # covered
    ],
)
def test_a_refusal_names_its_rule(position, move, rule):
    assert table(**position).refusal(move).rule == rule


def test_a_roll_of_kept_faces_busts_without_a_move():
    at = table("666655")
    assert at.play(Roll(), "56") == (Rolled(0, (5, 6)), Busted(0, None, 36))
    assert at.turn == 1


@pytest.mark.parametrize(
    ("kept", "rolled", "center"),
    [("5555444", "3", None), ("1111222", "6", None), ("12345", "116", [22, 36])],
    ids=["no worm", "too low", "no faces left"],
)
def test_a_last_keep_that_can_take_nothing_busts_without_a_move(kept, rolled, center):
    face = int(rolled[-1])
    assert table(kept, rolled, center=center).play(Keep(face)) == (
        Kept(0, face, 1),
        Busted(0, None, 36),
    )


def test_a_last_keep_that_can_only_steal_leaves_the_choice():
    at = table("2222333", "6", stacks=([], [22]), center=[30, 31])
    at.play(Keep(6))
    assert at.choices.moves == (Stop(), Steal())
    assert at.choices.cautious == Steal()


@pytest.mark.parametrize(
    ("preset", "stack", "returned", "flipped", "center"),
    [
        (None, [21, 25], None, 30, (24,)),
        (None, [], None, 30, (24,)),
        ("publisher", [21, 25], 25, 30, (24, 25)),
        ("publisher", [21, 35], 35, None, (24, 30, 35)),
        ("publisher", [], None, None, (24, 30)),
        ("short", [21, 25], 25, 30, (24, 25)),
        ("short", [21, 35], 35, 35, (24, 30)),
        ("short", [], None, None, (24, 30)),
    ],
)
def test_what_a_bust_costs(preset, stack, returned, flipped, center):
    at = table("6", stacks=(stack, []), center=[24, 30], preset=preset)
    assert at.play(Stop()) == (Busted(0, returned, flipped),)
    assert at.view.center == center
    assert list(at.view.stacks[0]) == [tile for tile in stack if tile != returned]


def test_an_option_overrides_its_preset():
    assert game_with("heckmeck", preset=" Short", bust="return").options.bust == "return"


@pytest.mark.parametrize(
    ("stacks", "outcome"),
    [
        (([21, 22, 23, 24, 25], [36]), Outcome((0,), (6, 4))),
        (([25, 26], [21, 29], [22]), Outcome((1,), (4, 4, 1))),
        (([21], [36], [22], [], []), Outcome((1,), (1, 4, 1, 0, 0), places=(3, 1, 2, 4, 4))),
        (([], [], []), Outcome((0, 1, 2), (0, 0, 0), places=(1, 1, 1))),
    ],
    ids=["most worms", "highest tile", "lower places", "no tiles"],
)
def test_the_game_ends_with_the_centre(stacks, outcome):
    at = table("6", stacks=stacks, center=[30])
    assert at.outcome is None
    at.play(Stop())
    assert (at.turn, at.outcome) == (None, outcome)


@pytest.mark.parametrize(
    ("position", "field"),
    [
        ({"center": [21, 21]}, "view.center"),
        ({"center": []}, "view.center"),
        ({"center": [21], "stacks": ([21], [])}, "view.stacks"),
        ({"kept": "6" * 9}, "view.kept"),
        ({"kept": "55554444"}, "view.kept"),
        ({"kept": "66", "rolled": "123"}, "view.rolled"),
        ({"kept": "666655", "rolled": "56"}, "view.rolled"),
    ],
)
def test_an_impossible_position_is_refused_by_field(position, field):
    assert field_at_fault(table, **position) == field
