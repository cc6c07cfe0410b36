"""Creating, joining, leaving and playing again, with several nodes racing."""

from uuid import uuid4

import pytest

from tests.harness.api import refused


def kinds(guest):
    return [seat["kind"] for seat in guest.get()["seats"]]


def raced(api, other_api, count, call):
    """The futures of `count` calls made at once, half of them on each node."""
    return [api.threads.submit(call, (api, other_api)[index % 2]) for index in range(count)]


def test_racing_joins_fill_each_seat_once(api, other_api):
    host = api.create("farkle", ["open"] * 6)
    tries = raced(api, other_api, 20, lambda node: host.via(node).invite())
    assert sorted(each.result().seat for each in tries if not each.exception()) == [1, 2, 3, 4, 5]
    assert {each.exception().error["code"] for each in tries if each.exception()} == {"match_full"}
    assert [event["type"] for event in host.history()] == ["joined"] * 6 + ["started"]


def test_names_are_read_in_any_case(api):
    ada = api.create(" Farkle ", ["OPEN", "open", "Bot: Expert"], options={"preset": "LOW"})
    state = api.call("GET", f"/v1/matches/{ada.match.upper()}/")
    assert (state["game"], state["seats"][2]["bot"]) == ("farkle", "expert")
    assert {"preset": "low", "straight": 1000}.items() <= state["setup"]["options"].items()


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"seats": ["open", "human"]}, "seats.1"),
        ({"seats": ["open", "bot:"]}, "seats.1"),
        ({"seats": ["open", "open:expert"]}, "seats.1"),
        ({"seats": []}, "seats"),
        ({"options": {"first_seat": 2}}, "options.first_seat"),
        ({"options": {"first_seat": True}}, "options.first_seat"),
        ({"options": {"preset": 3}}, "options.preset"),
        ({"options": {"target": 1025}}, "options.target"),
        ({"seed": "mine", "public": True}, "seed"),
    ],
    ids=str,
)
def test_a_setup_that_cannot_be_is_refused_by_field(api, fields, field):
    with refused("invalid_request", field=field):
        api.call("POST", "/v1/matches", json={"game": "farkle", **fields})


def test_a_host_who_leaves_loses_the_hosts_rights(api):
    host = api.create(seats=["open"] * 3)
    grace = host.invite()
    assert host.post("/leave") is None
    with refused("bad_token"):
        host.post("/start")
    assert kinds(grace) == ["open", "player", "open"]
    assert grace.post("/start")["host"] == 1


def test_a_host_without_a_seat_watches_and_cannot_play(api):
    host = api.create(name=None)
    host.invite()
    assert (host.get()["seat"], host.get()["prompt"]) == (None, None)
    with refused("forbidden"):
        host.move(1, {"type": "roll"})
    result = host.post("/abort")["result"]
    assert result == {"winners": [], "scores": [0, 0], "reason": "abandoned", "forfeits": []}


def test_a_key_opens_its_own_seat_once(api):
    body = {"game": "farkle", "seats": ["reserved", "reserved", "open"]}
    ticket = api.call("POST", "/v1/matches", json=body)
    host, (first, second) = api.guest(ticket), ticket["invites"]
    for fields in ({"seat": 0}, {"seat": 0, "key": second["key"]}, {"key": ticket["token"]}):
        with refused("forbidden"):
            host.invite(**fields)
    assert host.invite(key=second["key"]).seat == 1
    with refused("match_full"):
        host.invite(**second)
    assert first["key"] not in str(host.get(after=0))


@pytest.mark.parametrize("route", ["create", "join", "last seat", "quickmatch"])
def test_a_repeat_that_races_on_another_node_gets_the_same_ticket(api, other_api, route):
    host = api.create("farkle", ["open"] * (2 if route == "last seat" else 4))
    path, body = {
        "create": ("/v1/matches", {"game": "farkle", "seats": ["open", "reserved"], "name": "Ada"}),
        "quickmatch": ("/v1/quickmatch", {"game": "farkle", "size": 11, "name": "Ada"}),
    }.get(route, (f"/v1/matches/{host.match}/join", {"name": "Grace"}))
    request = {"json": body, "headers": {"Idempotency-Key": str(uuid4())}}
    first, *others = (
        each.result()
        for each in raced(api, other_api, 12, lambda node: node.call("POST", path, **request))
    )
    assert others == [first] * 11
    joined = [event["name"] for event in api.guest(first).history() if event["type"] == "joined"]
    assert joined.count(body["name"]) == 1


