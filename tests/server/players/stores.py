"""A look behind the API, and a hand on it."""

import time
from urllib.parse import quote

from gamenight_server.store import keys
from tests.harness.waiting import eventually

OPERATOR = "c91d4e07b6a3f5821e9d70ac34b8f6e5"
YEAR = 365 * 24 * 3600


def is_held(redis, match):
    return redis.ttl(keys.head(match)) > YEAR


def drop_from_redis(redis, match):
    """As its expiry would, which comes only once it is archived."""
    eventually(lambda: not is_held(redis, match))
    redis.delete(*keys.of_match(match))


def await_intake(database):
    """Until the walk of Redis that follows a node's start is over."""
    due = f"SELECT due FROM duties WHERE name = 'intake' AND due > {time.time() + 3600}"
    eventually(lambda: database.rows(due))


def as_operator(api, player, action, **body):
    path, headers = f"/v1/admin/players/{quote(player)}/{action}", {"X-Gamenight-Token": OPERATOR}
    return api.call("POST", path, json=body, headers=headers)
