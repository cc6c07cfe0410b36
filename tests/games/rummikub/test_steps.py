"""A play taken apart into the changes that a person would make."""

from random import Random

import msgspec
import pytest

from gamenight_ai import BOTS
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub.events import Played
from gamenight_games.rummikub.steps import steps_between
from tests.games.rummikub.tables import melds
from tests.games.walk import game_with


def steps(old, new):
    found = steps_between(melds(old), melds(new))
    return [(step.action, " ".join(step.meld), *step.origins) for step in found]


def test_a_meld_that_is_left_alone_needs_no_step_however_it_is_written():
    assert steps("k7 b7 r7, r1 r2 r3", "r1 r2 r3 r4, r7 k7 b7, o4 o5 o6") == [
        ("lay", "o4 o5 o6", None, None, None),
        ("add", "r1 r2 r3 r4", 1, 1, 1, None),
    ]


def test_what_remains_of_a_split_run_needs_no_step():
    assert steps("b3 b4 b5 b6 b7", "b3 b4 b5, b5 b6 b7") == [("rearrange", "b5 b6 b7", None, 0, 0)]


def test_a_joker_is_replaced_before_it_is_used():
    assert steps("r6 J r8", "k2 k3 J, r6 r7 r8") == [
        ("rearrange", "r6 r7 r8", 0, None, 0),
        ("rearrange", "k2 k3 J", None, None, 0),
    ]


def test_a_broken_meld_is_dealt_with_before_another_is_touched():
    old, new = "k1 k2 k3, b7 b8 b9", "k1 b1 r1, b7 k7 r7, k2 k3 k4, b8 b9 b10"
    assert [meld[:2] for _, meld, *_ in steps(old, new)] == ["k1", "k2", "b7", "b8"]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_played_events_steps_make_its_table_from_the_old_one_and_its_tiles(seats):
    game, actions = game_with("rummikub", seats), set()
    hand, bot = Playthrough(game, "steps"), BOTS["rummikub"]["normal"](game)
    while hand.deciders:
        (seat,), before, told = hand.deciders, hand.state.table, len(hand.events)
        hand.play(seat, bot.choose(hand.view(seat), seat, hand.choices(seat), Random(0)))
        if isinstance(event := hand.events[told], Played):
            table, rack = list(map(list, before)), list(event.tiles)
            for step in event.steps:
                for tile, origin in zip(step.meld, step.origins, strict=True):
                    (rack if origin is None else table[origin]).remove(tile)
                table.append(step.meld)
                actions.add(step.action)
            assert not rack
            assert sorted(map(sorted, filter(None, table))) == sorted(map(sorted, event.table))
    assert actions == {"lay", "add", "rearrange"}


def test_a_play_that_was_stored_without_steps_is_read():
    stored = {"type": "played", "seat": 0, "tiles": ["r4"], "table": [["r1", "r2", "r3", "r4"]]}
    assert msgspec.convert(stored, Played).steps == ()
