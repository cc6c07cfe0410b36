"""The long fault run, which `make chaos` starts."""

import argparse
import gc
import sys
import tempfile
import time
from pathlib import Path

from tests.chaos.nemesis import (
    DATABASE_FAULTS,
    GROUP_FAULTS,
    NETWORK_FAULTS,
    NODE_FAULTS,
    REDIS_FAULTS,
    Lane,
)
from tests.chaos.run import Plan, run
from tests.chaos.site import Site


def main():
    parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
    parser.add_argument("--moves", type=int, default=100_000, help="acknowledged ones, at least")
    parser.add_argument("--seed", default="1", help="for the faults' schedule and the tables")
    parser.add_argument("--tables", type=int, default=24, help="matches at once")
    parser.add_argument("--minutes", type=float, default=60, help="after which no match starts")
    parser.add_argument("--folder", type=Path, default=Path("reports/chaos"), help="for histories")
    parser.add_argument("--abuse", type=float, default=1, help="scales abusers' bouts; 0 for none")
    parser.add_argument("--one-redis", action="store_true", help="in place of a Sentinel group")
    options = parser.parse_args()
    folder = options.folder / time.strftime("%Y%m%d-%H%M%S")
    seconds = 60 * options.minutes
    store_faults = Lane(700, REDIS_FAULTS) if options.one_redis else Lane(1200, GROUP_FAULTS)
    lanes = (
        Lane(1500, NODE_FAULTS),
        store_faults,
        Lane(300, NETWORK_FAULTS),
        Lane(900, DATABASE_FAULTS),
    )
    plan = Plan(
        options.seed,
        options.moves,
        options.tables,
        lanes,
        strikes=0,
        abuse=options.abuse,
        most_seconds=seconds,
    )
    gc.set_threshold(50_000)  # the clients' logs are large, and hold no cycles
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch), replicated=not options.one_redis, database="postgresql") as site,
    ):
        report = run(site, plan, folder, _show_progress)
        for number, node in enumerate(site.nodes):
            (folder / f"node{number + 1}.log").write_text(node.output)
        _show(report, folder)
    if report.counts["acknowledged moves"] < plan.moves:
        sys.exit(f"The time ran out before {plan.moves:,} moves were acknowledged.")
    sys.exit(1 if report.breaches else 0)


def _show_progress(moves):
    print(f"{moves:,} moves acknowledged", end="\r", file=sys.stderr, flush=True)


def _show(report, folder):
    print(file=sys.stderr)
    sections = {
        "Matches": report.matches,
        "Play": report.counts,
        "Faults": report.faults,
        "Done by the proxies": report.harm,
        "Abusers' bouts": report.bouts,
        "Answers to abusers": report.answers_to_abusers,
    }
    for title, counts in sections.items():
        print(title)
        for name, count in counts.items():
            print(f"  {str(name).replace('_', ' '):<32}{count:>10,}")
    print(f"Played for {report.seconds:.0f} s. The histories are in {folder}.")
    print(f"No match stood still for longer than {report.longest_stall:.1f} s.")
    for match, breaches in report.breaches.items():
        for kind, detail in breaches:
            print(f"BREACH in {match}, {kind}: {detail}")
    print(f"{sum(map(len, report.breaches.values()))} breaches of the promise.")


main()
