"""What `/docs` shows works when it is pasted, given the reader's own match and token."""

import html
import json
import re

import pytest

from gamenight_games import GAMES
from gamenight_server.reference.catalogue import prefix_of
from tests.harness.api import Refusal
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.tournaments import Event

KEY = "7f3a9c41e0b85d26c7194fa0b3e6d852"
PLACEHOLDERS = {"MATCH": "match", "TOKEN": "token", "MARK": "mark"}


class Reference:
    def __init__(self, api):
        self.text = api.http.get("/docs").text
        self.articles = dict(re.findall(r'<article id="(.*?)">(.*?)</article>', self.text, re.S))

    def example(self, article, caption="Example"):
        found = re.search(
            f"{caption}</figcaption><pre.*?>(.*?)</pre>", self.articles[article], re.S
        )
        return found and html.unescape(found[1])

    def block(self, start):
        blocks = re.findall(r'<code class="language-text">(.*?)</code>', self.text, re.S)
        return next(html.unescape(each) for each in blocks if each.startswith(start))


@pytest.fixture
def docs(api):
    return Reference(api)


def example_match(api, docs):
    return api.guest(
        api.call("POST", "/v1/matches", content=docs.example("create_match", "Request"))
    )


def filled(text, known):
    return re.sub("|".join(PLACEHOLDERS), lambda word: known[PLACEHOLDERS[word[0]]], text)


def check_shown(shown, answer):
    """A shortened answer in the guide is part of the real one."""
    whole = re.sub(r",\s*…|…", "", shown)
    assert is_part(
        json.loads(filled(whole, dict.fromkeys(PLACEHOLDERS.values(), "") | answer)), answer
    )


def is_part(part, whole):
    if isinstance(part, dict):
        return all(is_part(value, whole[name]) for name, value in part.items())
    if isinstance(part, list):
        return len(part) <= len(whole) and all(map(is_part, part, whole))
    return part == whole


def test_the_request_of_every_route_is_accepted(start_server, tmp_path):
    flags = "--no-rate-limits", "--admin-key", KEY, "--database-url", Sqlite(tmp_path).url
    api = start_server(*flags).api
    docs, sent = Reference(api), 0
    for path, methods in api.call("GET", "/openapi.json")["paths"].items():
        name = methods.get("post", {}).get("operationId")
        if not name or not (body := docs.example(name, "Request")):
            continue
        ada = example_match(api, docs)
        game = ada.get()["game"]
        if name in ("join_match", "invite_to_seat", "remove_player"):  # these need company
            ada = api.create(game, ["open"] * 3)
        if name == "remove_player":
            ada.invite()
        player, link = sign_up(api), api.call("POST", "/v1/links", json={})
        if name == "decline_invitation":
            ada = sign_up(api).challenge(player)
        own = link | {"recovery": player.recovery}  # like a token, these are the reader's own
        body = json.dumps({key: own.get(key, value) for key, value in json.loads(body).items()})
        event = Event(player)
        if "{tournament}" in path:
            event.add_guests("Barbara", "Donald")
            event.post("/rounds")
        is_players = name in ("decline_invitation", "approve_device") or "tournaments" in path
        token = KEY if "/admin/" in path else player.key if is_players else ada.token
        address = path.format(match=ada.match, game=game, name=player.name, tournament=event.id)
        answer = api.http.post(address, content=body, headers={"Authorization": f"Bearer {token}"})
        assert answer.is_success, (name, answer.text)
        sent += 1
    assert sent == docs.text.count("<figcaption>Request</figcaption>")


def test_every_frame_that_a_client_sends_is_accepted(api, docs, asyncapi):
    ada = example_match(api, docs)
    socket = ada.dial(binary=False)
    operations = [name for name in asyncapi["operations"] if name.startswith("receive_")]
    for kind in (name.removeprefix("receive_") for name in operations):
        frame = json.loads(docs.example(f"frame-{kind}"))
        socket.send(**frame | ({"token": ada.token} if "token" in frame else {}))
        assert (answer := socket.read())["type"] != "error", answer
    assert [event["type"] for event in ada.history()][-2:] == ["rolled", "chat"]


def test_the_guides_first_requests_get_the_answers_that_it_shows(api, docs):
    known = {}
    for exchange in docs.block("POST /v1/matches").split("\n\n"):
        request, status, shown = re.fullmatch(r"(.*)\n→ (\d+) (.*)", exchange, re.S).groups()
        first, *lines = filled(request, known).splitlines()
        headers = dict(line.split(": ") for line in lines if not line.startswith("{"))
        body = "".join(line for line in lines if line.startswith("{"))
        answer = api.http.request(*first.split(), headers=headers, content=body)
        assert answer.status_code == int(status)
        check_shown(shown, answer.json())
        known |= answer.json()
    assert known["ack"] == 1


def test_the_guides_socket_conversation_goes_as_it_shows(api, docs):
    ada = example_match(api, docs)
    socket, known = ada.dial(binary=False), {"token": ada.token}
    for speaker, frame in re.findall(r"(\w+) +(.*)", docs.block("you ")):
        if speaker == "you":
            socket.send(**json.loads(filled(frame, known)))
        else:
            known |= socket.read()
            check_shown(frame, known)
    assert known["ack"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_games_options_position_view_and_moves_are_accepted(api, docs, openapi, game):
    def example(name):
        return json.loads(docs.example(prefix_of(game) + name))

    for part in ("Position", "View"):
        assert api.call("POST", f"/v1/games/{game}/advice", json={"view": example(part)})["moves"]
    for move in openapi["components"]["schemas"][f"{prefix_of(game)}Move"]["anyOf"]:
        ada = api.table(game, GAMES[game].min_seats, options=example("Options"))[0]
        name = move["$ref"].rpartition("/")[2]
        try:
            outcome = ada.move(1, json.loads(docs.example(name)))["ack"]
        except Refusal as refusal:  # it is read, but this isn't its moment
            outcome = refusal.error["code"]
        assert outcome in (1, "illegal_move"), name
