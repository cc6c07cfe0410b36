"""Bots at the table, through `gamenight mjai`."""

import json
import signal
import subprocess
from functools import partial

import psutil
import pytest

from tests.harness.server import GAMENIGHT
from tests.harness.waiting import PATIENCE, eventually

ONE_HAND = ["--length", "hand", "--against", "normal", "--seed", "bridge"]


def has_ended(process):
    try:
        return psutil.Process(int(process)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def as_seen_by(player, message):
    if message["type"] == "start_kyoku":
        hands = enumerate(message["tehais"])
        return message | {"tehais": [hand if n == player else ["?"] * 13 for n, hand in hands]}
    if message["type"] == "tsumo" and message["actor"] != player:
        return message | {"pai": "?"}
    return message | {"id": player} if message["type"] == "start_game" else message


@pytest.mark.parametrize("dialect", ["batch", "line", "quiet"])
def test_a_bot_of_any_dialect_hears_the_whole_match_as_its_seat_sees_it(api, mjai, bot, dialect):
    seats, options = ["bot:normal", "open", "bot:normal", "bot:normal"], {"length": "hand"}
    host = api.create("mahjong", seats, name=None, options=options | {"first_seat": 2}, seed="a")
    ran = mjai("--match", host.match, "--name", "Zoë", "--export", "-", *bot.command(dialect))
    assert ran.exit_code == 0, ran.stderr
    log = [json.loads(line) for line in ran.stdout.splitlines()]
    heard = [{f: v for f, v in event.items() if f != "can_act"} for event in bot.runs()[-1]]
    assert heard == [as_seen_by(3, message) for message in log]  # seat 1 is the last to deal
    assert log[0]["names"][3] == "Zoë"
    discards = [each for each in host.history() if each["type"] == "dahai" and each["actor"] == 1]
    assert {each["tsumogiri"] for each in discards} == {True}


def test_a_bot_takes_a_reserved_seat_with_its_key(api, mjai, bot):
    seats, options = ["bot:normal"] * 3 + ["reserved"], {"length": "hand"}
    body = {"game": "mahjong", "seats": seats, "options": options, "bot_delay_ms": 0}
    ticket = api.call("POST", "/v1/matches", json=body)
    ran = mjai("--match", ticket["match"], "--key", ticket["invites"][0]["key"], *bot.command())
    assert (ran.exit_code, api.guest(ticket).get()["result"]["reason"]) == (0, "completed")


def test_an_answer_may_be_spelled_loosely(mjai, bot):
    ran = mjai(*ONE_HAND, *bot.command(fault="always-loose"))
    assert (ran.exit_code, bot.struck.exists()) == (0, True), ran.stderr
    assert "Mortal" not in ran.stderr


@pytest.mark.parametrize(("fault", "word"), [("always-figures", "x"), ("", "Mortal/mortal.py")])
def test_mortal_is_warned_once_of_a_game_that_is_not_south(mjai, bot, fault, word):
    command = bot.command(fault=fault)
    command[2:2] = ["-X", word]
    ran = mjai(*ONE_HAND, "--dialect", "batch", *command)
    assert (ran.exit_code, ran.stderr.count("Mortal assumes a south game")) == (0, 1)


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("crash", "the bot exited with status 3"),
        ("chatter", "the bot printed a line that is no JSON object: thinking?[2J"),
        ("flood", "the bot printed a line of more than 1,048,576 bytes"),
        ("no tile", "which is illegal: '1z' is no tile"),
        ("false win", "which is illegal: its type must now be one of dahai"),
        ("pass", 'the bot answered {"type": "none"}, which is illegal'),
        ("other player", "which is illegal: you are player 0, not player 1"),
    ],
)
def test_a_fault_is_reported_and_costs_the_bot_one_decision(mjai, bot, fault, report):
    ran = mjai(*ONE_HAND, "--dialect", "batch", *bot.command(fault=fault))
    assert ran.exit_code == 1
    assert "In E1-0 with " in ran.stderr
    assert report in ran.stderr
    assert "Finished in place" in ran.stderr
    assert "A stand-in made 1 of the bot's" in ran.stderr


