"""The listing of public matches."""

import pytest

from gamenight_server.store import keys
from tests.harness.api import refused


@pytest.fixture
def api(start_server):
    """A node with a lobby of its own."""
    return start_server("--no-rate-limits").api


def waiting(api, game="heckmeck"):
    return api.create(game, ["open", "open"], public=True)


def pages(api, **query):
    while True:
        page = api.call("GET", "/v1/matches", params=query)
        yield [listing["match"] for listing in page["matches"]]
        if page["cursor"] is None:
            return
        query["cursor"] = page["cursor"]


def listed(api, **query):
    return [match for page in pages(api, **query) for match in page]


def test_pages_list_every_match_once_newest_first_under_every_filter(api):
    hosts = [waiting(api, game) for game in ["heckmeck", "farkle"] * 150]
    api.create(seats=["open", "open"])
    for host in hosts[:30]:
        host.invite()
    for host in hosts[30:40]:
        host.post("/abort")
    ids = [host.match for host in hosts]
    assert [len(page) for page in pages(api, limit=100)] == [100, 100, 100]
    assert listed(api, limit=7) == ids[::-1]
    assert listed(api, game="Farkle", limit=100) == ids[1::2][::-1]
    assert listed(api, status="playing") == ids[:30][::-1]
    assert listed(api, game="heckmeck", status="finished", limit=1) == ids[30:40:2][::-1]
    assert listed(api, status="waiting", limit=100) == ids[40:][::-1]


def test_matches_that_have_expired_make_no_gap_in_a_page(api, own_redis):
    ids = [waiting(api).match for _ in range(12)]
    for match_id in ids[3:10]:
        own_redis.client.delete(*keys.of_match(match_id))
    assert list(pages(api, limit=3)) == [[ids[11], ids[10], ids[2]], [ids[1], ids[0]]]
    indexes = own_redis.client.keys("*:lobby:any:any")
    assert sum(map(own_redis.client.zcard, indexes)) == 5


def test_a_page_reads_no_more_when_a_hundred_thousand_matches_are_listed(api, own_redis):
    def cost():
        own_redis.client.config_resetstat()
        assert len(api.call("GET", "/v1/matches")["matches"]) == 20
        return own_redis.client.info("stats")["total_net_output_bytes"]

    for _ in range(100):
        waiting(api)
    few = cost()
    for partition in range(keys.PARTITIONS):
        older = {f"{partition:02x}{number:014}": 1e15 + number for number in range(1563)}
        own_redis.client.zadd(keys.lobby(partition, keys.ANY, keys.ANY), older)
    assert cost() < 2.5 * few  # each partition now fills its first handful


@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 101}, {"game": "chess"}, {"status": "on"}, {"cursor": "x"}]
)
def test_a_bad_filter_is_refused_by_name(other_api, query):
    with refused("invalid_request", field=next(iter(query))):
        other_api.call("GET", "/v1/matches", params=query)
