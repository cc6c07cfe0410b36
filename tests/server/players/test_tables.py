"""Players at tables: their seats, challenges, and `/v1/me`."""

import secrets

from gamenight_server.store import desks, keys
from tests.harness.api import refused
from tests.harness.players import sign_up
from tests.harness.waiting import eventually


def test_a_key_seats_its_player_once_and_works_on_all_their_devices(api, other_api):
    ada, grace = sign_up(api), sign_up(api, bot=True)
    phone = ada.link().via(other_api)
    host = ada.create(seats=["open"] * 3, name="Somebody else")
    assert phone.join(host.match).seat == 0
    joins = api.threads.map(lambda each: grace.via(each).join(host.match), [api, other_api] * 2)
    assert {each.seat for each in joins} == {1}
    host.invite(ada.name)
    assert host.get()["seats"] == [
        {"kind": "player", "name": ada.name, "player": ada.id},
        {"kind": "player", "name": grace.name, "player": grace.id, "automated": True},
        {"kind": "player", "name": ada.name},  # a guest, who can't pass for her
    ]
    assert phone.at(host.match).answer()["ack"] == 1
    assert phone.at(host.match).post("/pause")["paused"]
    with refused("forbidden"):
        grace.at(host.match).post("/abort")


def test_a_player_without_a_seat_watches_and_does_no_more(api):
    ada, guest = sign_up(api), api.create("rummikub")
    onlooker = ada.at(guest.match)
    assert onlooker.get()["view"] == guest.spectator.get()["view"] != guest.get()["view"]
    assert onlooker.connect().state["seat"] is None
    with refused("forbidden"):
        onlooker.post("/chat", text="Hello")


def test_a_guest_who_is_invited_to_a_players_seat_is_not_that_player(api):
    ada = sign_up(api)
    seated = ada.create()
    api.guest(seated.spectator.post("/join", **seated.post("/invite", seat=0)))
    seat = seated.spectator.get()["seats"][0]
    assert "player" not in seat
    assert seat["earlier"][0]["player"] == ada.id
    assert ada.me()["matches"] == []


def test_a_player_can_host_without_sitting(api):
    ada = sign_up(api)
    host = ada.create(seats=["open", "open"], sit=False)
    assert host.seat is None
    assert [(each["match"], each["seat"]) for each in ada.me()["matches"]] == [(host.match, None)]
    assert ada.at(host.match).post("/abort")["status"] == "finished"
    assert ada.me()["matches"] == []


def test_a_challenge_reaches_a_follower_on_another_node_and_is_played(api, other_api):
    ada, grace = sign_up(api), sign_up(other_api)
    follower = grace.follow()
    follower.until()
    host = ada.create(seats=["open", f"player: {grace.name.upper()}"], turn_seconds=600)
    invitation = {"match": host.match, "game": "farkle", "seat": 1, "from": ada.name}
    me = follower.until(lambda me: me["invitations"])
    assert me["invitations"] == [invitation | {"from_player": ada.id}]
    assert host.get()["seats"][1] == {"kind": "reserved", "name": grace.name, "player": grace.id}
    with refused("match_full"):
        sign_up(api).join(host.match)

    assert grace.join(host.match).seat == 1
    me = follower.until(lambda me: me["matches"])
    own = {"match": host.match, "game": "farkle", "status": "playing", "seat": 1}
    assert me["matches"] == [own | {"your_turn": False, "deadline": host.get()["deadline"]}]
    assert me["invitations"] == []
    while host.get()["prompt"]:
        host.answer()
    follower.until(lambda me: me["matches"][0]["your_turn"])
    host.post("/resign")
    follower.until(lambda me: not me["matches"])

    follow_up = host.post("/rematch")["match"]
    assert follower.until(lambda me: me["invitations"])["invitations"][0]["match"] == follow_up
    assert grace.join(follow_up).get()["status"] == "playing"


def test_a_declined_challenge_opens_its_seat_and_says_why(api):
    ada, grace = sign_up(api), sign_up(api)
    host = ada.challenge(grace)
    with refused("forbidden"):
        ada.post(f"/v1/matches/{host.match}/decline")
    grace.post(f"/v1/matches/{host.match}/decline", reason="Later")
    assert host.get()["seats"][1] == {"kind": "open"}
    assert {"type": "declined", "seat": 1, "reason": "Later"}.items() <= host.history()[-1].items()
    assert grace.me()["invitations"] == []


