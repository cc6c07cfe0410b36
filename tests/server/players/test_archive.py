import json

import pytest

from gamenight_protocol.admin import LOAD_TEST_HEADER, NO_KEY
from gamenight_server.store import keys
from tests.harness.api import refused
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.waiting import eventually
from tests.server.players.stores import as_operator, await_intake, drop_from_redis

SHORT = {"options": {"target": 500}}


def all_that_is_shown(guest):
    state = {name: value for name, value in guest.get().items() if name not in ("time", "expires")}
    looks_back = ["/record", "/replay", *["/review"] * bool(guest.token)]
    return [state, guest.history(), *map(guest.get, looks_back)]


def exported(player, **request):
    answer = player.api.http.get(f"{player.path}/records", **request)
    assert answer.headers["Content-Type"] == "application/x-ndjson"
    return list(map(json.loads, answer.content.splitlines()))


def test_a_guests_match_reads_the_same_after_redis_has_dropped_it(api, other_api, club):
    ada = api.create("rummikub", ["open", "bot:easy"])
    for _ in range(3):
        ada.answer(ada.get(until="prompt"))
    ada.post("/resign")
    ada.post("/chat", text="Said after the end")
    viewers = ada.via(other_api), ada.spectator
    before, socket = list(map(all_that_is_shown, viewers)), ada.connect()
    assert before[0][1] != before[1][1]  # she has seen her own tiles
    drop_from_redis(club.redis, ada.match)
    assert list(map(all_that_is_shown, viewers)) == before
    assert ada.connect().events == socket.events
    assert ada.get(after=3, mark="3.0123456789")["reset"]
    for route, body in {"/chat": {"text": "Too late"}, "/rematch": {}}.items():
        with refused("wrong_status"):
            ada.post(route, **body)
    assert not club.redis.exists(*keys.of_match(ada.match))


def test_a_load_tests_match_is_neither_archived_nor_rated(api, club):
    api.http.headers[LOAD_TEST_HEADER] = NO_KEY
    ada = api.create("farkle", ["open", "bot:easy"], **SHORT)
    ada.play_out()
    drop_from_redis(club.redis, ada.match)
    with refused("not_found"):
        ada.get()
    key = api.call("POST", "/v1/players", json={"name": f"Test {ada.match}"})["key"]
    body, signed = {"game": "farkle", "rated": True}, {"X-Gamenight-Token": key}
    for path in ("/v1/matches", "/v1/quickmatch"):
        with refused("invalid_request", field="rated"):
            api.call("POST", path, json=body, headers=signed)


def test_a_log_of_many_pages_is_archived_whole(api, club):
    ada = api.create("farkle", ["open", "bot:easy"], **SHORT)
    for number in range(520):
        ada.post("/chat", text=str(number))
    ada.play_out()
    before = all_that_is_shown(ada)
    drop_from_redis(club.redis, ada.match)
    assert all_that_is_shown(ada) == before
    assert ada.get(after=505)["events"] == [each for each in before[1] if each["version"] > 505]


def test_a_match_in_which_no_person_moved_is_not_archived(api, club):
    host = api.create("farkle", ["bot:easy"] * 2, **SHORT)
    host.play_out()
    drop_from_redis(club.redis, host.match)
    with refused("not_found"):
        host.get()


def test_others_find_only_a_players_public_and_rated_matches(api):
    ada, grace = sign_up(api), sign_up(api)
    matches = []
    for fields in ({}, {"public": True}, {"rated": True}, {"game": "heckmeck"}):
        seated = ada.create(**fields)
        seated.answer(seated.get(until="prompt"))
        seated.post("/resign")
        matches.insert(0, seated)
        ada.history(len(matches))
    ids, records = [each.match for each in matches], [each.get("/record") for each in matches]

    def found(asker, **query):
        page = asker.get(f"{ada.path}/matches", limit=1, **query)
        rest = found(asker, **query | {"cursor": page["cursor"]}) if page["cursor"] else []
        return [each["match"] for each in page["matches"]] + rest

    assert (found(ada), found(grace), found(ada, game="Heckmeck")) == (ids, ids[1:3], ids[:1])
    own = {"Authorization": f"Bearer {ada.key}"}
    assert (exported(ada, headers=own), exported(ada)) == (records, records[1:3])
    assert exported(ada, params={"game": "mahjong"}) == []
    with refused("invalid_request", field="game"):
        ada.get(f"{ada.path}/records", game="chess")