def test_the_same_key_with_another_body_is_another_request(api):
    headers = {"Idempotency-Key": str(uuid4())}
    first, second = (
        api.call("POST", "/v1/matches", json={"game": game}, headers=headers)
        for game in ("farkle", "heckmeck")
    )
    assert first["match"] != second["match"]
    assert first["token"] != second["token"]


def test_a_repeated_join_does_not_bring_back_a_player_who_has_left(api):
    host = api.create(seats=["open"] * 3)
    request = {"json": {"name": "Grace"}, "headers": {"Idempotency-Key": str(uuid4())}}
    ticket = host.spectator.call("POST", "/join", **request)
    api.guest(ticket).post("/leave")
    assert host.spectator.call("POST", "/join", **request) == ticket
    assert kinds(host) == ["player", "open", "open"]


def quick(node, size):
    body = {"game": "heckmeck", "name": "Ada", "size": size}
    return node.guest(node.call("POST", "/v1/quickmatch", json=body))


def test_a_rush_on_two_nodes_fills_quick_matches_exactly(api, other_api):
    guests = [each.result() for each in raced(api, other_api, 60, lambda node: quick(node, 5))]
    assert len({(guest.match, guest.seat) for guest in guests}) == 60
    assert len({guest.match for guest in guests}) == 12
    assert {tuple(kinds(guest)) for guest in guests} == {("player",) * 5}


def test_a_quick_seat_that_is_left_is_offered_again_and_an_empty_table_is_closed(api):
    ada, grace = quick(api, 7), quick(api, 7)
    grace.post("/leave")
    next_in = quick(api, 7)
    assert (next_in.match, next_in.seat) == (ada.match, grace.seat)
    for guest in (ada, next_in):
        guest.post("/leave")
    assert ada.spectator.get()["result"]["reason"] == "abandoned"
    assert quick(api, 7).match != ada.match


def test_racing_rematches_agree_and_keep_the_table_but_not_the_seed(api, other_api):
    options = {"target": 500, "first_seat": 2}
    ada = api.create("farkle", ["open", "open", "bot:easy"], options=options, seed="known")
    grace = ada.invite()
    list(api.threads.map(lambda guest: guest.play_out(), (ada, grace)))
    tickets = [
        each.result() for each in raced(api, other_api, 6, lambda n: ada.via(n).post("/rematch"))
    ]
    assert tickets == [{"match": ada.get()["rematch"], "seat": 0, "token": ada.token}] * 6
    assert [event["type"] for event in ada.history()].count("rematch") == 1

    again = api.guest(tickets[0])
    assert kinds(again) == ["player", "reserved", "bot"]
    with refused("match_full"):
        again.invite()
    state, before = api.guest(grace.post("/rematch")).get(), ada.get()
    assert (state["turn"], state["seats"]) == (0, before["seats"])
    assert (state["setup"]["seeded"], state["setup"]["options"]["target"]) == (False, 500)
    assert state["setup"]["seed_hash"] != before["setup"]["seed_hash"]


@pytest.mark.parametrize("key", ["", "k" * 31, "k" * 129])
def test_a_key_of_the_wrong_length_is_refused_and_not_passed_over(api, key):
    with refused("invalid_request", field="Idempotency-Key"):
        api.call("POST", "/v1/matches", json={"game": "farkle"}, headers={"Idempotency-Key": key})


def test_redis_never_holds_a_token_or_a_key(start_server, own_redis):
    own_redis.client.config_set("appendfsync", "always")  # so that its log is never behind
    api, key = start_server().api, str(uuid4())
    body = {"game": "farkle", "seats": ["open", "reserved"], "name": "Ada"}
    ticket = api.call("POST", "/v1/matches", json=body, headers={"Idempotency-Key": key})
    grace = api.guest(ticket).invite(**ticket["invites"][0])
    written = b"".join(file.read_bytes() for file in own_redis.folder.rglob("*.aof"))
    assert b"Grace" in written
    for secret in (key, ticket["token"], ticket["invites"][0]["key"], grace.token):
        assert secret.encode() not in written
