"""The benchmark's figures as Markdown tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any

from loadtest import servers

FIGURES = servers.REPORTS / "bench.json"

Laps = list[dict[str, float]]
WAYS = {"rest": "Over REST", "bots": "A person against three bots"}
GROWTH = {
    "many-matches": ("Ten times the matches", "many", "usual"),
    "long-matches": ("Late in a match ten times as long", "late", "early"),
    "two-nodes": ("Every match split over two nodes", "two", "one"),
}


def tables(figures: dict[str, Any]) -> Iterator[str]:
    """One for each part that was run."""
    yield _table(["Machine", ""], figures["machine"].items())
    if comparison := figures.get("comparison"):
        yield _table(["Peer", "Version"], comparison["versions"].items())
        yield _comparison(comparison["flat_out"], "Flat out")
        yield _comparison(comparison["thinking"], "With think time")
    yield from (_comparison(figures[part], WAYS[part]) for part in WAYS if part in figures)
    rows = [
        (label, ratio(laps[changed], laps[usual]), f"{_median(laps[changed], 'cpu'):.0f}")
        for part, (label, changed, usual) in GROWTH.items()
        if (laps := figures.get(part))
    ]
    if rows:
        yield _table(["Case", "CPU against the usual case", "µs a move"], rows)
    writers: dict[str, Callable[[Any], str]] = {
        "sockets": _sockets,
        "spectators": _spectators,
        "keys": _keys,
        "sqlite": partial(_archive, "SQLite"),
        "postgresql": partial(_archive, "PostgreSQL"),
        "storage": _storage,
        "games": _games,
        "profile": _profile,
    }
    yield from (write(figures[part]) for part, write in writers.items() if part in figures)


def ratio(ours: Laps, theirs: Laps, field: str = "cpu") -> str:
    """The median of each round's ratio, and their range."""
    each = [one[field] / other[field] for one, other in zip(ours, theirs, strict=True)]
    return f"{median(each):.2f}× ({min(each):.2f}–{max(each):.2f})"


def _comparison(targets: dict[str, Laps], title: str) -> str:
    ours = targets.get("gamenight")
    rows = (
        (
            name,
            ratio(ours, laps) if ours and laps is not ours else "",
            *(f"{_median(laps, field):,.0f}" for field in ("cpu", "redis_cpu", "frame_bytes")),
            f"{_median(laps, 'moves_per_second'):,.0f}",
            f"{_median(laps, 'ack_p99_ms'):.1f}",
        )
        for name, laps in targets.items()
    )
    header = [title, "gamenight's CPU against it", "µs a move", "Of that, Redis", "Bytes a frame"]
    return _table([*header, "Moves a second", "p99, ms"], rows)


def _sockets(part: dict[str, Any]) -> str:
    busy = part["busy"]
    rows = {
        "Memory before any socket": f"{part['empty_mib']:.0f} MiB",
        "Memory for each idle socket": f"{part['kib_per_socket']:.1f} KiB",
        "CPU while they are idle": f"{part['idle_share_of_a_core']:.1%} of a core",
        "Moves a second while they play": f"{busy['moves_per_second']:,.0f}",
        "CPU a move": f"{busy['cpu']:.0f} µs, of which Redis {busy['redis_cpu']:.0f}",
        "Move to ack": f"median {busy['ack_median_ms']:.1f} ms, p99 {busy['ack_p99_ms']:.1f} ms",
    }
    return _table(["Many sockets", ""], rows.items())


def _spectators(part: dict[str, Any]) -> str:
    rows = {
        "CPU a move": f"{part['cost']['cpu'] / 1000:.1f} ms",
        "Move to its last spectator": f"median {part['last_spectator_median_ms']:.1f} ms",
        "Most encodings of one version": part["most_encodings"],
    }
    return _table(["Many spectators", ""], rows.items())


def _keys(part: dict[str, dict[str, Laps]]) -> str:
    rows = (
        (way, ratio(laps["key"], laps["guest"]), f"{_median(laps['guest'], 'cpu'):.0f}")
        for way, laps in part.items()
    )
    return _table(["A move with a key, over", "CPU against a guest's", "A guest's, µs"], rows)


def _archive(kind: str, part: dict[str, Any]) -> str:
    rows = (
        (
            name,
            *(ratio(laps["large"], laps["small"], field) for field in ("cpu", "wait")),
            f"{_median(laps['large'], 'cpu') / 1000:.1f}",
        )
        for name, laps in part["looks"].items()
    )
    header = [f"A large archive on {kind}", "CPU against a tenth", "The wait against it", "CPU, ms"]
    export = (
        "Exporting {records:,} records, or {mib:.0f} MiB, grew the node by {growth_mib:.1f} MiB: "
        "{growth_in_a_tenth_mib:.1f} in the first tenth."
    )
    plans = f"{len(part['unindexed'])} of {len(part['plans'])} query plans read a whole table."
    return "\n\n".join([_table(header, rows), export.format(**part["export"]), plans])


def _storage(part: dict[str, Any]) -> str:
    rows = ((game, f"{each['versions']:.0f}", f"{each['kib']:.0f}") for game, each in part.items())
    return _table(["A finished match", "Versions", "KiB in Redis"], rows)


def _games(part: dict[str, Any]) -> str:
    rows = (
        (
            game,
            f"{each['rules_us']:.0f}",
            *(f"{bot['mean_ms']:.2f}" for bot in each["bots"].values()),
        )
        for game, each in part.items()
    )
    return _table(["Game", "Rules, µs a move", "easy, ms", "normal, ms", "expert, ms"], rows)


def _profile(part: dict[str, Any]) -> str:
    if "skipped" in part:
        return f"No profile: {part['skipped']}."
    total = sum(part["samples"].values())
    rows = ((place, f"{samples / total:.0%}") for place, samples in part["samples"].items())
    return _table(["A node's CPU", f"Share of {total:,} samples"], rows)


def _median(laps: Laps, field: str) -> float:
    return median(lap[field] for lap in laps)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
