"""Finished matches as mjai logs."""

import json

import pytest

from tests.games.mahjong.replays import check_match


def test_other_engines_read_the_log_of_a_served_match(api, mjai, tmp_path):
    host = api.create("mahjong", ["bot:normal"] * 4, options={"first_seat": 3}, seed="export")
    scores, path = host.play_out()["result"]["scores"], tmp_path / "match.jsonl"
    assert mjai("--match", host.match, "--export", path).exit_code == 0
    log = path.read_text()
    assert '"?"' not in "".join(line for line in log.splitlines() if "ryukyoku" not in line)
    assert json.loads(log.splitlines()[-1])["scores"] == scores[3:] + scores[:3]
    hands = check_match(log)["hands"]
    riichienv = pytest.importorskip("riichienv", reason="riichienv has no wheel for this machine")
    assert riichienv.MjaiReplay.from_jsonl(str(path), "tenhou").num_rounds() == hands >= 4


def test_a_match_in_play_has_no_log(api, mjai):
    ran = mjai("--match", api.create("mahjong", ["open"] + ["bot"] * 3).match, "--export", "-")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert "finished" in ran.stderr


def test_the_hand_in_which_a_match_was_abandoned_is_left_out(api, mjai):
    ada = api.create("mahjong", ["open"] + ["bot:easy"] * 3, seed="export")
    state = ada.get(until="prompt")
    while not state["view"]["endings"]:
        state = ada.answer(state, until="prompt")
    ada.post("/leave")
    log = mjai("--match", ada.match, "--export", "-").stdout
    types = [json.loads(line)["type"] for line in log.splitlines()]
    assert (types.count("start_kyoku"), types[-2:]) == (1, ["end_kyoku", "end_game"])


def test_a_match_without_a_whole_hand_has_no_log(api, mjai):
    ada = api.create("mahjong", ["open"] + ["bot:easy"] * 3)
    ada.post("/leave")
    assert "before a hand had ended" in mjai("--match", ada.match, "--export", "-").stderr
