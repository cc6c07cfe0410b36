"""Tournaments on running nodes. They are here to share the two kinds of database."""

import csv
import json
import secrets
from collections import Counter

import pytest

from gamenight_server.store import keys
from tests.harness.api import Api, Guest, refused
from tests.harness.players import sign_up
from tests.harness.server import Server
from tests.harness.tournaments import Event
from tests.harness.waiting import eventually
from tests.server.players.stores import drop_from_redis, is_held


def play(api, seats):
    return list(api.threads.map(Guest.play_out, seats))


def test_a_player_a_guest_and_a_bot_play_their_rounds(api, other_api):
    event, ada = Event(sign_up(api), table_size=3), sign_up(other_api)
    people = [event.add_player(ada), *event.add_guests("Grace")]
    assert event.add_player(ada) == people[0]
    event.post("/entrants", bot="Easy")
    with refused("wrong_status"):
        event.seat(people[0])
    totals = {}
    for number in (1, 2):
        [table] = event.post("/rounds")["rounds"][-1]["tables"]
        with refused("wrong_status"):
            event.post("/rounds")
        [invitation] = ada.me()["invitations"]
        assert invitation["fixture"] == {"tournament": event.id, "round": number, "table": 1}
        seats = [event.seat(each) for each in people]
        assert [each.seat for each in seats] == list(map(table["entrants"].index, people))
        assert event.seat(people[1], other_api).token == seats[1].token
        scores = play(api, seats)[0]["result"]["scores"]
        assert event.until_round_ends()["rounds"][-1]["tables"][0]["scores"] == scores
        for entrant, score in zip(table["entrants"], scores, strict=True):
            totals[entrant] = totals.get(entrant, 0) + score
    standings = event.standings()
    assert {each: line["score"] for each, line in standings.items()} == totals
    assert sum(line["points"] for line in standings.values()) == 3
    assert event.as_entrant(people[1], "GET")["you"] == people[1]
    assert event.get()["status"] == "finished"
    assert [each["round"] for each in event.get(last_rounds=1)["rounds"]] == [2]
    assert len(ada.history(2)) == 2
    assert [
        each["tournament"] for each in ada.get("/v1/tournaments", mine=True)["tournaments"]
    ] == [event.id]
    assert event.id not in str(api.pages("/v1/tournaments", "tournaments"))


def test_pasted_names_are_tidied_and_what_is_skipped_is_said(api, other_api):
    event = Event(sign_up(api))
    names = ["\ufeffZoë\r", "", " \t", "Ada\u00a0 Byron", "ZOE\u0308", "=1+1", "Zoe"]
    request = {"json": {"names": names}, "headers": {"Idempotency-Key": secrets.token_hex(16)}}
    added = event.organiser.call("POST", f"{event.path}/entrants", **request)
    assert [each["name"] for each in added["entrants"]] == ["Zoë", "Ada Byron", "=1+1", "Zoe"]
    skipped = [(each["index"], each["why"]) for each in added["skipped"]]
    assert skipped == [(1, "blank"), (2, "blank"), (4, "repeated")]
    assert event.organiser.via(other_api).call("POST", f"{event.path}/entrants", **request) == added
    with refused("invalid_request", field="names.1"):
        event.add_guests("Grace", "x" * 33)
    event.organiser.call("DELETE", f"{event.path}/entrants/{added['entrants'][3]['entrant']}")
    sheet = api.http.get(f"{event.path}/standings.csv").content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(sheet.splitlines())] == [
        "Zoë",
        "Ada Byron",
        "'=1+1",
    ]
    assert "gng_" not in json.dumps(event.get())


def test_only_the_organiser_organises_and_a_table_has_no_host(api):
    event, eve = Event(sign_up(api)), sign_up(api)
    entrants = [event.add_player(eve), *event.add_guests("Grace")]
    [table] = event.post("/rounds")["rounds"][0]["tables"]
    settlement = {"round": 1, "table": 1, "scores": [1, 0]}
    attempts = {route: {} for route in ("/rounds", "/start", "/pause", "/end", "/entrants/e2/key")}
    attempts |= {"/results": settlement, "/entrants": {"bot": "easy"}, "/announce": {"text": "Hi"}}
    for route, body in attempts.items():
        with refused("forbidden"):
            eve.post(event.path + route, **body)
    with refused("forbidden"):
        event.as_entrant(entrants[1], "DELETE", f"/entrants/{entrants[0]}")
    with refused("forbidden"):
        eve.get(f"{event.path}/attendance")
    with refused("match_full"):
        Guest(api, table["match"]).invite()
    seated = event.seat(entrants[0])
    seated.post("/leave")
    assert [seat["kind"] for seat in seated.spectator.get()["seats"]] == ["reserved"] * 2
    seated = eve.join(seated.match)
    for route, body in {"/start": {}, "/abort": {}, "/invite": {"seat": seated.seat}}.items():
        with refused("forbidden"):
            seated.post(route, **body)
    assert event.organiser.at(seated.match).post("/start")["status"] == "playing"
    event.post("/pause")
    with refused("forbidden"):
        seated.post("/unpause")


