"""What `/metrics` reports. With several workers, each writes to a folder that all of them read."""

import os
from collections.abc import Iterable
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, Metric
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.process_collector import ProcessCollector
from prometheus_client.registry import Collector

from gamenight_protocol.errors import ERRORS

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


def _timing(name: str, text: str, *labels: str) -> Histogram:
    return Histogram(f"gamenight_{name}_seconds", text, labels, buckets=_SECONDS)


def _level(name: str, text: str, *labels: str) -> Gauge:
    return Gauge(f"gamenight_{name}", text, labels, multiprocess_mode="livesum")


MOVES = Counter("gamenight_moves", "Moves saved, by players, bots and clocks.")
MATCHES = Counter("gamenight_matches", "Matches created.", ["game"])
ARCHIVED = Counter("gamenight_archived", "Finished matches put in the archive.")
DATABASE_FAILURES = Counter("gamenight_database_failures", "Transactions that failed.")
CONFLICTS = Counter("gamenight_conflicts", "Commits that another write came before.")
FALLBACKS = Counter("gamenight_bot_fallbacks", "Plain moves made for a failed bot.", ["cause"])
OVERDUE = Counter("gamenight_overdue", "Matches that the sweep took up, and no timer.")
REFUSALS = Counter("gamenight_refusals", "Errors sent to clients.", ["code"])
SLOW_READERS = Counter("gamenight_slow_readers", "Sockets closed for not reading.")

COMMIT_TIME = _timing("commit", "From sending a commit to Redis's answer.")
BOT_TIME = _timing("bot", "Time for a bot's decision, with its wait for a process.", "game")
LATENESS = _timing("lateness", "How long after its due time a bot's move or a timeout was saved.")
LOOP_LAG = _timing("loop_lag", "How late the event loop ran a timer.")
REQUEST_TIME = _timing(
    "request", "Time to answer a request, less a long poll's wait.", "method", "route", "status"
)

LIVE_MATCHES = _level("live_matches", "Matches in play that have lately moved on.", "game")
SOCKETS = _level("sockets", "Open sockets.")
POLLS = _level("polls", "Waiting long polls.")
HELD = _level("held", "Tasks, timers, subscriptions and cached matches in memory.", "kind")


def start_at_zero(games: Iterable[str]) -> None:
    """Prometheus sees no rise in a series that first appears with its first event."""
    for code in ERRORS:
        REFUSALS.labels(code)
    for cause in ("error", "overran", "waited", "died", "illegal"):
        FALLBACKS.labels(cause)
    for game in games:
        MATCHES.labels(game)
        LIVE_MATCHES.labels(game)


class RouteTimes(dict[int, Histogram]):
    """One operation's series, by status. Asking `labels` each time would cost more than timing."""

    def __init__(self, method: str, route: str) -> None:
        self._labels = method, route

    def __missing__(self, status: int) -> Histogram:
        series = self[status] = REQUEST_TIME.labels(*self._labels, status)
        return series


class WorkerProcesses(Collector):
    """The `process_*` series of each living worker, which the shared folder doesn't hold."""

    def collect(self) -> Iterable[Metric]:
        families: dict[str, Metric] = {}
        for path in Path(os.environ[SHARED_FOLDER]).glob("gauge_livesum_*.db"):
            pid = path.stem.rpartition("_")[2]
            for own in ProcessCollector(pid=pid.__str__, registry=None).collect():
                family = families.setdefault(
                    own.name, Metric(own.name, own.documentation, own.type)
                )
                family.samples += [each._replace(labels={"pid": pid}) for each in own.samples]
        return families.values()


def report() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    registry.register(WorkerProcesses())
    try:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
    except (ValueError, FileNotFoundError):
        return b""  # a cleaner has removed the folder, which is back in a moment
