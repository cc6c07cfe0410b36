"""A match whose log doesn't fit it is refused, and left as it is."""

import pytest

from gamenight_server.store import keys
from tests.faults.players import to_move
from tests.harness.api import refused

DAMAGE = {
    "evicted": lambda client, log: client.delete(log),
    "cut short": lambda client, log: client.rpop(log),
    "too long": lambda client, log: client.rpush(log, client.lindex(log, -1)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_log_that_does_not_fit_is_neither_read_nor_added_to(api, other_api, shared_redis, damage):
    client, neighbour = shared_redis.client, api.create()
    player, state = to_move(api.table(turn_seconds=0))
    own_keys = keys.of_match(player.match)
    DAMAGE[damage](client, own_keys[2])
    before = list(map(client.dump, own_keys))

    # The first node has the match in its cache, so only the commit can notice.
    for guest in (player, player.via(other_api)):
        for request in (lambda: guest.answer(state), guest.get, guest.history):  # noqa: B023
            with refused("unavailable") as caught:
                request()
            assert "its log" in caught.value.error["message"]
    assert list(map(client.dump, own_keys)) == before
    assert neighbour.get()["status"] == "playing"
    client.delete(*own_keys)
