"""All that really goes over the wire fits the documents."""

import json
from urllib.parse import urlsplit

import pytest
from starlette.routing import compile_path

from gamenight_games import GAMES
from tests.harness.api import Api, refused
from tests.harness.matches import short_match
from tests.harness.players import sign_up
from tests.harness.tournaments import Event
from tests.server.reference.schemas import Schemas


def frame_checker(asyncapi):
    schemas, messages = Schemas(asyncapi), asyncapi["components"]["messages"]
    return lambda frame: schemas.check(messages[frame["type"]]["payload"], frame)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_frame_of_a_match_fits_the_asyncapi_document(api, asyncapi, game):
    ada = short_match(api, game, seed="frames")
    player, spectator = ada.connect(), ada.spectator.connect(binary=False)
    frames = [{"type": "hello", "token": ada.token, "after": 0}]

    def exchange(**frame):
        player.send(**frame)
        frames.append(frame)

    exchange(type="chat", text="Good luck")
    exchange(type="resume")
    exchange(type="move", decision=999, move=ada.get(until="prompt")["prompt"]["moves"][0])
    exchange(type="ping")
    while (frame := player.read())["type"] != "pong":
        frames.append(frame)
    frames.append(frame)
    while not (state := player.until(lambda state: state["prompt"] or state["result"]))["result"]:
        prompt = state["prompt"]
        move = ada.get("/hint")["moves"][0]["move"] if "compose" in prompt else prompt["moves"][0]
        exchange(type="move", decision=prompt["decision"], move=move, mark=state["mark"])
        player.until(lambda state, made=prompt["decision"]: state.get("ack") == made)
    ada.post("/rematch")
    for socket in (player, spectator):
        socket.until(lambda state: "rematch" in state)
        frames += socket.states

    frames.append(sign_up(api).follow().until())
    assert {frame["type"] for frame in frames} == set(asyncapi["components"]["messages"])
    check = frame_checker(asyncapi)
    for frame in frames:
        check(frame)


def test_a_frame_that_the_document_does_not_describe_is_caught(api, asyncapi):
    check, state = frame_checker(asyncapi), api.create().connect().state
    check(state)
    event = state["events"][0]
    for change in (
        {"mood": "good"},
        {"game": "farkle"},
        {"view": state["view"] | {"center": [20]}},
        {"events": [event | {"secret": 1}]},
        {"events": [{name: value for name, value in event.items() if name != "time"}]},
    ):
        with pytest.raises(AssertionError):
            check(state | change)


def test_the_answer_of_every_route_fits_the_openapi_document(server, openapi):
    responses = []
    with Api(server.url, event_hooks={"response": [responses.append]}) as api:
        _call_every_route(api)
        _call_the_players_routes(api)
        _call_the_tournaments_routes(api)
    schemas, called = Schemas(openapi), set()
    for response in responses:
        request, status = response.request, str(response.status_code)
        path = urlsplit(str(request.url)).path
        route = next(each for each in openapi["paths"] if compile_path(each)[0].match(path))
        operation = openapi["paths"][route][request.method.lower()]
        called.add(operation["operationId"])
        described = operation["responses"][status]
        if "$ref" in described:
            described = openapi["components"]["responses"][described["$ref"].rpartition("/")[2]]
            assert response.json()["code"] in described["content"]["application/json"]["examples"]
        if response.content:
            media = described["content"][response.headers["Content-Type"].partition(";")[0]]
            is_json = response.headers["Content-Type"].startswith("application/json")
            schemas.check(media["schema"], response.json() if is_json else response.text)
        if response.is_success and "requestBody" in operation:
            body = operation["requestBody"]["content"]["application/json"]["schema"]
            schemas.check(body, json.loads(request.content))
    methods = (method for route in openapi["paths"].values() for method in route.values())
    assert called == {method["operationId"] for method in methods}


def _call_every_route(api):
    for path in ("/", "/docs", "/openapi.json", "/asyncapi.json", "/metrics", "/healthz"):
        api.http.get(path)
    api.call("GET", "/readyz")
    api.call("GET", "/v1/games")
    api.guest(api.call("POST", "/v1/quickmatch", json={"game": "farkle", "name": "Ada", "size": 9}))
    host = api.create(seats=["open", "open", "reserved"], public=True)
    api.call("GET", "/v1/matches", params={"limit": 2})
    host.invite().post("/leave")
    host.post("/remove", seat=host.invite(**host.post("/invite", seat=2)).seat)
    host.post("/abort")
    with refused("invalid_request"):
        host.get("/ws")

    ada = api.create("farkle", ["open", "open"], options={"target": 500}, hints=True)
    ada.post("/start")
    ada.post("/chat", text="Hello")
    for route in ("/resume", "/pause", "/unpause", "/ready"):
        ada.post(route)
    api.create().post("/resign")
    ada.get("/hint")
    api.call("POST", "/v1/games/farkle/advice", json={"view": ada.get()["view"]})
    with refused("illegal_move"):
        ada.move(1, {"type": "bank"})
    ada.play_out()
    for route in ("/record", "/review", "/replay"):
        ada.get(route)
    ada.post("/rematch")


def _call_the_players_routes(api):
    ada, grace = sign_up(api), sign_up(api, bot=True)
    with refused("name_taken"):
        sign_up(api, ada.name)
    declined, played = ada.challenge(grace), ada.challenge(grace, rated=True)
    grace.me()
    grace.post(f"/v1/matches/{declined.match}/decline", reason="Not now")
    declined.history()
    grace.join(played.match).post("/resign")
    ada.history(1)
    for path in ("/v1/me", "/v1/players", ada.path, f"{ada.path}/ratings/farkle"):
        ada.get(path)
    api.http.get(f"{ada.path}/records")
    api.call("GET", "/v1/games/farkle/ratings")
    with refused("invalid_request"):
        ada.get("/v1/me/ws")
    ada.link()
    api.call("POST", "/v1/recover", json=ada.post("/v1/me/recovery"))
    ada.call("DELETE", f"/v1/me/devices/{ada.get('/v1/me/devices')['devices'][1]['device']}")
    ada.call("DELETE", "/v1/me")


def _call_the_tournaments_routes(api):
    event = Event(sign_up(api), public=True)
    ada, grace = event.add_guests("Ada", "", "Grace")
    event.post("/rounds")
    event.seat(ada).get()
    event.post("/announce", text="Welcome")
    event.organiser.get(f"{event.path}/attendance")
    for route in ("/pause", "/start", "/unpause", f"/entrants/{ada}/key"):
        event.post(route)
    event.as_entrant(grace, "DELETE", f"/entrants/{grace}")
    event.post("/results", round=1, table=1, scores=[1, 0])
    event.post("/end")
    for path in (
        "/v1/tournaments",
        event.path,
        f"{event.path}/standings.csv",
        f"{event.path}/records",
    ):
        api.http.get(path)
