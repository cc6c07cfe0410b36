"""Judges the archive and the ratings. Of the server, it trusts only the formula for a rating."""

import asyncio
import time
from collections import Counter, defaultdict
from math import isclose

from gamenight_server.players import ratings
from gamenight_server.store import keys
from tests.chaos.checker import Breach
from tests.chaos.clients import http_client
from tests.chaos.tables import account_of
from tests.server.players.stores import is_held


def check(site, tokens, patience):
    """Gives `(match or player, breach)`, and takes the matches out of Redis.

    `tokens` has every match that must be in the archive, with a seat's token, or None.
    """
    redis, rows = site.stored, site.database.rows
    for match in _still_held(redis, patience):
        yield match, Breach("unarchived", "Redis still holds it for the archive")
    before = asyncio.run(_accounts(site.nginx.url, tokens))
    for match in tokens:
        redis.delete(*keys.of_match(match))
    after = asyncio.run(_accounts(site.nginx.url, tokens))

    filed = rows("SELECT number, id, version FROM matches ORDER BY number")
    times = Counter(match for _, match, _ in filed)
    for match in tokens:
        if not times[match]:
            yield match, Breach("unarchived", "it is not in the archive")
        elif after[match] != before[match]:
            yield match, Breach("altered", "the archive doesn't show what Redis did")
    yield from (
        (each, Breach("twice", "it is archived twice")) for each in times - Counter(set(times))
    )
    yield from _gaps(filed, rows("SELECT match, first, last FROM pages ORDER BY match, last"))
    rated = [(number, *after[match]) for number, match, _ in filed if match in after]
    yield from _ratings(rows, [each for each in rated if each[1].get("rated") and each[3]])


def _still_held(redis, patience):
    """Abusers' matches too. Patience runs only while none is let go."""
    held = {key.decode().rpartition(":")[2] for key in redis.scan_iter(keys.EVERY_TABLE, 1000)}
    give_up_at = time.monotonic() + patience
    while held and time.monotonic() < give_up_at:
        if let_go := {match for match in held if not is_held(redis, match)}:
            held, give_up_at = held - let_go, time.monotonic() + patience
        time.sleep(0.1)
    return held


async def _accounts(url, tokens):
    async with http_client(url) as http:
        return {match: await account_of(http, match, token) for match, token in tokens.items()}


def _gaps(filed, pages):
    versions = defaultdict(list)
    for number, first, last in pages:
        versions[number] += range(first, last + 1)
    for number, match, version in filed:
        if versions[number] != list(range(version + 1)):
            yield match, Breach("altered", "its pages don't have each version once")


def _ratings(rows, rated):
    """Every step of every rating, worked out again from the archive's records."""
    now, counts, steps = {}, Counter(), {}
    for number, _, _, record in rated:
        table = record["game"], len(record["seats"])
        result, forfeits = record["result"], record["result"].get("forfeits") or ()
        places = result["places"] if result["reason"] == "completed" else [1] * table[1]
        starters = [(seat.get("earlier") or [seat])[0] for seat in record["seats"]]
        old = [
            now.get((each["player"], *table), ratings.first(*table))
            if each.get("player")
            else ratings.anchors(*table)[each["bot"]]
            for each in starters
        ]
        for each, new in zip(starters, ratings.rate(table[0], old, places, forfeits), strict=True):
            if player := each.get("player"):
                now[player, *table], steps[player, number] = new, (new.rating, new.deviation)
                counts[player, *table] += 1
    totals = {key: (each.rating, each.deviation, counts[key]) for key, each in now.items()}
    kept = rows("SELECT player, game, seats, rating, deviation, matches FROM ratings")
    yield from _differences(totals, {row[:3]: row[3:] for row in kept})
    kept = rows("SELECT player, match, rating, deviation FROM parts WHERE rating IS NOT NULL")
    yield from _differences(steps, {row[:2]: row[2:] for row in kept})


def _differences(due, kept):
    """A player's first, since all the later ones follow from it."""
    wrong = {}
    for key in due | kept:
        if key not in due or key not in kept or not all(map(isclose, due[key], kept[key])):
            detail = f"{key[1:]} has {kept.get(key)}, and the archive gives {due.get(key)}"
            wrong.setdefault(f"player {key[0]}", Breach("rating", detail))
    return wrong.items()
