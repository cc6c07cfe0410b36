"""What the seats of a match stored by 0.1.0 mean now."""

import pytest
from msgspec import msgpack

from gamenight_protocol.errors import Forbidden
from gamenight_server.match import access, hosts, seating
from gamenight_server.store import formats, keys
from tests.harness.api import Guest

ID = keys.make_id(bytes(10))
ADA, GRACE, HOST, KEY = map(access.digest, ("Ada", "Grace", "host", "key"))


def stored_rematch(**fields):
    """Ada has come, by her token as the seat's key, and Grace has yet to."""
    stored = {
        "id": ID,
        "game": ["heckmeck", {}, 2],
        "settings": {"turn_seconds": 60, "away_after": 2, "bot_delay_ms": 600, "hints": False},
        "seed": "seed",
        "created": 0.0,
        "mark": "1.mark",
        "version": 1,
        "seats": [
            {"kind": "player", "name": "Ada", "token": ADA, "key": ADA},
            {"kind": "reserved", "name": "Grace", "key": GRACE},
        ],
    }
    return b"\1" + msgpack.encode(stored | fields)


def waiting_rematch(**fields):
    return formats.read_match(b"revision", stored_rematch(**fields), 1000).match


def test_a_seat_taken_in_a_rematch_is_not_one_that_the_host_handed_out():
    with pytest.raises(Forbidden):
        hosts.invite(waiting_rematch(host=HOST), 0, HOST, 0, KEY)


def test_whoever_leaves_a_rematch_may_come_back():
    left = seating.leave(waiting_rematch(host=GRACE), 0, ADA).match
    assert access.viewer(seating.rejoin(left, 0, ADA, 0, "Ada").match, ADA) == 0


def test_a_rematch_without_a_host_gets_none_as_it_may_follow_a_quick_match():
    assert waiting_rematch().host is None


def test_a_change_that_nobody_may_see_leaves_the_expiry_alone(api, shared_redis):
    head, table, log = keys.of_match(ID)
    shared_redis.client.set(head, "revision", ex=1000)
    shared_redis.client.set(table, stored_rematch(), ex=1000)
    shared_redis.client.rpush(log, "unread", "unread")
    ada = Guest(api, ID, 0, "Ada")
    expires = ada.get()["expires"]
    ada.post("/invite", seat=0)
    assert ada.get()["expires"] == expires
    kept_until = [shared_redis.client.pexpiretime(key) / 1000 for key in (head, table, log)]
    assert kept_until == pytest.approx([expires] * 3, abs=0.002)
