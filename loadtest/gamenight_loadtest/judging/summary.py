"""A run or a search, in words for the screen and in plain values for a file."""

from collections.abc import Sequence
from typing import Any

from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.capacity import Bounds, Part, Step
from gamenight_loadtest.judging.evidence import Evidence
from gamenight_loadtest.judging.verdict import Verdict

NOTICEABLE_LAG_MS = 10
FEW_MOVES = 100

RATE_LIMITS_ON = (
    "The server's rate limits are on, and all users here share one address. To measure the server "
    "and not its limits, set GAMENIGHT_ADMIN_KEY for every locust process, or start the server "
    "with --no-rate-limits."
)
NO_PLAYERS = "The server has no database, so the users who need players were left out."
MORE_GENERATORS = "Give locust more cores with --processes, or another machine."
REMEDIES: dict[Part, str] = {
    "event loop": "Give the server more --workers, or more nodes.",
    "bots": "Give the server more --bot-processes, and cores for them.",
    "redis": "Give Redis a faster disk, or more shards.",
    "database": "Queries wait for a connection. Give the server more --workers, or PostgreSQL.",
    "generator": MORE_GENERATORS,
    "rate limits": RATE_LIMITS_ON,
    "unclear": "Neither the event loop nor Redis was slow: see the server's log, and the proxy's.",
}
STEP_HEADING = (
    f"{'users':>7}{'moves/s':>9}{'move p99':>10}{'bots p99':>10}{'loop p99':>10}{'lag p99':>9}"
)


def table(evidence: Evidence) -> list[str]:
    row = "{:<28}{:>9}{:>8}{:>9}{:>9}{:>9}{:>9}".format
    lines = [row("All games, in ms", "count", "failed", "median", "p99", "most", "waiting")]
    figures = evidence.figures()
    for name in sorted(figures.keys() | evidence.failures.keys()):
        each, failed = figures[name], evidence.failures[name]
        count = each.count + failed
        lines.append(row(name, count, failed, each.median, each.p99, each.most, each.waiting))
    return lines


def caveats(evidence: Evidence, rate_limits: bool) -> list[str]:
    """What to know about the figures, whatever the verdict."""
    found = [RATE_LIMITS_ON] if rate_limits else []
    figures = evidence.figures()
    lag = figures[names.LAG].p99
    if lag > max(NOTICEABLE_LAG_MS, figures[names.ACK].p99 / 2):
        found.append(
            f"The generator's own lag, {lag} ms at p99, is a large part of the times. "
            f"{MORE_GENERATORS}"
        )
    if 0 < evidence.moves < FEW_MOVES:
        found.append(f"Only {evidence.moves} moves were made, so their p99 is the slowest one.")
    return found


def leftovers(evidence: Evidence) -> list[str]:
    left = evidence.things_left
    return [f"{left} of the test's seats or accounts are left on the server."] if left else []


def conclusion(verdict: Verdict) -> list[str]:
    if verdict.complaints:
        doubts = [f"Also, {doubt}." for doubt in verdict.doubts]
        return doubts + [f"FAILED: {each.text}" for each in verdict.complaints]
    return [f"INCONCLUSIVE: {doubt}" for doubt in verdict.doubts] or ["PASSED"]


def step_row(step: Step) -> str:
    result = f"{step.gave_way}: {step.reasons[0]}" if step.gave_way else "held"
    return (
        f"{step.users:>7}{step.moves_per_second:>9.0f}{step.p99(*names.MOVES):>10}"
        f"{step.p99(names.LATENESS):>10}{step.p99(names.HEALTH):>10}{step.p99(names.LAG):>9}"
        f"  {result}"
    )


def search(steps: Sequence[Step]) -> list[str]:
    bounds, lines = Bounds.of(steps), [STEP_HEADING, *map(step_row, steps), ""]
    if held := bounds.held:
        is_the_servers = bounds.broke and bounds.broke.gave_way not in ("generator", "rate limits")
        lines.append(
            f"Capacity: {'' if is_the_servers else 'at least '}{held.users} users, "
            f"at {held.moves_per_second:.0f} moves a second."
        )
    if (broke := bounds.broke) and broke.gave_way:
        lines.append(
            f"First to give way, at {broke.users} users: {broke.gave_way}. "
            f"{REMEDIES[broke.gave_way]}"
        )
    return lines


def verdict_values(verdict: Verdict) -> dict[str, Any]:
    return {
        "outcome": verdict.outcome.name.lower(),
        "complaints": [each.text for each in verdict.complaints],
        "doubts": verdict.doubts,
    }


def run_values(evidence: Evidence, seconds: float) -> dict[str, Any]:
    return {
        "users": evidence.users,
        "seconds": round(seconds, 1),
        "moves_per_second": round(evidence.moves / seconds, 1) if seconds else 0,
        "failures": dict(evidence.failures),
        "figures": dict(evidence.figures()),
    }


def search_values(steps: Sequence[Step]) -> dict[str, Any]:
    bounds = Bounds.of(steps)
    return {
        "users": bounds.held.users if bounds.held else 0,
        "moves_per_second": bounds.held.moves_per_second if bounds.held else 0,
        "broke_at": bounds.broke and bounds.broke.users,
        "gave_way": bounds.broke and bounds.broke.gave_way,
        "steps": steps,
    }
