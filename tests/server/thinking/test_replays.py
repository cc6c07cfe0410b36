"""A replay comes out the same however it is paged, and no page is played twice."""

import pytest
from msgspec import json

from gamenight_games import GAMES
from gamenight_server.settings import Settings
from gamenight_server.store.store import Store
from gamenight_server.thinking import replays
from tests.harness.matches import short_match


def pages(guest, after=0):
    while True:
        page = guest.get("/replay", after=after)
        yield page["moments"]
        if not page.get("more"):
            return
        after = page["moments"][-1]["version"]


def test_paging_reads_the_log_about_once(start_server, own_redis):
    host = start_server("--no-rate-limits").api.create(
        "farkle", ["bot"] * 16, seed="long evening", options={"target": 20_000}
    )
    last = host.play_out()
    assert last["version"] > 2000

    def read_so_far():
        return own_redis.client.info("commandstats").get("cmdstat_lrange", {"calls": 0})["calls"]

    before = read_so_far()
    host.get("/record")
    whole_log = read_so_far() - before
    moments = [moment for page in pages(host) for moment in page]
    assert read_so_far() - before - whole_log < 2.1 * whole_log  # each page looks a little ahead
    assert [moment["version"] for moment in moments] == list(range(1, last["version"] + 1))
    assert moments[-1]["view"] == last["view"]
    for after in (1700, 3, 1001, 999, 10**6):
        assert next(pages(host, after)) == moments[after : after + 500]


@pytest.mark.parametrize("game", GAMES)
async def test_a_replay_or_a_review_may_be_left_and_taken_up_at_every_version(
    api, shared_redis, game
):
    ada = short_match(api, game, seed="bookmarks")
    last = ada.play_out()
    store = Store(Settings(shared_redis.url))
    await store.shards.locate()
    match = (await store.matches.read(ada.match)).match
    log = [entry async for page in store.matches.pages(match) for entry in page]
    await store.shards.close()

    start = bookmark = replays.Bookmarks().nearest(match, 0)
    found = []
    for entry in log:
        moments, bookmark = replays.moments(bookmark, [entry], 0, after=0, most=1)
        found += moments
    assert found == replays.moments(start, log, 0, after=0, most=len(log))[0]
    assert json.decode(json.encode(found[-1].view)) == last["view"]

    decided, bookmark = [], start
    for entry in log:
        some, bookmark = replays.decisions(bookmark, [entry], 0)
        decided += some
    assert decided == replays.decisions(start, log, 0)[0] != []
