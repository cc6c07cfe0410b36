"""Hints, advice, reviews and replays."""

import json
from itertools import pairwise

import psutil
import pytest

from gamenight_games import GAMES
from tests.harness.api import refused
from tests.harness.waiting import eventually

OPENING = {"center": list(range(21, 37)), "stacks": [[], []], "kept": [], "rolled": []}
SHORT = {"farkle": {"target": 3000}, "mahjong": {"length": "hand"}}


def advise(api, game="heckmeck", view=OPENING, **fields):
    return api.call("POST", f"/v1/games/{game}/advice", json={"view": view, **fields})


@pytest.mark.parametrize("game", GAMES)
def test_hints_advice_the_review_and_the_replay_all_agree(api, game):
    options = SHORT.get(game, {})
    ada = api.create(
        game, ["open"] + ["bot:easy"] * (GAMES[game].min_seats - 1), options=options, seed="x"
    )
    state, faced = ada.get(until="prompt"), {}
    with refused("wrong_status"):
        ada.get("/review")
    while not state["result"]:
        decision, hint = state["prompt"]["decision"], ada.get("/hint")
        if decision % 10 == 1:
            advice = json.dumps(advise(api, game, state["view"], options=options))
            for number, seat in enumerate(state["seats"]):
                advice = advice.replace(f"Player {number + 1}", seat["name"])
            assert json.loads(advice) == hint
        move = hint["moves"][0 if decision % 3 else -1]["move"]
        faced[decision] = state, hint, move
        state = ada.move(decision, move, until="prompt")

    review = ada.get("/review")
    views = {moment["version"]: moment["view"] for moment in ada.get("/replay")["moments"]}
    assert [entry["decision"] for entry in review["decisions"]] == list(faced)
    assert views[state["version"]] == state["view"]
    for entry in review["decisions"]:
        then, hint, move = faced[entry["decision"]]
        value = next(each["value"] for each in hint["moves"] if each["move"] == move)
        assert (entry["version"], entry["view"]) == (then["version"], then["view"])
        assert views[then["version"]] == then["view"]
        assert (review["unit"], entry["best"]) == (hint["unit"], hint["moves"][0]["move"])
        assert entry["cost"] == pytest.approx(hint["moves"][0]["value"] - value)
        assert entry["worst_value"] == hint["moves"][-1]["value"]
        assert entry.get("then") == hint["moves"][0].get("then")
    assert any(entry["cost"] > 0 for entry in review["decisions"])


@pytest.mark.parametrize("game", ["farkle", "heckmeck"])
def test_within_a_turn_of_dice_play_and_luck_account_for_every_change(api, game):
    ada = api.create(game, ["open", "bot:easy"], options=SHORT.get(game, {}), seed="luck")
    ada.play_out()
    decisions = ada.get("/review")["decisions"]
    steps = [
        (one, then) for one, then in pairwise(decisions) if then["version"] == one["version"] + 1
    ]
    assert any(one["luck"] for one, _ in steps)
    for one, then in steps:
        assert one["value"] + one["luck"] == pytest.approx(then["best_value"], abs=1e-6)
    assert all(("why" in each) == (each["cost"] > 0) for each in decisions)


def test_a_reason_calls_a_seat_by_its_number_where_it_has_no_name(api):
    view = OPENING | {"center": "21-23 25-36", "stacks": ["", "24"], "kept": "ww554"}
    assert "tile 24 (1 worm) from Player 2" in advise(api, view=view)["moves"][0]["why"]


def test_a_review_prices_a_composed_play_that_the_coach_would_not_make(api):
    ada = api.create("rummikub", seed="greedy")
    state = ada.get(until="prompt")
    while not state["result"]:
        most_tiles = advise(api, "rummikub", state["view"], bot="normal")["moves"][0]["move"]
        state = ada.move(state["prompt"]["decision"], most_tiles, until="prompt")
    plays = [each for each in ada.get("/review")["decisions"] if each["move"]["type"] == "play"]
    assert any(each["best"] != each["move"] for each in plays)
    assert all(each["cost"] >= 0 for each in plays)


def test_a_review_leaves_out_what_the_clock_played(api):
    host = api.create("farkle", name=None, turn_seconds=2, away_after=1)
    ada = host.invite()
    ada.move(1, {"type": "roll"})
    eventually(lambda: ada.get()["seats"][0]["kind"] == "away")
    host.post("/abort")
    assert [entry["decision"] for entry in ada.get("/review")["decisions"]] == [1]


def test_a_match_that_never_started_has_nothing_to_look_back_on(api):
    ada = api.create(seats=["open", "open"])
    ada.post("/abort")
    assert ada.get("/review")["decisions"] == ada.get("/replay")["moments"] == []
    assert ada.get("/record")["moves"] == []


def test_a_replay_comes_in_pages(api):
    host = api.create("farkle", ["bot"] * 16, seed="long evening")
    last = host.play_out()["version"]
    assert last > 600
    page = host.get("/replay")
    assert (len(page["moments"]), page["more"]) == (500, True)
    end = host.get("/replay", after=last - 2)
    assert ([moment["version"] for moment in end["moments"]], "more" in end) == (
        [last - 1, last],
        False,
    )


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"seat": 2}, "seat"),
        ({"bot": "genius"}, "bot"),
        ({"game": "chess"}, "game"),
        ({"options": {"bust": "cry"}}, "options.bust"),
        ({"view": OPENING | {"stacks": [[]]}}, "view"),
        ({"view": OPENING | {"stacks": [[21], []]}}, "view.stacks"),
        ({"view": {}}, "view.center"),
        ({"view": OPENING | {"keep": [6]}}, "view.keep"),
        ({"view": OPENING | {"kept": "5 x"}}, "view.kept"),
    ],
    ids=str,
)
def test_a_question_that_cannot_be_is_refused_by_field(api, fields, field):
    with refused("invalid_request", field=field):
        advise(api, **fields)


def test_with_the_advisers_stuck_the_queue_refuses_and_play_goes_on(start_server):
    server = start_server("--no-rate-limits", "--bot-processes", 1, "--limit", "advice_queue=3")
    api = server.api
    advise(api)
    (adviser,) = server.descendants()
    assert adviser.nice() > psutil.Process(server.process.pid).nice() or adviser.nice() == 19
    adviser.suspend()
    try:
        flood = [api.threads.submit(advise, api) for _ in range(10)]
        eventually(lambda: sum(each.done() for each in flood) == 7)
        ada = api.create(seats=["open", "bot:expert"], options={"first_seat": 1})
        assert ada.get(until="prompt")["prompt"]
    finally:
        adviser.resume()
    refusals = [each.exception() for each in flood if each.exception()]
    assert [(each.error["code"], each.response.headers["Retry-After"]) for each in refusals] == [
        ("unavailable", "2")
    ] * 7
    assert api.metric("gamenight_bot_fallbacks_total") == 0
