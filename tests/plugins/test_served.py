"""A node with strangers' games and bots, beside one without them."""

import pytest

from gamenight_server.reference.schemas import ref
from gamenight_server.store import keys
from tests.harness.api import Api, refused
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server
from tests.harness.waiting import eventually
from tests.plugins.packages import install
from tests.server.reference.schemas import Schemas

GAMES = {
    "nim": "strangers.nim:Nim",
    "noughts": "strangers.noughts:Noughts",
    "tangled": "strangers.noughts:Tangled",
    "farkle": "strangers.nim:Nim",
    "misnamed": "strangers.nim:Nim",
    "unfinished": "strangers.nim:Unfinished",
    "exiting": "strangers.exiting:Game",
    "absent": "no_such_module:Game",
}
BOTS = {
    "heckmeck.sleeper": "strangers.bots:Sleeper",
    "heckmeck.babbler": "strangers.bots:babbler",
    "heckmeck.first": "strangers.bots:first",
    "heckmeck.expert": "strangers.bots:first",
    "heckmeck.rules": "strangers.nim:Nim",
    "chess.first": "strangers.bots:first",
}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def server(redis, tmp_path_factory):
    variables = install(tmp_path_factory.mktemp("site"), "odds", GAMES, BOTS)
    with Server("--redis-url", redis.url, "--no-rate-limits", env=variables) as server:
        yield server


@pytest.fixture(scope="module")
def bare_server(redis):
    with Server("--redis-url", redis.url, "--no-rate-limits") as server:
        yield server


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("farkle", "the package gamenight has that name already"),
        ("misnamed", "its entry point must have the name of its id, 'nim'"),
        ("unfinished", "Unfinished lacks name, summary"),
        ("exiting", "SystemExit: no model file"),
        ("absent", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("heckmeck.expert", "the package gamenight has that name already"),
        ("heckmeck.rules", "it must be a subclass of gamenight_ai.Bot"),
        ("chess.first", "its name must be GAME.NAME, for a game that is here"),
    ],
)
def test_a_plug_in_that_fails_is_named_at_start_up(server, name, reason):
    starting = server.output.partition("is ready at")[0]
    assert f"the plug-in {name} of the package odds is left out: {reason}" in starting


def test_the_others_are_listed_after_our_own(api):
    games = {game["id"]: game["bots"] for game in api.call("GET", "/v1/games")["games"]}
    assert list(games) == ["heckmeck", "farkle", "rummikub", "mahjong", "nim", "noughts", "tangled"]
    assert games["heckmeck"] == ["easy", "normal", "expert", "babbler", "first", "sleeper"]
    assert games["nim"] == ["random"]


def test_a_game_with_no_bot_and_no_description_is_played_reviewed_and_in_the_specs(api):
    ada = api.create("nim", ["open", "bot"], hints=True)
    assert len(ada.get("/hint")["moves"]) == 3
    assert ada.play_out()["result"]["reason"] == "completed"
    assert ada.get("/review")["decisions"]
    for page in ("/openapi.json", "/asyncapi.json", "/docs"):
        assert "NimTaken" in api.http.get(page).text


def test_a_game_with_enums_and_numbers_as_keys_is_described_and_advised_on(api):
    document = api.call("GET", "/openapi.json")
    schemas, ada = document["components"]["schemas"], api.create("noughts", ["open", "bot"])
    assert schemas["NoughtsPlaced"]["properties"]["mark"]["enum"] == ["o", "x"]
    ada.play_out()
    Schemas(document).check(ref("State"), ada.get(after=0))
    (view,) = schemas["NoughtsView"]["examples"]
    advice = api.call("POST", "/v1/games/noughts/advice", json={"view": view})
    assert len(advice["moves"]) == 5 - len(view["squares"]) < 5


def test_a_game_that_cannot_be_described_or_sampled_leaves_the_specs_standing(api):
    for page in ("/openapi.json", "/asyncapi.json", "/docs"):
        text = api.http.get(page).text
        assert ("FarkleRolled" in text, "could not be described (Recursion" in text) == (True, True)


def test_a_function_fills_a_seat(api):
    before = api.metric("gamenight_bot_fallbacks_total")
    host = api.create(seats=["bot:first", "bot:first"], seed="function")
    eventually(lambda: "kept" in [event["type"] for event in host.history()])
    host.post("/abort")
    assert api.metric("gamenight_bot_fallbacks_total") == before


@pytest.mark.parametrize(("bot", "cause"), [("sleeper", "overran"), ("babbler", "error")])
def test_a_strangers_bot_holds_up_neither_the_node_nor_its_table(api, bot, cause):
    host = api.create(seats=[f"bot:{bot}"] * 2, seed="broken")
    eventually(lambda: "kept" in [event["type"] for event in host.history()])
    host.post("/abort")
    assert api.metric("gamenight_bot_fallbacks_total", cause=cause) >= 1


@pytest.mark.parametrize(
    ("game", "bot", "words"),
    [("nim", "bot", "a game of nim"), ("heckmeck", "bot:first", "the bot heckmeck.first")],
)
def test_a_node_without_the_plug_in_refuses_its_matches_and_leaves_them_whole(
    api, bare_server, redis, game, bot, words
):
    ada = api.create(game, ["open", bot], public=True)
    head, table, log = keys.of_match(ada.match)
    before = redis.client.mget(head, table), redis.client.lrange(log, 0, -1)
    with Api(bare_server.url) as bare:
        other = bare.create(public=True)
        for ask in (ada.via(bare).get, lambda: ada.via(bare).post("/leave")):
            with refused("unavailable") as refusal:
                ask()
            assert words in refusal.value.error["message"]
        listed = [each["match"] for each in bare.call("GET", "/v1/matches")["matches"]]
    assert (other.match in listed, ada.match in listed) == (True, False)
    assert (redis.client.mget(head, table), redis.client.lrange(log, 0, -1)) == before
    assert ada.answer(ada.get())["ack"] == 1
