"""What `/metrics` reports. With several workers, each writes to a folder that all of them read."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


def _timing(name: str, text: str, *labels: str) -> Histogram:
    return Histogram(f"gamenight_{name}_seconds", text, labels, buckets=_SECONDS)


def _level(name: str, text: str, *labels: str) -> Gauge:
    return Gauge(f"gamenight_{name}", text, labels, multiprocess_mode="livesum")


MOVES = Counter("gamenight_moves", "Moves saved, by players, bots and clocks.")
MATCHES = Counter("gamenight_matches", "Matches created.", ["game"])
CONFLICTS = Counter("gamenight_conflicts", "Commits that another write came before.")
FALLBACKS = Counter("gamenight_bot_fallbacks", "Plain moves made for a failed bot.", ["cause"])
OVERDUE = Counter("gamenight_overdue", "Matches that the sweep took up, and no timer.")
REFUSALS = Counter("gamenight_refusals", "Errors sent to clients.", ["code"])
SLOW_READERS = Counter("gamenight_slow_readers", "Sockets closed for not reading.")

COMMIT_TIME = _timing("commit", "From sending a commit to Redis's answer.")
BOT_TIME = _timing("bot", "Time for a bot's decision, with its wait for a process.", "game")
LATENESS = _timing("lateness", "How long after its due time a bot's move or a timeout was saved.")
LOOP_LAG = _timing("loop_lag", "How late the event loop ran a timer.")

SOCKETS = _level("sockets", "Open sockets.")
POLLS = _level("polls", "Waiting long polls.")
HELD = _level("held", "Tasks, timers, subscriptions and cached matches in memory.", "kind")


def report() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    try:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
    except (ValueError, FileNotFoundError):
        return b""  # a cleaner has removed the folder, which is back in a moment