@pytest.mark.parametrize(
    ("field", "wish"),
    [
        ("table_size", {"game": "mahjong"}),
        ("options.target", {"options": {"target": -1}}),
        ("options.first_seat", {"table_size": 4, "options": {"first_seat": 3}}),
        ("name", {"name": " \u200b"}),
    ],
)
def test_a_tournament_that_could_not_be_played_is_refused_by_name(api, field, wish):
    with refused("invalid_request", field=field):
        Event(sign_up(api), **wish)


def test_whoever_never_sits_down_is_played_by_a_bot_and_forfeits(api):
    event = Event(sign_up(api), table_size=3, rounds=1, wait_seconds=1)
    late, *missing = event.add_guests("Ada", "Grace", "Edsger")
    event.post("/pause")
    [table] = event.post("/rounds")["rounds"][0]["tables"]
    assert Guest(api, table["match"]).get()["fills_at"] is None
    event.post("/start")
    seated = event.seat(late)  # in place of her bot
    event.post("/unpause")
    seated.play_out()
    event.until_round_ends()
    standings = event.standings()
    assert [
        (standings[each]["points"], standings[each]["forfeits"]) for each in (late, *missing)
    ] == [
        (1, 0),
        (0, 1),
        (0, 1),
    ]


def test_rounds_follow_by_themselves_though_nobody_comes(api):
    event = Event(sign_up(api), auto=True, wait_seconds=1)
    event.add_guests("Ada", "Grace")
    event.post("/entrants", bot="easy")
    event.post("/rounds")
    ended = event.until(lambda it: it["status"] == "finished")
    assert sum(line["byes"] for line in ended["standings"]) == len(ended["rounds"]) == 2


def test_a_table_goes_on_when_its_last_person_is_away_or_has_withdrawn(api):
    event = Event(sign_up(api), rounds=1, turn_seconds=1, options={"target": 3000})
    entrants = event.add_guests("Ada", "Grace")
    event.post("/rounds")
    seats = [event.seat(each) for each in entrants]
    event.as_entrant(entrants[0], "DELETE", f"/entrants/{entrants[0]}")
    with refused("bad_token"):
        seats[0].get()
    with refused("wrong_status"):
        event.seat(entrants[0])
    assert event.until_round_ends()["rounds"][0]["tables"][0]["forfeits"] == [0, 1]


def test_a_new_key_ends_the_old_one_at_the_table_too(api):
    event = Event(sign_up(api))
    ada, grace = event.add_guests("Ada", "Grace")
    event.post("/rounds")
    old, _ = event.seat(ada), event.seat(grace)
    socket, new_key = old.connect(), event.post(f"/entrants/{ada}/key")["key"]
    assert socket.close_code() == 4401
    with refused("bad_token"):
        event.seat(ada)
    assert [each.get("renewals", 0) for each in event.get()["entrants"]] == [1, 0]
    event.keys[ada] = new_key
    assert event.seat(ada).get()["seats"][old.seat] == {"kind": "player", "name": "Ada"}


def test_the_organiser_settles_corrects_announces_and_ends(api, other_api):
    event = Event(sign_up(api), rounds=3)
    ada, grace = event.add_guests("Ada", "Grace")
    [table] = event.post("/rounds")["rounds"][0]["tables"]
    first, seated = table["entrants"][0], event.seat(ada)
    poll = api.threads.submit(
        other_api.call, "GET", event.path, params={"mark": event.get()["mark"], "wait": 30}
    )
    event.post("/announce", text="Five minutes")
    assert (
        poll.result()["announcements"][0]["text"] == seated.history()[-1]["text"] == "Five minutes"
    )
    for field, wish in {
        "scores": (1, 1, [1]),
        "table": (1, 2, [1, 0]),
        "round": (2, 1, [1, 0]),
    }.items():
        with refused("invalid_request", field=field):
            event.post("/results", **dict(zip(("round", "table", "scores"), wish, strict=True)))
    event.post("/results", round=1, table=1, scores=[300, 200])
    assert seated.get()["status"] == "finished"
    assert event.standings()[first]["points"] == 1
    event.post("/rounds")
    event.post("/results", round=1, table=1, scores=[200, 200])
    second = event.seat(grace)
    assert event.post("/end")["status"] == second.get()["status"] == "finished"
    assert [(line["points"], line["played"]) for line in event.get()["standings"]] == [(0.5, 1)] * 2
    with refused("wrong_status"):
        event.add_guests("Edsger")


