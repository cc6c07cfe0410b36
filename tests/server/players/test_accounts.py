import secrets
from dataclasses import replace

import pytest

from gamenight_server.players.accounts import MOST_DEVICES
from tests.harness.api import Refusal, refused
from tests.harness.players import sign_up
from tests.harness.waiting import eventually
from tests.server.players.stores import as_operator


def is_refused(player):
    try:
        player.me()
    except Refusal as refusal:
        return refusal.error["code"]


def own_device(player):
    return next(each for each in player.get("/v1/me/devices")["devices"] if each["current"])


def test_a_new_player_is_known_on_every_node(api, other_api):
    ada = sign_up(api)
    assert ada.key.startswith("gnp_")
    me = ada.via(other_api).me()
    known = {"type": "me", "player": ada.id, "name": ada.name, "bot": False}
    assert me == known | {"mark": me["mark"], "matches": [], "invitations": []}
    assert other_api.call("GET", ada.path.upper().replace("/V1/PLAYERS", "/v1/players")) == {
        "player": ada.id,
        "name": ada.name,
        "bot": False,
        "online": False,
        "ratings": [],
    }


def test_of_those_who_race_for_a_name_one_gets_it(api, other_api):
    def attempt(number):
        name = ["Racer Olga", "racer olga", "RacerO1ga", "R\u0430cer Olga"][number % 4]
        return [api, other_api][number % 2].http.post("/v1/players", json={"name": name})

    answers = list(api.threads.map(attempt, range(8)))
    assert sorted(each.status_code for each in answers) == [201] + [409] * 7
    assert {each.json().get("code") for each in answers} == {None, "name_taken"}


def test_a_repeated_sign_up_is_given_the_same_secrets(api, other_api):
    request = {"json": {"name": "Once Only"}, "headers": {"Idempotency-Key": secrets.token_hex(16)}}
    assert api.call("POST", "/v1/players", **request) == other_api.call(
        "POST", "/v1/players", **request
    )


def test_neither_store_holds_a_key_or_a_code(api, club):
    ada = sign_up(api)
    link = api.call("POST", "/v1/links", json={})
    token = ada.create().token
    tables = (
        club.database.rows(f"SELECT * FROM {each}") for each in ("players", "devices", "links")
    )
    hashes = [key for key in club.redis.scan_iter() if club.redis.type(key) == b"hash"]
    stored = repr([*tables, hashes, *map(club.redis.hgetall, hashes)])
    assert ada.id in stored
    for secret in (ada.key[4:], ada.recovery, link["code"], link["secret"], token[-24:]):
        assert secret not in stored
        assert secret.replace("-", "") not in stored


def test_a_device_is_linked_by_a_code_that_another_approves(api, other_api):
    ada, eve = sign_up(api), sign_up(api)
    link = other_api.call("POST", "/v1/links", json={"label": "Tablet"})

    def collect():
        return other_api.call("POST", "/v1/links/collect", json={"secret": link["secret"]})

    assert collect() == {"signed_in": None}
    with refused("not_found", field="code"):
        ada.post("/v1/me/devices", code="2222-2222")
    assert (
        ada.post("/v1/me/devices", code=link["code"].lower().replace("-", " "))["label"] == "Tablet"
    )
    with refused("not_found", field="code"):
        eve.post("/v1/me/devices", code=link["code"])
    tablet = replace(ada, api=other_api, key=collect()["signed_in"]["key"])
    assert tablet.key != ada.key
    assert tablet.me()["player"] == ada.id
    listed = tablet.get("/v1/me/devices")["devices"]
    assert [(each["label"], each["current"]) for each in listed] == [("", False), ("Tablet", True)]


def test_a_revoked_key_stops_working_on_every_node_with_its_tickets_sockets_and_polls(
    api, other_api
):
    ada = sign_up(api)
    phone = ada.link().via(other_api)
    ticket = phone.create(seats=["open", "open"])
    sockets = [ticket.connect(), phone.at(ticket.match).connect(), phone.follow()]
    sockets[-1].until()
    polls = [api.threads.submit(each, wait=30) for each in (phone.me, ticket.get)]
    eventually(lambda: other_api.metric("gamenight_polls") >= 2)
    with refused("not_found"):
        sign_up(api).call("DELETE", f"/v1/me/devices/{own_device(phone)['device']}")

    ada.call("DELETE", f"/v1/me/devices/{own_device(phone)['device']}")
    assert is_refused(phone.via(api)) == "bad_token"
    assert [each.close_code() for each in sockets] == [4401] * 3
    for attempt in (*(each.result for each in polls), phone.me, ticket.get):
        with refused("bad_token"):
            attempt()
    assert ada.at(ticket.match).get()["seat"] == 0