def test_a_player_who_leaves_for_good_is_taken_out_and_others_keep_their_results(api, other_api):
    ada, grace = sign_up(api), sign_up(other_api)
    tables = []
    for _ in range(2):
        host = ada.challenge(grace, rated=True, title=f"Come, says {ada.name}")
        guest = grace.join(host.match)
        host.post("/chat", text="My address is")
        guest.post("/chat", text="Good luck")
        tables.append(guest)
    tables[0].post("/resign")
    grace.history(1)
    rating, invitation = grace.ratings(), grace.challenge(ada)

    ada.call("DELETE", "/v1/me")
    with refused("bad_token"):
        ada.me()
    with refused("not_found"):
        grace.get(ada.path)
    assert invitation.get()["seats"][1] == {"kind": "open"}
    assert tables[1].get()["result"]["forfeits"] == [0]

    def shown():
        return json.dumps([grace.history(2), exported(grace), *map(all_that_is_shown, tables)])

    eventually(lambda: ada.name not in shown())
    assert [each for each in (ada.id, "My address", "Good luck") if each in shown()] == [
        "Good luck"
    ]
    assert grace.history(2)[1]["rating_change"] == rating["farkle", 2]["rating"] - 1500
    assert grace.history(2)[1]["seats"][0] == {"kind": "player", "name": "Former player"}
    assert sign_up(api, ada.name).ratings() == {}


def test_a_renamed_player_has_the_new_name_everywhere(api, other_api):
    eve, ada = sign_up(other_api), sign_up(api)
    seated = eve.create(rated=True)
    seated.post("/resign")
    eve.history(1)
    follower, new_name = eve.follow(), f"Renamed {eve.id}"
    follower.until()
    with refused("name_taken"):
        as_operator(api, eve.name, "rename", name=ada.name.upper())
    as_operator(api, eve.name, "rename", name=new_name)
    follower.until(lambda me: me["name"] == new_name)
    eventually(lambda: eve.name not in json.dumps(all_that_is_shown(seated)))
    [past] = api.call("GET", f"/v1/players/{new_name}/matches")["matches"]
    assert past["seats"][0] == {"kind": "player", "name": new_name, "player": eve.id}


def test_matches_from_before_the_database_are_taken_in(start_server, own_redis, own_database):
    earlier = start_server()
    ada = earlier.api.create("farkle", **SHORT)
    ada.play_out()
    before = all_that_is_shown(ada)
    api = start_server("--database-url", own_database.url).api
    eventually(lambda: api.metric("gamenight_archived_total"))
    drop_from_redis(own_redis.client, ada.match)
    assert all_that_is_shown(ada.via(api)) == before


def test_a_retention_discards_matches_and_leaves_ratings(start_server, own_redis, own_database):
    flags = "--archive-days", 3 / 86400, "--keep-seconds", 1
    ada = sign_up(start_server("--database-url", own_database.url, *flags).api)
    seated = ada.create(rated=True)
    seated.post("/resign")
    eventually(ada.ratings)
    eventually(lambda: seated.api.http.get(f"/v1/matches/{seated.match}").status_code == 404)
    for table in ("matches", "states", "pages", "parts"):
        assert own_database.rows(f"SELECT * FROM {table}") == []
    assert ada.ratings()["farkle", 2]["matches"] == 1


@pytest.mark.slow
def test_a_discarded_match_is_not_rated_again_when_the_retention_is_lifted(start_server, tmp_path):
    database = Sqlite(tmp_path)
    node = start_server("--database-url", database.url, "--archive-days", 3 / 86400)
    ada = sign_up(node.api)
    ada.create(rated=True).post("/resign")
    eventually(lambda: ada.ratings() and not database.rows("SELECT id FROM matches"))
    node.stop()
    ada = ada.via(start_server("--database-url", database.url).api)
    await_intake(database)
    assert ada.ratings()["farkle", 2]["matches"] == 1


def test_a_match_that_redis_takes_back_to_a_second_end_keeps_its_first(api, club):
    await_intake(club.database)  # which would take it out of play
    ada = sign_up(api)
    seated = ada.create(rated=True)
    seated.get(until="prompt")
    in_play = {key: club.redis.dump(key) for key in keys.of_match(seated.match)}
    seated.post("/resign")
    first = all_that_is_shown(seated)
    drop_from_redis(club.redis, seated.match)
    with club.redis.pipeline() as at_once:
        for key, value in in_play.items():
            at_once.restore(key, 600_000, value)
        at_once.execute()
    seated.answer(until="prompt")
    seated.post("/resign")
    drop_from_redis(club.redis, seated.match)
    assert all_that_is_shown(seated) == first
    assert ada.ratings()["farkle", 2]["matches"] == 1
