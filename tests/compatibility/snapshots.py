"""What a release stored in Redis and in its database, and what it showed of it.

`python -m tests.compatibility.snapshots` adds this version's snapshot to `stored/`. Once that
version is released, its file is never written again.
"""

import lzma
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

import msgpack

from gamenight_games import GAMES
from tests.harness.api import Api
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server
from tests.server.players.stores import drop_from_redis

FOLDER = Path(__file__).with_name("stored")
SHORT = {"farkle": {"target": 2000}, "mahjong": {"length": "hand"}}
DECISIONS = 6  # made in a match that is kept in play


def load(path):
    return msgpack.unpackb(lzma.decompress(path.read_bytes()))


def dump_keys(redis):
    """Every key as a plain value, since Redis's own dumps don't load into an older Redis."""
    readers = {
        b"string": redis.get,
        b"list": lambda name: redis.lrange(name, 0, -1),
        b"zset": lambda name: dict(redis.zrange(name, 0, -1, withscores=True)),
        b"hash": lambda name: {"fields": redis.hgetall(name)},  # a sorted set's names are bytes
    }
    return {name: readers[redis.type(name)](name) for name in sorted(redis.scan_iter())}


def restore_keys(redis, keys):
    for name, value in keys.items():
        if isinstance(value, bytes):
            redis.set(name, value)
        elif isinstance(value, list):
            redis.rpush(name, *value)
        elif "fields" in value:
            redis.hset(name, mapping=value["fields"])
        else:
            redis.zadd(name, value)


def shown_to(guest):
    return guest.get() | {"time": None, "events": guest.history()}


def _waiting(api, game):
    seats = ["open", "reserved", *["open"] * (game.min_seats - 2)]
    body = {"game": game.id, "seats": seats, "name": "Zoë", "public": True, "turn_seconds": 0}
    ticket = api.call("POST", "/v1/matches", json=body)
    return api.guest(ticket), {"key": ticket["invites"][0]["key"]}


def _begun(api, game):
    seats = ["open", *["bot:easy"] * (game.min_seats - 1)]
    ada = api.create(game.id, seats, options=SHORT.get(game.id, {}), seed="stored")
    ada.post("/chat", text="viel Glück")
    return ada


def _playing(api, game):
    ada = _begun(api, game)
    for _ in range(DECISIONS):
        state = ada.get(until="prompt")
        last = {"decision": state["prompt"]["decision"], "move": state["prompt"]["moves"][-1]}
        ada.move(**last, until="prompt")
    return ada, {"last": last}


def _finished(api, game):
    ada = _begun(api, game)
    state = ada.get(until="prompt")
    while not state["result"]:
        best = ada.get("/hint")["moves"][0]["move"]
        state = ada.move(state["prompt"]["decision"], best, until="prompt")
    return ada, {"record": ada.get("/record")}


@contextmanager
def _fresh_server():
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder) as redis,
        Server(
            "--redis-url",
            redis.url,
            "--database-url",
            (database := Sqlite(folder)).url,
            "--no-rate-limits",
        ) as server,
        Api(server.url) as api,
    ):
        yield api, redis.client, database


def capture_matches():
    matches = []
    with _fresh_server() as (api, redis, _):
        for game in GAMES.values():
            for make in (_waiting, _playing, _finished):
                guest, extras = make(api, game)
                ticket = {"match": guest.match, "seat": guest.seat, "token": guest.token}
                shown = {"player": shown_to(guest), "spectator": shown_to(guest.spectator)}
                matches.append({"ticket": ticket, **shown, **extras})
        return {"matches": matches, "keys": dump_keys(redis)}


def shown_of(player):
    history = player.history(1)
    archived = [player.at(each["match"]) for each in history]
    return {
        "history": history,
        "matches": [[shown_to(each), each.get("/record")] for each in archived],
        "ratings": player.get(player.path)["ratings"],
        "course": player.get(f"{player.path}/ratings/farkle"),
        "devices": player.get("/v1/me/devices"),
        "unfinished": player.me()["matches"],
    }


def capture_club():
    """Two players, a rated match of each game that only the archive has, and a challenge."""
    with _fresh_server() as (api, redis, database):
        ada, grace = sign_up(api, "Zoë"), sign_up(api, "Grace", bot=True)
        for game in GAMES.values():
            seated = ada.create(game.id, ["open", *["bot:easy"] * (game.min_seats - 1)], rated=True)
            for _ in range(DECISIONS):
                seated.answer(seated.get(until="prompt"))
            seated.post("/resign")
            seated.post("/chat", text="viel Glück")
            drop_from_redis(redis, seated.match)
        ada.challenge(grace, rated=True)
        fields = "id", "name", "key", "recovery"
        players = [{name: getattr(each, name) for name in fields} for each in (ada, grace)]
        with closing(sqlite3.connect(database.path)) as connection:
            stored = {"database": "\n".join(connection.iterdump()), "keys": dump_keys(redis)}
        return {"players": players, "shown": shown_of(ada), **stored}


if __name__ == "__main__":
    snapshot = capture_matches() | {"club": capture_club()}
    FOLDER.mkdir(exist_ok=True)
    path = FOLDER / f"{version('gamenight')}.msgpack.xz"
    path.write_bytes(lzma.compress(msgpack.packb(snapshot)))
    print(f"wrote {path}")
