"""How much is measured."""

from msgspec import Struct

TARGETS = ("gamenight", "release", "floor", "boardgame.io", "colyseus")


class Plan(Struct, frozen=True):
    targets: tuple[str, ...] = TARGETS
    rounds: int = 5
    tables: int = 100
    moves_each: int = 90  # at a table in one lap; few Heckmeck matches are shorter
    think: float = 0.2  # the longest, in seconds, as are all times here
    lap_seconds: float = 4
    match_versions: int = 130  # of a usual four-seat match
    sockets: int = 5000
    moves_per_second: int = 1000
    busy_seconds: float = 15
    idle_seconds: float = 50  # so that every socket is pinged once
    spectators: int = 1000
    stored_matches: int = 3
    bot_seconds: float = 1.5
    archived_matches: int = 1_000_000
    look_ups: int = 200  # in one lap


# Shows that the benchmark works. Its figures mean nothing.
TINY = Plan(
    rounds=1,
    tables=4,
    moves_each=60,
    think=0.01,
    lap_seconds=1,
    match_versions=10,
    sockets=40,
    moves_per_second=100,
    busy_seconds=1,
    idle_seconds=0.2,
    spectators=20,
    stored_matches=1,
    bot_seconds=0.05,
    archived_matches=10_000,
    look_ups=20,
)
