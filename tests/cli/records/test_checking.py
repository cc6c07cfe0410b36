"""`gamenight verify` names the first thing that is wrong with a record."""

import hashlib

import pytest
from msgspec import convert, to_builtins

from gamenight_cli.records.checking import check_record
from gamenight_cli.records.errors import Wrong
from gamenight_games import make_game
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.messages import Record
from tests.cli.records.records import SEED_HASH, heckmeck_record, verify_data


def fault_in(record, *flags):
    run = verify_data(record, *flags)
    assert run.exit_code == 1, run.output
    [line] = run.stdout.splitlines()
    return line


def with_seed(seed):
    return {"seed": seed, "seed_hash": hashlib.sha256(seed.encode()).hexdigest()}


def test_a_true_record_holds_and_the_verdict_says_what_was_checked():
    record = heckmeck_record()
    run = verify_data(record)
    assert run.exit_code == 0
    for fact in (SEED_HASH, f"{len(record['moves'])}, all legal", str(record["result"]["scores"])):
        assert fact in run.stdout
    assert "the record's own hash" in run.stdout


@pytest.mark.parametrize("noted", [SEED_HASH, f" {SEED_HASH.upper()}\r\n", f'"{SEED_HASH}"'])
def test_a_noted_hash_is_read_however_it_was_copied(noted):
    run = verify_data(heckmeck_record(), "--seed-hash", noted)
    assert run.exit_code == 0
    assert "the hash that you noted" in run.stdout


@pytest.mark.parametrize("noted", ["", SEED_HASH[:-1], "g" * 64])
def test_half_a_hash_is_a_mistake_in_the_command_and_not_in_the_record(noted):
    run = verify_data(heckmeck_record(), "--seed-hash", noted)
    assert run.exit_code == 2
    assert "64 hex digits" in run.stderr


def test_a_seed_must_fit_its_hash():
    assert "but seed_hash is" in fault_in(heckmeck_record() | {"seed": "another"})


def test_a_record_that_agrees_with_itself_must_also_fit_the_noted_hash():
    assert f"you noted is {'0' * 64}" in fault_in(heckmeck_record(), "--seed-hash", "0" * 64)


def test_moves_made_with_other_dice_dont_fit_the_seed():
    assert "is illegal" in fault_in(heckmeck_record() | with_seed("another"))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"move": {"type": "stop"}}, '{"type": "stop"} by seat 0, is illegal: keep one face'),
        ({"move": {"type": "keep", "face": 9}}, "move.face must be a whole number (1 to 6)"),
        ({"move": {"type": "cheat"}}, 'not "cheat"'),
        ({"seat": 1}, "it is not seat 1's turn"),
        ({"seat": -2}, "it is not seat -2's turn"),
    ],
)
def test_the_first_bad_move_is_named_with_its_reason(change, reason):
    record = heckmeck_record()
    record["moves"][1] |= change
    record["moves"][5]["seat"] = 7
    record["result"]["scores"] = [99, 99]
    fault = fault_in(record)
    assert "move 2, " in fault
    assert reason in fault


def test_no_move_may_follow_the_end():
    record = heckmeck_record()
    record["moves"].append({"seat": 0, "move": {"type": "roll"}})
    assert "the game is over" in fault_in(record)


def test_a_completed_game_needs_all_its_moves():
    record = heckmeck_record()
    record["moves"].pop()
    assert "play goes on" in fault_in(record)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"scores": [40, 0]}, "scores are [40, 0], but the moves give"),
        ({"winners": []}, "winners are [], but the moves give"),
        ({"places": [2, 2]}, "places are [2, 2], but the moves give"),
        ({"reason": "abandoned", "winners": []}, "the moves complete the game"),
    ],
)
def test_the_result_must_follow_from_the_moves(change, fault):
    record = heckmeck_record()
    record["result"] |= change
    assert fault in fault_in(record)


@pytest.mark.parametrize("reason", ["abandoned", "version_limit"])
def test_a_match_that_was_called_off_has_no_winner_and_the_scores_as_they_stood(reason):
    record = heckmeck_record()
    del record["moves"][2:]
    record["result"] = {"winners": [], "scores": [0, 0], "reason": reason}
    assert verify_data(record).exit_code == 0
    assert "winners" in fault_in(record | {"result": record["result"] | {"winners": [0]}})
    assert "scores" in fault_in(record | {"result": record["result"] | {"scores": [1, 0]}})
    assert "places" in fault_in(record | {"result": record["result"] | {"places": [1, 1]}})


def test_a_match_with_an_empty_seat_has_no_moves_and_no_winner():
    record = heckmeck_record()
    record["seats"][1] = {"kind": "open"}
    assert "there are moves" in fault_in(record)
    assert "the result says completed" in fault_in(record | {"moves": []})


def test_a_match_may_be_called_off_before_a_step_that_needs_no_move():
    """The last discard of a mahjong hand is one version, and the end of the game is the next."""
    game = make_game("mahjong", {"length": "hand"}, 4)
    play, moves = Playthrough(game, "exhausted"), []
    while not play.outcome:
        seat = play.deciders[0]
        moves.append({"seat": seat, "move": to_builtins(play.choices(seat).cautious)})
        play.play(seat, play.choices(seat).cautious)
    record = heckmeck_record() | with_seed("exhausted")
    record |= {"game": "mahjong", "options": {"length": "hand"}, "moves": moves}
    record["seats"] *= 2
    record["result"] = {"winners": [], "scores": [25_000] * 4, "reason": "abandoned"}
    check_record(convert(record, Record))
    record["result"]["scores"] = [26_000, 24_000, 25_000, 25_000]
    with pytest.raises(Wrong, match="scores"):
        check_record(convert(record, Record))


def test_a_records_text_cant_steer_the_terminal_or_add_a_line():
    run = verify_data(heckmeck_record() | {"match": "a\x1b[2J\n  Result  forged"})
    assert "\x1b" not in run.stdout
    assert len(run.stdout.splitlines()) == len(verify_data(heckmeck_record()).stdout.splitlines())
