"""All that players ask of Redis, for tests of its rights and its topologies."""

from tests.harness.api import refused
from tests.harness.players import sign_up
from tests.harness.waiting import eventually


def assert_players_are_served(api, other_api):
    ada, grace = sign_up(api), sign_up(other_api, bot=True)
    follower = grace.follow()
    follower.until()
    eventually(lambda: ada.get(grace.path)["online"])
    assert grace.id in [each["player"] for each in ada.get("/v1/players", online=True)["players"]]

    host = ada.challenge(grace, rated=True)
    follower.until(lambda me: me["invitations"])
    grace.join(host.match)
    follower.until(lambda me: me["matches"])
    host.post("/resign")
    follower.until(lambda me: not me["matches"])
    assert grace.history(1)[0]["rating_change"] > 0
    assert ada.me()["matches"] == []

    grace.via(api).call("DELETE", "/v1/me")
    follower.close_code()
    with refused("bad_token"):
        grace.me()