def test_a_recovery_code_gives_a_key_until_it_is_replaced(api):
    ada = sign_up(api)
    for _ in range(MOST_DEVICES - 1):
        ada.link()
    with refused("forbidden"):
        ada.link()
    found = api.call("POST", "/v1/recover", json={"recovery": f" {ada.recovery.lower()}\n"})
    again = replace(ada, key=found["key"])
    assert len(again.get("/v1/me/devices")["devices"]) == MOST_DEVICES
    assert is_refused(ada) == "bad_token"  # the oldest gave way
    new_code = again.post("/v1/me/recovery")["recovery"]
    with refused("forbidden", field="recovery"):
        api.call("POST", "/v1/recover", json={"recovery": ada.recovery})
    assert api.call("POST", "/v1/recover", json={"recovery": new_code})["player"] == ada.id


def test_a_ticket_is_good_for_its_own_match_alone(api):
    ada = sign_up(api)
    one, other = ada.create(), ada.create()
    assert one.get()["seat"] == 0
    with refused("bad_token"):
        replace(other, token=one.token).get()
    assert is_refused(replace(ada, key=one.token)) == "bad_token"


@pytest.mark.parametrize("key", ["gnp_", "gnp_" + "a" * 32, "gnt_" + "a" * 56, "a" * 32])
def test_a_made_up_key_is_refused_and_not_taken_for_a_guest(api, key):
    nobody = replace(sign_up(api), key=key)
    assert is_refused(nobody) == "bad_token"
    assert nobody.follow().close_code() == 4401
    with refused("bad_token"):
        nobody.at(api.create().match).get()
    if key.startswith("gnp_"):
        with refused("bad_token"):
            nobody.create(name="Ada")


def test_a_key_that_redis_has_lost_comes_back_from_the_database(api, other_api, club):
    ada = sign_up(api)
    device = club.database.rows(f"SELECT id FROM devices WHERE player = '{ada.id}'")[0][0]
    assert club.redis.delete(*club.redis.keys(f"*:device:{device}")) == 1
    assert ada.via(other_api).me()["player"] == ada.id


def test_a_revocation_that_a_crash_kept_from_redis_gets_there(api, club):
    ada = sign_up(api)
    ada.me()
    revocation = "revoked = TRUE, edition = 2, published = FALSE"
    club.database.rows(f"UPDATE devices SET {revocation} WHERE player = '{ada.id}'")
    assert eventually(lambda: is_refused(ada)) == "bad_token"


def test_a_banned_player_is_shut_out_and_hidden_until_let_in_again(api, other_api):
    eve = sign_up(api).via(other_api)
    follower = eve.follow()
    follower.until()
    assert as_operator(api, eve.name, "ban") == {"player": eve.id, "name": eve.name, "banned": True}
    assert follower.close_code() == 4403
    assert is_refused(eve) == "forbidden"
    with refused("forbidden"):
        api.call("POST", "/v1/recover", json={"recovery": eve.recovery})
    with refused("not_found"):
        api.call("GET", eve.path)
    with refused("name_taken"):
        sign_up(api, eve.name)
    as_operator(api, eve.name, "ban", banned=False)
    eventually(lambda: not is_refused(eve))


def test_sign_ups_and_guesses_are_limited_by_address(start_server, own_database):
    limits = "sign_ups_per_hour=2,codes_per_minute=2"
    api = start_server("--database-url", own_database.url, "--limit", limits).api
    ada = sign_up(api)
    api.call("POST", "/v1/links", json={})
    with refused("rate_limited"):
        sign_up(api)
    with refused("not_found"):
        ada.post("/v1/me/devices", code="22222222")
    with refused("forbidden"):
        api.call("POST", "/v1/recover", json={"recovery": "2" * 24})
    with refused("rate_limited"):
        api.call("POST", "/v1/recover", json={"recovery": ada.recovery})


def test_a_node_without_a_database_says_what_to_set_and_serves_guests(start_server):
    api = start_server().api
    with refused("not_configured") as caught:
        sign_up(api)
    assert caught.value.response.status_code == 501
    assert "--database-url" in caught.value.error["message"]
    for path in ("/v1/me", "/v1/players", "/v1/players/Ada/records", "/v1/games/farkle/ratings"):
        assert api.http.get(path).status_code == 501
    with refused("not_configured"):
        api.create(seats=["open", "player:Grace"])
    assert api.create().get()["status"] == "playing"
