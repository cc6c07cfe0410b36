"""What a node can't read is refused by itself, and left for one that can."""

import pytest

from gamenight_server.store import formats, keys
from tests.harness.api import refused
from tests.harness.waiting import eventually


@pytest.mark.parametrize(
    ("renew", "words"),
    [
        (lambda state: bytes([formats.FORMAT + 1]) + state[1:], f"format {formats.FORMAT + 1}"),
        (lambda state: state.replace(b"heckmeck", b"cribbage"), "a game of cribbage"),
        (lambda state: state.replace(b"\xa4bust", b"\xa4boom"), "boom"),
        (lambda state: state.replace(b"\xa6public", b"\xa6paused"), "paused"),
        (lambda state: state.replace(b"\xa6center", b"\xa6middle"), "middle"),
        (lambda state: state[:40], "damaged"),
        (lambda state: state[:1], "damaged"),
    ],
    ids=["format", "game", "house rule", "setting", "state", "cut short", "empty"],
)
def test_a_newer_match_is_refused_and_untouched_and_the_lobby_goes_on(
    start_server, own_redis, renew, words
):
    api, redis = start_server().api, own_redis.client
    readable, ada = api.create(public=True), api.create(public=True)
    head, table, log = keys.of_match(ada.match)
    rest = redis.get(head)[formats.REVISION_BYTES :]
    newer = b"n" * formats.REVISION_BYTES + renew(rest)
    redis.mset({head: newer, table: renew(redis.get(table))})
    before = redis.mget(head, table), redis.lrange(log, 0, -1)

    for ask in (ada.get, lambda: ada.move(1, {"type": "roll"}), lambda: ada.post("/leave")):
        with refused("unavailable") as refusal:
            ask()
        assert words in refusal.value.error["message"]
    redis.zadd(keys.due(keys.partition_of(ada.match)), {ada.match: 1})
    redis.zadd(keys.STIRRED, {keys.partition_of(ada.match): "inf"})
    eventually(lambda: api.metric("gamenight_overdue_total"))
    lobby = api.call("GET", "/v1/matches")

    assert [entry["match"] for entry in lobby["matches"]] == [readable.match]
    assert (redis.mget(head, table), redis.lrange(log, 0, -1)) == before
    assert redis.zscore(keys.due(keys.partition_of(ada.match)), ada.match)
