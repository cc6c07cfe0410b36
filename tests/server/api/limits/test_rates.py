"""Past a rate limit the refusal is clear, and only for whoever is past it."""

import re

import pytest

from tests.harness.api import Api, refused

SLOW = {  # a burst of ten each, which is then paid off too slowly to matter here
    "requests_per_second": 1,
    "frames_per_second": 1,
    "matches_per_minute": 10,
    "advice_per_minute": 10,
    "chats_per_minute": 10,
}
OPENING = {"scores": [0, 0], "farkles": [0, 0], "turn_points": 0, "dice_left": 6, "rolled": []}


def limited(start_server, *names, flags=()):
    limits = ",".join(f"{name}={SLOW[name]}" for name in names)
    return start_server("--limit", limits, "--trusted-proxy", "127.0.0.1", *flags)


def at(server, address):
    return server.api.enter_context(Api(server.url, headers={"X-Forwarded-For": address}))


def exhaust(call):
    """Make a call until it is refused, which must be after its burst and with a time to wait."""
    for _ in range(10):
        call()
    with refused("rate_limited") as refusal:
        for _ in range(50):
            call()
    assert int(refusal.value.response.headers["Retry-After"]) >= 1


def test_requests_are_counted_by_the_address_that_a_trusted_proxy_forwards(start_server):
    server = limited(start_server, "requests_per_second")
    noisy = at(server, "2001:db8::1")
    exhaust(lambda: noisy.call("GET", "/v1/games"))
    assert noisy.call("GET", "/readyz")
    assert at(server, "2001:db8:0:1::1").call("GET", "/v1/games")
    # The same /64, and a false address in front of the one that the proxy adds.
    same = at(server, "192.0.2.9, 2001:db8::2")
    assert 429 in {same.http.get("/v1/games").status_code for _ in range(5)}


def test_opening_the_page_uses_little_of_an_addresss_requests(start_server):
    api = limited(start_server, "requests_per_second").api
    files = set(re.findall(r'href="(static/[^"]+)', api.http.get("/").text))
    assert len(files) > 10
    assert {api.http.get(file).status_code for file in files} == {200}


def test_a_forwarded_address_from_anybody_else_is_ignored(start_server):
    api = start_server("--limit", "requests_per_second=1").api
    claims = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(99))
    exhaust(lambda: api.call("GET", "/v1/games", headers=next(claims)))


def test_matches_advice_chat_and_frames_each_have_their_own_limit(start_server):
    server = limited(start_server, *SLOW.keys() - {"requests_per_second"})
    ada, grace = server.api.table()
    noisy = at(server, "192.0.2.1")
    exhaust(noisy.create)
    advice = {"view": OPENING, "bot": "normal"}
    exhaust(lambda: noisy.call("POST", "/v1/games/farkle/advice", json=advice))
    exhaust(lambda: ada.post("/chat", text="spam"))
    assert grace.post("/chat", text="please stop")

    flood, calm = ada.connect(), ada.connect()
    for _ in range(20):
        flood.send(type="move", decision=5, move={"type": "roll"})
    answers = [flood.read() for _ in range(20)]
    assert {answer["code"] for answer in answers[:10]} == {"not_your_turn"}
    refusals = [answer for answer in answers if answer["code"] == "rate_limited"]
    assert (refusals[0]["decision"], refusals[0]["retry_after"] > 0) == (5, True)
    assert calm.answer()["ack"] == 1


def test_no_rate_limits_lifts_them(start_server):
    api = limited(start_server, *SLOW, flags=["--no-rate-limits"]).api
    *_, ada = (api.create(seats=["open", "open"]) for _ in range(30))
    assert [ada.post("/chat", text="hi") for _ in range(30)][-1]["version"] == 31


@pytest.mark.parametrize("players", [0, 1])
def test_only_matches_without_people_share_a_pace(start_server, players):
    api = start_server("--limit", "bot_only_moves_per_second=0.01").api
    first = api.create(seats=["bot", "bot"])
    first.get(after=1, wait=30)  # its first move takes the only slot for a long while
    second = api.create(seats=["bot", "open" if players else "bot"])
    state = second.get(after=1, wait=30 if players else 1)
    assert bool(state["events"]) == bool(players)


def test_a_client_inside_the_trusted_range_cannot_forge_its_address(start_server):
    server = limited(start_server, "requests_per_second", flags=["--trusted-proxy", "10.0.0.0/8"])
    forged = ({"X-Forwarded-For": f"192.0.2.{number}, 10.1.2.3"} for number in range(99))
    exhaust(lambda: server.api.call("GET", "/v1/games", headers=next(forged)))
    assert at(server, "10.1.2.4:5000").call("GET", "/v1/games")


def test_joining_and_leaving_one_table_has_a_limit_that_leaves_others_their_seat(start_server):
    server = start_server("--limit", "joins_per_minute=10", "--trusted-proxy", "127.0.0.1")
    ada = server.api.create(seats=["open"] * 3)
    restless = ada.via(at(server, "192.0.2.1"))
    exhaust(lambda: restless.invite().post("/leave"))
    assert ada.invite().seat == 1
