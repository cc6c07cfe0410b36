"""Seeded samples of the comparisons with riichienv and jansou."""

from collections import Counter
from importlib import import_module

import pytest

from gamenight_games.mahjong import calls, rounds, settlement
from tests.games.mahjong.replays import check_match, log_from, played_match


@pytest.fixture
def lockstep():
    pytest.importorskip("riichienv", reason="riichienv has no wheel for this machine")
    return import_module("tests.games.mahjong.lockstep")


def test_riichienv_agrees_on_a_few_hands(lockstep):
    seen = sum(map(lockstep.compare_hand, range(20)), Counter())
    assert {"reach", "chi", "pon", "hora", "fanpai"} <= seen.keys()


@pytest.mark.slow
def test_riichienv_agrees_on_hands_with_every_sort_of_move(lockstep):
    seen = sum(map(lockstep.compare_hand, range(20, 420)), Counter())
    assert {"ankan", "kakan", "daiminkan", "double ron", "yaku chankan", "sukaikan"} <= seen.keys()


def test_jansou_replays_a_match():
    assert check_match(log_from(played_match(0)))["hands"] >= 4


@pytest.mark.slow
def test_jansou_replays_matches_with_every_sort_of_end():
    seen = sum((check_match(log_from(played_match(seed))) for seed in range(1, 36)), Counter())
    assert {"a ready dealer stops", "ready for a fifth copy"} <= seen.keys()
    assert {"repeats", "extra hands", "busts", "sticks left"} <= seen.keys()


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [(calls, "swaps", lambda called, consumed: set()), (settlement, "COUNTER", 600)],
    ids=["a move", "a payment"],
)
def test_the_comparison_with_riichienv_finds_a_planted_fault(
    lockstep, monkeypatch, module, name, fault
):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(lockstep.Difference):
        list(map(lockstep.compare_hand, range(100)))


def test_the_comparison_with_jansou_finds_a_planted_fault(monkeypatch):
    monkeypatch.setattr(rounds, "GOAL", 100_000)
    with pytest.raises(AssertionError, match="for jansou the game is over"):
        check_match(log_from(played_match(0)))
