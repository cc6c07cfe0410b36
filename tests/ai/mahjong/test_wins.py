"""The expert prices wins and waits as the rules pay them, whatever the yaku."""

import pytest

from gamenight_ai.mahjong import Expert
from gamenight_ai.mahjong.decision import Decision
from gamenight_ai.mahjong.placement import standing
from gamenight_ai.mahjong.sight import Holding, Sight
from gamenight_ai.mahjong.wins import waits
from gamenight_games import Chance
from gamenight_games.mahjong.moves import Hora, NoCall
from gamenight_games.mahjong.scoring import YAKU_NAMES
from tests.ai.mahjong.positions import GAME, PINFU, advice, question, state_of

PLAIN = "123m 567m 999p 11s 79s"  # it has no yaku on the 8 of bamboo
RIICHI = {"riichi": ["accepted", None, None, None]}
FIRST_SEAT = [True, False, False, False]
FIRST_DRAW = {"tiles_left": 66, "rivers": [""] * 4}


def ron(hand, tile, melds="", **view):
    return {"hand": hand, "offer": {"actor": 2, "pai": tile}, "melds": [melds, "", "", ""]} | view


def tsumo(hand, tile, melds="", **view):
    later = {"rivers": ["5m", "", "", ""], "melds": [melds, "", "", ""]}
    return {"hand": f"{hand} {tile}"} | later | view


BY_SHAPE = {
    "pinfu": ron(PINFU, "6m"),
    "tanyao": ron("46m 234p 678p 88s", "5m", "345s"),
    "iipeikou": ron("11223m 567p 999p 11s", "3m"),
    "ryanpeikou": ron("112233m 556677p 9s", "9s"),
    "haku": ron("123m 567p 11s 79s PPP", "8s"),
    "hatsu": ron("123m 567p 11s 79s", "8s", "FFF"),
    "chun": ron("123m 567p 11s 789s CC", "C"),
    "seat_wind": ron("123m 567p 11s 79s NNN", "8s"),
    "round_wind": ron("123m 567p 11s 79s EEE", "8s"),
    "sanshoku": ron("123m 123p 13s 99s", "2s", "567m"),
    "sanshoku_doukou": ron("222p 22s 567s 99m", "2s", "222m"),
    "ittsu": ron("12345679m 222p 99s", "8m"),
    "chanta": ron("123m 789p 111s 79s WW", "8s"),
    "junchan": ron("123m 789p 111s 79s 99m", "8s"),
    "honroutou": ron("111m 999p 11s WW", "W", "999s"),
    "toitoi": ron("222m 999p 11s 44s", "4s", "777s"),
    "sanankou": ron("222m 999p 444s 11s 78m", "9m"),
    "sankantsu": ron("11s 78m", "9m", "2222m 9999p 4444s"),
    "chiitoitsu": ron("1144m 2299p 3377s W", "W"),
    "shousangen": ron("123m 78p PPP FFF CC", "9p"),
    "honitsu": ron("123m 555m 78m WWW SS", "9m"),
    "chinitsu": ron("111p 345p 678p 99p 23p", "4p"),
    "kokushi": ron("119m 19p 19s ESWNPF", "C"),
    "kokushi_13": ron("19m 19p 19s ESWNPFC", "1m"),
    "suuankou": tsumo("222m 444p 999s 77s WW", "W"),
    "suuankou_tanki": ron("222m 444p 999s 777s W", "W"),
    "daisangen": ron("123m 99p PPP FFF CC", "C"),
    "shousuushii": ron("123m EEE SSS WWW N", "N"),
    "daisuushii": ron("1m SSS WWW NNN", "1m", "EEE"),
    "tsuuiisou": ron("EE SS WW NN PP FF C", "C"),
    "ryuuiisou": ron("223344s 666s 88s FF", "8s"),
    "chinroutou": ron("111m 999m 11p 99s", "1p", "999p"),
    "chuuren_poutou": ron("1112245678999m", "3m"),
    "junsei_chuuren_poutou": ron("1112345678999m", "2m"),
    "suukantsu": ron("1s", "1s", "2222m 9999p 4444s 7777m"),
    "menzen_tsumo": tsumo(PLAIN, "8s"),
    "riichi": ron(PLAIN, "8s", **RIICHI),
    "double_riichi": ron(PLAIN, "8s", **RIICHI, double_riichi=FIRST_SEAT),
    "dora": ron(PINFU, "6m", dora_markers="7s"),
    "aka_dora": ron("46m 234p 678p 345s 88s", "0m"),
}
BY_LUCK = {
    "ippatsu": ron(PLAIN, "8s", **RIICHI, ippatsu=FIRST_SEAT),
    "haitei": tsumo("123m 567m 11s 79s", "8s", "999p", tiles_left=0),
    "houtei": ron(PLAIN, "8s", tiles_left=0),
    "rinshan": tsumo("123m 567m 11s 79s", "8s", "9999p", after_kan=True),
    "chankan": {
        "hand": PLAIN,
        "offer": {"actor": 2, "pai": "8s", "kan": True},
        "melds": ["", "", [{"type": "kakan", "tiles": "8888s"}], ""],
    },
    "tenhou": tsumo(PLAIN, "8s", oya=0, **FIRST_DRAW),
    "chiihou": tsumo(PLAIN, "8s", **FIRST_DRAW),
}
CASES = BY_SHAPE | BY_LUCK


