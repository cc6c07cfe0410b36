"""What each level of bot does, in positions whose answer players agree on."""

import pytest

from gamenight_ai.mahjong import BOTS
from gamenight_ai.mahjong.danger import read_threats
from gamenight_ai.mahjong.sight import Sight
from gamenight_games.mahjong.moves import Dahai, Hora, NoCall, Pon, Reach
from gamenight_games.mahjong.tiles import INDEX
from tests.ai.mahjong.positions import FAR, GAME, PINFU, question, riichi_after, state_of


def best(level, hand, **view):
    return BOTS[level](GAME).choose(*question(state_of(hand, **view)))


@pytest.mark.parametrize("level", BOTS)
def test_every_bot_takes_a_win(level):
    assert best(level, f"{PINFU} 6m") == Hora()
    assert best(level, PINFU, offer={"actor": 3, "pai": "6m"}) == Hora()


@pytest.mark.parametrize("level", BOTS)
def test_every_bot_declares_riichi_on_a_good_early_wait(level):
    assert best(level, f"{PINFU} N") == Reach()


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_wider_wait_is_kept(level):
    declared = ["declared", None, None, None]
    assert best(level, "245m 234p 678p 345s 88s", riichi=declared) == Dahai("2m")


@pytest.mark.parametrize(
    ("level", "answer"),
    [("easy", NoCall()), ("normal", Pon(("P", "P"))), ("expert", Pon(("P", "P")))],
)
def test_a_dragon_that_makes_the_hand_ready_is_called_except_by_easy(level, answer):
    assert best(level, "45m 234p 789p 88s PP N", offer={"actor": 2, "pai": "P"}) == answer


@pytest.mark.parametrize("level", BOTS)
def test_no_bot_opens_a_hand_that_would_have_no_yaku(level):
    assert best(level, "45m 123p 789p 88s 99m N", offer={"actor": 2, "pai": "9m"}) == NoCall()


def test_only_the_expert_folds_a_poor_hand_against_a_riichi():
    threat = riichi_after("1m 9p N 1s 7m 4p")
    assert best("expert", FAR, **threat) == Dahai("4p")
    assert best("expert", FAR) != Dahai("4p")
    for level in ("easy", "normal"):
        assert best(level, FAR, **threat) != Dahai("4p")


def test_the_expert_pushes_a_ready_mangan_against_a_riichi():
    threat = riichi_after("1m 9p N 1s 7m 4p") | {"dora_markers": ["7s"]}
    assert best("expert", "40m 234p 678p 340s 88s 2s", **threat) in (Reach(), Dahai("2s"))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_of_two_equal_waits_the_one_that_keeps_the_dora_is_chosen(level):
    hand, declared = "2345m 234p 678p 88s 45s", ["declared", None, None, None]
    assert best(level, hand, riichi=declared, dora_markers=["1m"]) == Dahai("5m")
    assert best(level, hand, riichi=declared, dora_markers=["4m"]) == Dahai("2m")


def test_the_expert_stays_silent_with_a_big_hand_that_has_a_yaku():
    hand = "123345567888p 9p N"
    assert best("expert", hand, dora_markers=["7p"], tiles_left=50) == Dahai("N")


def test_in_the_last_hand_the_expert_stays_silent_in_the_lead_and_declares_from_behind():
    last = {"kyoku": 4, "tiles_left": 50}
    assert best("expert", f"{PINFU} N", scores=[35_000, 34_500, 15_500, 15_000], **last) == Dahai(
        "N"
    )
    assert best("expert", f"{PINFU} N", scores=[18_000, 23_000, 35_000, 24_000], **last) == Reach()


def test_the_expert_declines_a_ron_that_would_end_the_game_in_last_place():
    last = {"kyoku": 4, "tiles_left": 50, "offer": {"actor": 2, "pai": "6m"}}
    assert best("expert", PINFU, scores=[18_000, 23_000, 35_000, 24_000], **last) == NoCall()
    assert best("expert", PINFU, scores=[22_000, 23_000, 33_000, 22_000], **last) == Hora()


def risks(hand):
    view = GAME.view(state_of(hand, **riichi_after("E 9s N 1s C 4m")), 0)
    dealer = read_threats(Sight(view, 0))[0]
    return {tile: dealer.risks[index] for tile, index in INDEX.items()}


def test_genbutsu_are_safe_and_suji_are_safer():
    risk = risks("258m 258p 258s SW PF 6s")
    assert risk["4m"] == 0
    assert 0 < risk["1m"] < risk["1p"] / 2
    assert 0 < risk["7m"] < risk["7p"]


def test_a_tile_behind_a_wall_is_safer():
    assert risks("8888p 258m 258s SWPF")["9p"] < risks("2222p 258m 258s SWPF")["9p"] / 2