def test_a_bot_that_crashed_is_started_again_and_told_the_hand_so_far(mjai, bot):
    mjai(*ONE_HAND, "--dialect", "line", *bot.command("line", "crash"))
    first, second = bot.runs()
    assert second[: len(first)] == first
    assert second[-1]["type"] == "end_game"


@pytest.mark.slow
def test_a_bot_that_stalls_is_stopped_with_its_children(mjai, bot):
    ran = mjai(*ONE_HAND, "--timeout", 2, *bot.command(fault="stall"))
    assert "the bot gave no answer in 2 s" in ran.stderr
    assert "Finished in place" in ran.stderr
    eventually(lambda: all(map(has_ended, bot.struck.read_text().split())))


@pytest.mark.slow
def test_a_bot_that_the_matchs_clock_beats_goes_on_with_its_next_decision(api, mjai, bot):
    seats, options = ["open"] + ["bot:normal"] * 3, {"length": "hand"}
    host = api.create("mahjong", seats, name=None, options=options, seed="a", turn_seconds=1)
    # The stall must outlast two clocks, and the start of the server's bots between them.
    ran = mjai("--match", host.match, "--timeout", 10, *bot.command(fault="stall"))
    assert "Finished in place" in ran.stderr
    assert {"timed_out", "away", "resumed"} <= {event["type"] for event in host.history()}
    assert bot.runs()[-1][-1]["type"] == "end_game"


def test_after_three_faults_in_a_row_a_stand_in_finishes_the_match(mjai, bot):
    ran = mjai(*ONE_HAND, *bot.command(fault="ruin"))
    assert ran.stderr.count("exited with status 3") == 3
    assert "A stand-in plays the rest of the match.\nFinished in place" in ran.stderr


def test_a_program_that_is_no_bot_fails_its_trial_with_its_last_words(mjai, bot):
    _, python, *_ = bot.command()
    ran = mjai(*ONE_HAND, "--", python, "-c", "raise SystemExit('no model for player {seat}')")
    assert ran.exit_code == 1
    assert "did not play a trial hand" in ran.stderr
    assert "exited with status 1\n    no model for player 0" in ran.stderr


@pytest.mark.slow
def test_a_program_that_only_echoes_fails_its_trial(mjai):
    assert "did not play a trial hand" in mjai(*ONE_HAND, "--timeout", 0.5, "--", "cat").stderr


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_bridge_that_is_stopped_gives_up_its_seat_and_stops_its_bot(api, bot, stop):
    host = api.create("mahjong", ["open"] + ["bot:normal"] * 3, name=None, seed="a")
    command = [GAMENIGHT, "mjai", "--url", api.url, "--match", host.match, "--timeout", "100"]
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command += bot.command(fault="stall")
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal) as bridge:
        try:
            processes = eventually(lambda: bot.struck.exists() and bot.struck.read_text().split())
        finally:
            bridge.send_signal(stop)
        assert bridge.wait(PATIENCE) == 128 + stop
    assert host.spectator.get()["result"]["reason"] == "abandoned"
    eventually(lambda: all(map(has_ended, processes)))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([], "give the bot's command after --"),
        (["--", "python bot.py"], "there is no program 'python bot.py' to run"),
        (["--seat", 1, "--", "cat"], "--seat needs --match"),
        (["--match", "x", "--seed", 1, "--", "cat"], "--seed is for a new match"),
        (["--match", "x", "--", "cat"], "there is no such match"),
        (["--against", "genius", "--", "cat"], "a bot is one of easy, normal, expert"),
        (["--export", "no/such/log", "--", "cat"], "there is no folder no/such"),
    ],
    ids=str,
)
def test_a_mistaken_command_says_what_is_wrong(mjai, words, reason):
    ran = mjai(*words)
    assert (ran.exit_code, reason in ran.stderr) == (2, True), ran.stderr


def test_a_match_of_another_game_is_refused_before_a_seat_is_taken(api, mjai):
    host = api.create("farkle", ["open", "open"])
    assert "mjai is for mahjong" in mjai("--match", host.match, "--", "cat").stderr
    assert host.get()["status"] == "waiting"
