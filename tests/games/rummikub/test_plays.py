"""The check at the end of a turn: openings, rearranging and jokers."""

import json
from pathlib import Path

import pytest

from gamenight_games.rummikub.events import Played
from gamenight_games.rummikub.moves import Play
from tests.games.rummikub.tables import Table, melds, play, tiles

JOKER_CASES = list(
    map(json.loads, Path(__file__).with_name("jokers.jsonl").read_text().splitlines())
)
NOT_OPENED = (False, True)
AT_ONCE = {"rearrange_on_opening": True}


def test_the_table_may_be_rearranged_freely():
    at = Table("k4 k5 k6, b4 b5 b6, r4 r5 r6", "o5 o13")
    new = "k4 b4 r4, k5 b5 r5 o5, k6 b6 r6"
    (event,) = at.make(play(new))
    assert event == Played(0, ("o5",), melds(new), event.steps)
    assert sorted(step.meld for step in event.steps) == sorted(melds(new))
    assert (at.view.table, at.view.rack, at.state.turn) == (melds(new), ("o13",), 1)


def test_melds_are_put_in_order_on_the_table():
    at = Table("b5 b6 b7", "b4 o13")
    (played,) = at.make(play("b5 b6 b7 b4"))
    assert played.table == at.view.table == melds("b4 b5 b6 b7")


@pytest.mark.parametrize(
    ("new", "rule", "at_fault", "message"),
    [
        ("b5 b6 b7 b8 b9", "not_on_rack", "b9", "b9 is not on your rack"),
        ("b5 b6 b7, b6 b7 b8", "not_on_rack", "b6 b7", "you use 2 of b6, but the table and your"),
        ("b6 b7 b8", "tile_removed", "b5", "b5 must stay on the table"),
        ("k1 k2 k3", "tile_removed", "b5 b6 b7", "a play is the whole new table"),
        ("b7 b6 b5", "nothing_played", "", "must add at least one tile"),
        ("b5 b6, b7 b8", "meld_too_short", "b5 b6", "b5 b6 is too short"),
        ("b5 b6 b7 k1", "invalid_meld", "b5 b6 b7 k1", "neither a run"),
    ],
)
def test_a_refused_play_names_its_rule_and_tiles(new, rule, at_fault, message):
    refusal = Table("b5 b6 b7", "k1 k2 k3 b8").refusal(play(new))
    assert (refusal.rule, refusal.tiles) == (rule, tiles(at_fault))
    assert message in str(refusal)


def test_an_opening_is_worth_30():
    at = Table("", "k9 b9 r9 k1 b1 r1 o13", NOT_OPENED)
    refusal = at.refusal(play("k9 b9 r9"))
    assert (refusal.rule, refusal.tiles) == ("opening_too_low", tiles("k9 b9 r9"))
    assert str(refusal) == "your first melds are worth 27, and need 30"
    at.make(play("k9 b9 r9, k1 b1 r1"))
    assert at.view.opened == (True, True)


def test_a_joker_in_an_opening_counts_as_the_tile_that_it_stands_for():
    at = Table("", "k9 k10 J o13", NOT_OPENED)
    assert "worth 27" in str(at.refusal(play("J k9 k10")))
    assert at.make(play("k9 k10 J"))


def test_melds_on_the_table_do_not_count_toward_an_opening():
    at = Table("k12 b12 r12", "k1 k2 k3 o13", NOT_OPENED)
    assert "worth 6" in str(at.refusal(play("k12 b12 r12, k1 k2 k3")))


def test_an_opening_may_repeat_a_meld_that_is_on_the_table():
    at = Table("k12 b12 r12", "k12 b12 r12 o13", NOT_OPENED)
    assert at.make(play("r12 b12 k12, k12 b12 r12"))


@pytest.mark.parametrize("old", ["r4 r5 J r7", "J r4 r5"])
def test_an_opening_leaves_the_table_alone(old):
    at = Table("r4 r5 J", "k10 b10 r10 r7 o13", NOT_OPENED, {"preset": "publisher"})
    refusal = at.refusal(play(f"{old}, k10 b10 r10"))
    assert (refusal.rule, refusal.tiles) == ("opening_uses_table", tiles("r4 r5 J"))


@pytest.mark.parametrize(("minimum", "legal"), [(0, True), (6, True), (7, False), (50, False)])
def test_the_opening_minimum_is_an_option(minimum, legal):
    at = Table("", "k1 k2 k3 o13", NOT_OPENED, {"opening_minimum": minimum})
    if legal:
        assert at.make(play("k1 k2 k3"))
    else:
        assert f"need {minimum}" in str(at.refusal(play("k1 k2 k3")))


@pytest.mark.parametrize(
    "new", ["r7 r8 r9, k10 b10 r10, o4 o5 o6 o7", "r7 r8 r9 r10, k10 b10 o10, o4 o5 o6"]
)
def test_an_option_allows_rearranging_in_the_turn_of_the_opening(new):
    position = "r7 r8 r9, o4 o5 o6", "k10 b10 r10 o10 o7 o13", NOT_OPENED
    assert Table(*position).refusal(play(new)).rule == "opening_uses_table"
    assert Table(*position, AT_ONCE).make(play(new))


def test_an_opening_that_rearranges_still_needs_melds_from_the_rack_alone():
    at = Table("r9 r10 r11, k9 k10 k11", "r12 r13 k12 k13 o1", NOT_OPENED, AT_ONCE)
    assert at.refusal(play("r9 r10 r11 r12 r13, k9 k10 k11 k12 k13")).rule == "opening_too_low"


def table_for(case, **options):
    written = ",".join(map(" ".join, case["table"]))
    return Table(written, " ".join([*case["rack"], "o13"]), options=options)


@pytest.mark.parametrize("case", JOKER_CASES, ids=lambda case: case["why"])
def test_a_joker_is_freed_only_by_its_tile_from_the_rack(case):
    at, move = table_for(case), Play(case["play"])
    if case["legal"]:
        assert at.make(move)
    else:
        refusal = at.refusal(move)
        assert refusal.rule in ("joker_not_replaced", "tile_removed")
        assert "J" in refusal.tiles


@pytest.mark.parametrize("case", JOKER_CASES, ids=lambda case: case["why"])
def test_the_publisher_lets_a_joker_move_freely_but_not_leave_the_table(case):
    at, move = table_for(case, preset="Publisher"), Play(case["play"])
    if case["why"] == "the joker leaves the table":
        assert at.refusal(move).rule == "tile_removed"
    else:
        assert at.make(move)


def test_a_refusal_names_the_tiles_that_would_free_a_joker():
    at = Table("k7 b7 J, r7 r8 r9 r10", "k2 k3")
    refusal = at.refusal(play("k7 b7 r7, r8 r9 r10, k2 k3 J"))
    assert refusal.tiles == ("J", "r7", "o7")
    assert str(refusal).endswith("until you replace it from your rack: play r7 or o7")
