"""A move counts exactly once, on whichever node it arrives."""

from collections import Counter
from hashlib import sha256

import msgpack
import pytest

from gamenight_games import GAMES
from tests.harness.api import Refusal, any_move, refused

ROLL = {"type": "roll"}


def versions(events):
    return list(dict.fromkeys(event["version"] for event in events))


def test_a_match_split_over_two_nodes_looks_the_same_from_both(api, other_api):
    ada, grace = api.table(seed="split")
    sockets = [ada.connect(), grace.via(other_api).connect(binary=False)]
    watcher = ada.spectator.via(other_api).connect()
    list(api.threads.map(lambda socket: socket.play_out(), [*sockets, watcher]))
    assert sockets[0].events == sockets[1].events == watcher.events == ada.history()
    assert versions(watcher.events) == list(range(1, watcher.state["version"] + 1))
    assert watcher.state["result"]["reason"] == "completed"


def test_a_node_never_trusts_a_match_that_it_cached_earlier(api, other_api):
    ada, _ = api.table(seed="cached")
    state = ada.via(other_api).move(1, ROLL)
    # By this node's cache, decision 2 isn't open yet, and decision 1 still is.
    assert ada.move(2, any_move(state))["ack"] == 2
    assert ada.via(other_api).get()["answered"] == 2
    with refused("stale_decision"):
        ada.via(other_api).move(1, ROLL)


def test_racing_repeats_on_two_nodes_are_all_acknowledged_and_count_once(api, other_api):
    ada, _ = api.table()
    before = ada.get()["version"]
    answers = api.threads.map(lambda node: ada.via(node).move(1, ROLL), [api, other_api] * 8)
    seen = {(state["ack"], state["version"], state["events"][0]["type"]) for state in answers}
    assert seen == {(1, before + 1, "rolled")}


def test_of_different_moves_that_race_exactly_one_is_made(api, other_api):
    ada, _ = api.table(seed="race")
    moves = ada.move(1, ROLL)["prompt"]["moves"]
    assert len(moves) > 2
    nodes = [api, other_api] * 3
    tries = [api.threads.submit(ada.via(node).move, 2, move) for node, move in zip(nodes, moves)]  # noqa: B905
    (won,) = (move for move, each in zip(moves, tries, strict=True) if not each.exception())
    assert {each.exception().error["code"] for each in tries if each.exception()} == {
        "stale_decision"
    }
    assert [event["face"] for event in ada.history() if event["type"] == "kept"] == [won["face"]]


def test_a_move_that_races_the_clock_is_either_made_or_refused(api, other_api):
    def race(lead):
        ada = api.create(turn_seconds=1, away_after=0, bot_delay_ms=10_000)
        state = ada.get()
        ada.get(after=state["version"], wait=max(0, state["deadline"] - state["time"] - lead))
        try:
            acknowledged = ada.via(other_api).move(1, ROLL)["ack"] == 1
        except Refusal as refusal:
            assert refusal.error["code"] == "stale_decision"  # noqa: PT017
            acknowledged = False
        first = [event["type"] for event in ada.history() if event["version"] == 2]
        assert first == (["rolled"] if acknowledged else ["timed_out", "rolled"])
        return acknowledged

    leads = [1, *(step / 500 for step in range(-2, 14)), -5]
    outcomes = Counter(api.threads.map(race, leads))
    assert outcomes[False], "the clock never won"


def test_a_repeat_is_recognised_however_it_is_spelt(api):
    ada, _ = api.table("farkle", seed="spelling 2")
    keep = max(ada.move(1, ROLL)["prompt"]["moves"], key=lambda move: len(set(move["dice"])))
    assert keep["dice"] != keep["dice"][::-1]
    first = ada.move(2, keep)
    body = msgpack.packb({"move": {"dice": keep["dice"][::-1], "type": "keep"}, "decision": 2.0})
    again = ada.call("POST", "/moves", {"Content-Type": "application/msgpack"}, content=body)
    assert (again["ack"], again["version"], again["events"]) == (
        2,
        first["version"],
        first["events"],
    )


def test_checks_run_in_the_promised_order(api):
    ada, grace = api.table()
    waiting = api.create(seats=["open", "open"])
    dance, stop = {"type": "dance"}, {"type": "stop"}
    for guest, decision, move, code in [
        (ada.spectator, "first", dance, "bad_token"),
        (waiting, 9, dance, "invalid_request"),
        (waiting, 9, stop, "wrong_status"),
        (grace, 1, stop, "not_your_turn"),
        (ada, 1, stop, "illegal_move"),
    ]:
        with refused(code):
            guest.move(decision, move)


def test_a_refused_move_draws_no_dice(api):
    (careless, _), (careful, _) = api.table(seed="same"), api.table(seed="same")
    with refused("illegal_move", rule="worm_needed"):
        careless.move(1, {"type": "stop"})
    assert careless.move(1, ROLL)["view"] == careful.move(1, ROLL)["view"]


def test_a_move_may_carry_an_older_mark_of_the_same_history(api):
    ada, grace = api.table()
    mark = ada.get()["mark"]
    grace.post("/chat", text="your go")
    assert ada.post("/moves", decision=1, move=ROLL, mark=mark)["ack"] == 1


@pytest.mark.parametrize(
    "mark", ["1.0000000000", "2.0000000000", "99.x", "nonsense", "-1.x", "٣.x"]
)
def test_a_mark_from_elsewhere_stops_a_move_and_resets_a_read(api, mark):
    ada, _ = api.table()
    with refused("stale_decision"):
        ada.post("/moves", decision=1, move=ROLL, mark=mark)
    with refused("stale_decision"):
        ada.move(1, ROLL, after=1, mark=mark)
    for state in (ada.get(after=2, mark=mark, wait=30), ada.connect(after=2, mark=mark).state):
        assert (state["reset"], state["events"]) == (True, ada.history())


@pytest.mark.parametrize("game", GAMES)
def test_bots_alone_finish_a_match_whose_record_matches_the_early_hash(api, game):
    levels = ["bot:easy", "bot:normal"] * GAMES[game].min_seats
    watcher = api.create(game, levels[: GAMES[game].min_seats]).spectator.connect()
    promised = watcher.state["setup"]["seed_hash"]
    result = watcher.play_out()["result"]
    record = api.call("GET", f"/v1/matches/{watcher.state['match']}/record")
    assert (record["result"], result["reason"]) == (result, "completed")
    assert sha256(record["seed"].encode()).hexdigest() == promised
    assert record["seed"] not in str(watcher.states)
    assert api.metric("gamenight_bot_fallbacks_total") == 0