def test_a_challenge_needs_a_real_player_once_and_a_name_to_come_from(api):
    ada, grace = sign_up(api), sign_up(api)
    seat = f"player:{grace.name}"
    for seats, field in ([["open", "player:Nobody"], "seats.1"], [["open", seat, seat], "seats.2"]):
        with refused("invalid_request", field=field):
            ada.create(seats=seats)
    with refused("invalid_request", field="name"):
        api.create(seats=["bot", seat])
    api.create(seats=["open", seat], name=ada.name)
    [invitation] = grace.me()["invitations"]
    assert invitation["from"] == ada.name
    assert "from_player" not in invitation


def test_one_player_cannot_bury_another_in_challenges(api):
    ada, eve, grace = sign_up(api), sign_up(api), sign_up(api)
    sent = [eve.challenge(grace) for _ in range(desks.MOST_FROM_ONE)]
    with refused("rate_limited"):
        eve.challenge(grace)
    ada.challenge(grace)
    grace.create()
    sent[0].post("/abort")
    eve.challenge(grace)


def test_a_poll_of_me_ends_when_its_mark_changes_and_not_before(api, other_api):
    ada = sign_up(api)
    mark = ada.me()["mark"]
    assert ada.me(mark=mark, wait=0.05)["mark"] == mark
    poll = api.threads.submit(ada.via(other_api).me, mark=mark, wait=30)
    eventually(lambda: other_api.metric("gamenight_polls"))
    match = ada.create().match
    assert [(each["match"], each["your_turn"]) for each in poll.result()["matches"]] == [
        (match, True)
    ]
    assert ada.me(mark=mark, wait=30) == poll.result()


def test_an_entry_whose_commit_never_came_is_not_shown_and_is_cleared_away(api, club):
    ada = sign_up(api)
    club.redis.hset(keys.desk(ada.id), keys.make_id(secrets.token_bytes(16)), "1000.0 ")
    assert ada.me()["matches"] == []
    assert not club.redis.exists(keys.desk(ada.id))


def test_a_desk_that_nobody_reads_keeps_only_what_goes_on(api, club):
    ada = sign_up(api)
    running, finished = ada.create(), ada.create()
    finished.post("/resign")
    with refused("match_full"):
        ada.join(api.create().match)
    club.database.rows("UPDATE duties SET due = 0 WHERE name = 'intake'")
    eventually(lambda: club.redis.hkeys(keys.desk(ada.id)) == [running.match.encode()])


def test_a_player_is_online_while_they_follow(api, other_api):
    bots, person = [sign_up(api, bot=True) for _ in range(3)], sign_up(api)
    followers = [each.follow() for each in (*bots[:2], person)]

    def online(**query):
        found = other_api.pages("/v1/players", "players", **{"online": True, "limit": 1} | query)
        return [each["player"] for each in found]

    eventually(lambda: {bots[0].id, bots[1].id, person.id} <= set(online()))
    assert not {bots[2].id, person.id} & set(online(bot="True"))
    assert bots[2].id in online(bot=True, online="false", limit=100)
    assert other_api.call("GET", person.path)["online"]
    followers[-1].send(type="ping")
    followers[-1].until(lambda frame: frame["type"] == "pong")


def test_a_quick_match_seats_a_player_once_and_then_in_a_new_match(api):
    ada, grace = sign_up(api), sign_up(api)
    wish = {"game": "farkle", "pool": ada.id}
    first = ada.post("/v1/quickmatch", **wish)
    assert ada.post("/v1/quickmatch", **wish) == first
    assert grace.post("/v1/quickmatch", **wish, rated=True)["match"] != first["match"]
    assert grace.post("/v1/quickmatch", **wish)["match"] == first["match"]
    assert ada.post("/v1/quickmatch", **wish)["match"] != first["match"]
    with refused("invalid_request", field="name"):
        api.call("POST", "/v1/quickmatch", json=wish)