def decided(view):
    """With no marker, nothing is left to the ura dora. The rules then play the win out."""
    state = state_of(**{"tiles_left": 30, "dora_markers": "", "honba": 1, "kyotaku": 2} | view)
    seen, seat, choices, _ = question(state)
    step = GAME.apply(state, 0, Hora(), Chance(""))
    if state.offer:
        step = GAME.advance(step.state, Chance(""))
    return Decision(Sight(seen, seat), "east", choices.moves), step.events[0], step.state


def test_the_cases_cover_every_yaku():
    assert {*CASES, "ura_dora"} == set(YAKU_NAMES.values())


@pytest.mark.parametrize("yaku", CASES)
def test_a_win_on_offer_is_worth_what_the_rules_then_pay(yaku):
    decision, won, after = decided(CASES[yaku])
    assert yaku in dict(won.yakus)
    assert decision.prize.points == won.hora_points
    reached = 4 - GAME.view(after, 0).places[0] if after.over else standing(after.round, "east", 0)
    best = decision.ranked()[0]
    assert (best.move, best.value) == (Hora(), reached)


@pytest.mark.parametrize("yaku", BY_SHAPE)
def test_a_wait_is_scored_as_the_win_on_it_will_be(yaku):
    decision, won, _ = decided(BY_SHAPE[yaku])
    view = decision.sight.view
    before = {key: value for key, value in BY_SHAPE[yaku].items() if key != "offer"}
    spare = "8p" if "8p" not in won.hora_tehais else "7m"
    before |= {"hand": [*won.hora_tehais, spare], "dora_markers": list(view.dora_markers)}
    sight = Sight(GAME.view(state_of(**before, tiles_left=30), 0), 0)
    found = waits(sight, Holding(won.hora_tehais, sight.melds), bool(view.riichi[0]))
    (wait,) = [each for each in found if each.tile == won.pai]
    assert (wait.ron if view.offer else wait.tsumo).yakus == won.yakus


def test_a_yakuman_that_takes_the_game_from_last_place_is_won():
    last = {"kyoku": 4, "scores": [1000, 30_000, 39_000, 30_000], "tiles_left": 30}
    best = advice(**ron("222m444p999s777s3z", "W"), **last).moves[0]
    assert (best.move, best.value) == (Hora(), 3)
    assert best.why == "Wins 32,000 points, and ends the game with you first."


@pytest.mark.parametrize(("leader", "value"), [(30_100, 2), (30_000, 3)])
def test_a_win_that_ends_the_game_has_its_exact_place_however_close(leader, value):
    """A tie goes to seat 0, which dealt before seat 3."""
    last = {"kyoku": 4, "oya": 3, "scores": [28_000, 20_000, 21_900, leader], "tiles_left": 30}
    assert advice(**ron(PINFU, "6m"), **last).moves[0].value == value


def test_ura_dora_count_by_the_unseen_tiles_that_would_give_one():
    """3,900 is not enough for first place, and one more han is."""
    last = {"kyoku": 4, "oya": 3, "scores": [28_000, 19_000, 20_000, 33_000], "tiles_left": 30}
    state = state_of(**ron("23m 234p 678p 345s 88s", "4m"), **last, **RIICHI)
    markers = ["1m", "2m", "3m", "1p", "2p", "3p", "5p", "6p", "7p", "2s", "3s", "4s", "7s"]
    unseen = sum(4 - state.players[0].hand.count(each) for each in markers)
    assert Expert(GAME).rank(*question(state)).moves[0].value == pytest.approx(2 + unseen / 121)


def test_a_liable_seat_pays_its_share_of_the_win():
    dragons = [{"type": "pon", "tiles": [each] * 3, "pai": each, "target": 3} for each in "PFC"]
    scores = {"kyoku": 4, "scores": [1000, 30_000, 20_000, 48_900]}
    decision, won, _ = decided(ron("23m 99p", "1m", dragons) | scores)
    assert (won.pao, decision.prize.standing) == (3, 3)


def test_a_ron_that_would_bankrupt_another_and_end_the_game_in_third_place_is_still_taken():
    early = {"scores": [5000, 46_000, 1000, 48_000], "tiles_left": 30}
    moves = advice(**ron(PINFU, "6m"), **early).moves
    assert [each.move for each in moves] == [Hora(), NoCall()]
    assert moves[0].value == 1