def test_a_duplicate_round_keeps_its_seed_until_it_ends(api, club):
    event = Event(sign_up(api), duplicate=True)
    event.add_guests("Ada", "Grace", "Edsger", "Barbara")
    tables = event.post("/rounds")["rounds"][0]["tables"]
    first, second = ([event.seat(each) for each in table["entrants"]] for table in tables)
    play(api, first)
    event.until(lambda it: it["rounds"][0]["tables"][0]["scores"])
    [left] = event.organiser.get(f"{event.path}/attendance")["tables"]
    assert left == {
        "match": second[0].match,
        "status": "playing",
        "seats": second[0].get()["seats"],
    }
    for peek in (first[0].spectator.get, event.organiser.at(second[0].match).get):
        with refused("forbidden"):
            peek()
    with refused("forbidden"):
        first[0].get("/record")
    onlooker = second[0].spectator.dial()
    onlooker.send(type="hello")
    assert onlooker.close_code() == 4403
    assert api.http.get(f"{event.path}/records").content == b""
    assert is_held(club.redis, first[0].match)

    play(api, second)
    for seats in (first, second):
        drop_from_redis(club.redis, seats[0].match)
    records = list(map(json.loads, api.http.get(f"{event.path}/records").content.splitlines()))
    assert records == [seats[0].spectator.get("/record") for seats in (first, second)]
    assert records[0]["seed"] == records[1]["seed"]
    next_table = event.seat(event.post("/rounds")["rounds"][1]["tables"][0]["entrants"][0])
    assert next_table.get()["setup"]["seed_hash"] != records[0]["seed_hash"]


def test_racing_requests_seat_one_round_and_a_lost_table_is_seated_again(api, other_api, club):
    event = Event(sign_up(api), rounds=5)
    event.add_guests("Ada", "Grace", "Edsger", "Barbara")
    headers = {"Authorization": f"Bearer {event.organiser.key}"}
    nodes = [api, other_api] * 2
    answers = api.threads.map(
        lambda it: it.http.post(f"{event.path}/rounds", headers=headers), nodes
    )
    assert {each.status_code for each in answers} - {409} == {200}
    [seated] = event.get()["rounds"]
    # As if its node had died between the two stores.
    match = seated["tables"][1]["match"]
    assert club.redis.delete(*keys.of_match(match)) == 3
    club.database.rows(f"UPDATE tournaments SET due = 1 WHERE id = '{event.id}'")
    eventually(lambda: api.http.get(f"/v1/matches/{match}").is_success)


@pytest.mark.slow
def test_an_evening_of_fourteen_with_a_latecomer_a_leaver_a_dead_phone_and_a_restart(tmp_path):
    with Server("--data-dir", tmp_path) as server, Api(server.url) as api:
        event = Event(sign_up(api), game="rummikub", rounds=3, table_size=4, turn_seconds=0)
        guests = event.add_guests(*(f"Guest {number}" for number in range(13)))
        expected = Counter()
        for number in (1, 2, 3):
            tables = event.post("/rounds")["rounds"][-1]["tables"]
            seats = {each: event.seat(each) for table in tables for each in table["entrants"]}
            if number == 1:
                [latecomer] = event.add_guests("Latecomer")
                with refused("wrong_status"):
                    event.seat(latecomer)
            if number == 2:
                assert [len(table["entrants"]) for table in tables].count(3) == 2
                event.keys[guests[0]] = event.post(f"/entrants/{guests[0]}/key")["key"]
                server.kill()
                server.start()
                seats[guests[0]] = event.seat(guests[0])
                event.as_entrant(guests[1], "DELETE", f"/entrants/{guests[1]}")
                del seats[guests[1]]
            play(api, seats.values())
            for table in tables:
                result = Guest(api, table["match"]).get()["result"]
                places = [
                    9 if n in result["forfeits"] else it for n, it in enumerate(result["places"])
                ]
                for entrant, own in zip(table["entrants"], places, strict=True):
                    beaten = sum((own < other) + (own == other) / 2 for other in places) - 0.5
                    expected[entrant] += beaten / (len(places) - 1)
            event.until_round_ends()
        standings = event.standings()
        assert {each: line["points"] for each, line in standings.items()} == pytest.approx(expected)
        played = Counter(line["played"] for line in standings.values())
        assert (played, standings[guests[1]]["forfeits"]) == ({3: 12, 2: 2}, 1)
