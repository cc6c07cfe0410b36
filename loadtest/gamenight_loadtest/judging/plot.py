"""A search for capacity as a picture: times and moves against users."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.capacity import Bounds, Step

LINES = {
    "moves": names.MOVES,
    "bots' lateness": (names.LATENESS,),
    "health check (event loop)": (names.HEALTH,),
    "readiness check (and Redis)": (names.READINESS,),
    "generator lag": (names.LAG,),
}


def draw(steps: Sequence[Step], max_p99_ms: float, path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    times, rates = figure.subplots(1, 2, width_ratios=(3, 2))
    ordered, bounds = sorted(steps, key=lambda step: step.users), Bounds.of(steps)
    users = [step.users for step in ordered]
    for label, wanted in LINES.items():
        p99s = [max(1, step.p99(*wanted)) for step in ordered]
        times.plot(users, p99s, ".-", label=label, linewidth=2.5 if label == "moves" else 1)
    if max_p99_ms:
        times.axhline(max_p99_ms, color="0.4", linestyle=":", label="limit for moves")
    times.set(ylabel="p99 (ms)", yscale="log")
    times.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    for label, marker, color in (("held", "o", "#2a7f62"), ("broke", "x", "#b3261e")):
        alike = [step for step in ordered if bool(step.gave_way) == (label == "broke")]
        moves = [step.moves_per_second for step in alike]
        rates.scatter([step.users for step in alike], moves, marker=marker, c=color, label=label)
    rates.set(ylabel="players' moves a second", ylim=(0, None))
    for axes in (times, rates):
        if bounds.held:
            axes.axvline(bounds.held.users, color="0.75", zorder=0)
        axes.set(xlabel="users", xlim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(fontsize="small", frameon=False)
    held = f"{bounds.held.users} users held" if bounds.held else "No load held"
    broke = f"; first to give way: {bounds.broke.gave_way}" if bounds.broke else ""
    figure.suptitle(held + broke)
    figure.savefig(path, dpi=100)
