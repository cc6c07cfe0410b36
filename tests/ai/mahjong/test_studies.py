"""The tools behind the expert's figures."""

import json
import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import gamenight_ai.mahjong
from gamenight_ai.mahjong import decision
from gamenight_games.mahjong import Round
from gamenight_games.mahjong.tiles import without
from gamenight_games.playthrough import Playthrough
from studies.mahjong import calibration, luck, placement, selfplay, tuning
from studies.mahjong.fitting import fit
from studies.mahjong.hands import play_hand
from studies.mahjong.seats import GAME, BotSeat, seated
from studies.mahjong.strength import BANDS, Counts


@pytest.fixture(scope="module")
def table():
    table, seats = Playthrough(GAME, "studied"), [BotSeat("normal", at, "") for at in range(4)]
    while not table.outcome:
        table.play(table.deciders[0], seats[table.deciders[0]].choose(table))
    return table


def test_a_fit_finds_the_weights_behind_a_sample():
    random = np.random.default_rng(0)
    signs = random.normal(size=(20_000, 2))

    def chances(weights):
        return 1 / (1 + np.exp(-signs @ weights))

    happened = random.random(len(signs)) < chances(np.array([1.5, -0.5]))
    assert fit(chances, [0, 0], happened) == pytest.approx([1.5, -0.5], abs=0.06)


def test_a_games_hands_in_their_order_add_up_to_that_game(table):
    class InOrder(Random):
        def choice(self, hands):
            return hands.pop(0)

    *rounds, end = placement.resampled(list(placement.results(table)), "east", InOrder())
    first = table.shown[0].round.oya
    assert end.scores == tuple(np.roll(table.outcome.scores, -first))
    assert len(rounds) == table.state.deals


def test_the_luck_of_a_draw_averages_zero_over_the_wall(table):
    def drawing(state, tile):
        hand = (*without(state.player.hand, [state.drawn]), tile)
        wall = replace(state.wall, live=without([state.drawn, *state.wall.live], [tile]))
        return replace(state, drawn=tile, wall=wall).with_player(state.turn, hand=hand)

    state = next(each for each in table.shown if each.drawn and each.player.waits)
    lucks = [luck.of_draw(drawing(state, tile), 0) for tile in (state.drawn, *state.wall.live)]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert max(map(abs, lucks)) > 0.01


def test_calibration_is_what_was_reached_less_what_was_rated():
    parts = {"moves": 10, "rated": 20, "beaten": 15}
    counts = Counts({f"{name} {band}": parts[name] for name in parts for band in range(BANDS)})
    assert calibration.bands([counts, counts]) == [(2, -0.5, 0)] * BANDS


def test_another_checkouts_expert_plays_by_its_own_code(tmp_path):
    copy = tmp_path / "ai/gamenight_ai/mahjong"
    shutil.copytree(Path(gamenight_ai.mahjong.__file__).parent, copy)
    with (copy / "decision.py").open("a") as file:
        file.write(
            "ranked = Decision.ranked\n"
            "Decision.ranked = lambda it: [m for m in ranked(it) if 'tsumogiri=True' in str(m)]"
        )
    table = Playthrough(GAME, "checkout")
    seat = table.deciders[0]
    assert seated(str(tmp_path), seat, "").choose(table).tsumogiri
    assert not seated("expert", seat, "").choose(table).tsumogiri


@pytest.mark.slow
def test_a_recorded_game_replays_to_its_end(tmp_path):
    (tmp_path / "games").write_text(json.dumps(["seed", selfplay.record("seed")]))
    (replayed,) = selfplay.replayed(tmp_path / "games")
    assert replayed.outcome


@pytest.mark.slow
def test_tuning_moves_the_constants_and_leaves_the_expert_as_it_was():
    def discards():
        seats = [BotSeat("expert", at, "") for at in range(4)]
        return play_hand(Round(), "tuned", seats).events

    before, call = discards(), decision.CALL_TOLL
    assert tuning.tuned(2, "sample").any()
    assert (discards(), decision.CALL_TOLL) == (before, call)
