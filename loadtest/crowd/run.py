"""What happens around the users: reading the options at the start, and judging the end."""

import logging
import time
from collections import defaultdict
from typing import Any

import gevent
from locust.env import Environment
from locust.event import Events
from locust.exception import StopTest
from locust.runners import MasterRunner, WorkerRunner
from locust.stats import StatsEntry

from loadtest.crowd import options, verdict
from loadtest.crowd.failures import Failure, Refused
from loadtest.crowd.options import Options
from loadtest.crowd.visit import Visit

LAG_SECONDS = 0.1
PROBE_LINES = 40  # more chat than a seat may send in a minute
BAD_USAGE = 2

log = logging.getLogger(__name__)


def attach(events: Events) -> None:
    run = Run()
    events.init_command_line_parser.add_listener(options.add_to)
    events.test_start.add_listener(run.start)
    events.test_stop.add_listener(run.stop)
    events.quitting.add_listener(run.judge)
    events.quit.add_listener(run.sum_up)


class Run:
    def __init__(self) -> None:
        self._rate_limits = False
        self._misuse = ""
        self._summary: list[str] = []
        self._lag_meter: Any = None

    def start(self, environment: Environment, **_: Any) -> None:
        try:
            chosen, host = Options.read(environment.parsed_options), environment.host or ""
            if not host.startswith(("http://", "https://")):
                raise ValueError(f"--host takes a URL such as http://127.0.0.1:8000, not {host!r}")
        except ValueError as error:
            self._misuse = str(error)
            raise StopTest(self._misuse) from None
        self._misuse = ""
        for kind in environment.user_classes:
            kind.weight = chosen.mix[kind.kind]
        if not isinstance(environment.runner, WorkerRunner):
            self._rate_limits = _has_rate_limits(Visit(environment, host, chosen))
            if self._rate_limits:
                log.warning(verdict.RATE_LIMITS_ON)
        if not isinstance(environment.runner, MasterRunner):
            self._lag_meter = gevent.spawn(_measure_lag, Visit(environment, host, chosen))

    def stop(self, **_: Any) -> None:
        if self._lag_meter is not None:
            self._lag_meter.kill()

    def judge(self, environment: Environment, **_: Any) -> None:
        runner, limits = environment.runner, environment.parsed_options
        if runner is None or limits is None or isinstance(runner, WorkerRunner):
            return
        if self._misuse:
            self._summary, environment.process_exit_code = [self._misuse], BAD_USAGE
            return
        figures = _figures(environment)
        complaints = verdict.complaints(figures, limits.max_failures, limits.max_p99_ms)
        complaints += [f"a user crashed: {each['msg']}" for each in runner.exceptions.values()]
        out_of_cpu = runner.cpu_warning_emitted or runner.worker_cpu_warning_emitted
        self._summary = [
            *verdict.table(figures),
            "",
            *verdict.caveats(figures, out_of_cpu, self._rate_limits),
            *([f"FAILED: {complaint}" for complaint in complaints] or ["PASSED"]),
        ]
        environment.process_exit_code = 1 if complaints else 0

    def sum_up(self, **_: Any) -> None:
        """Comes after locust's own tables, so that it is what stays on the screen."""
        if self._summary:
            print("\n".join(self._summary), flush=True)


def _figures(environment: Environment) -> dict[str, verdict.Figure]:
    merged: defaultdict[str, StatsEntry] = defaultdict(
        lambda: StatsEntry(environment.stats, "", "")
    )
    for entry in environment.stats.entries.values():
        merged[entry.name].extend(entry)
    return {
        name: verdict.Figure(
            entry.num_requests,
            entry.num_failures,
            entry.median_response_time,
            entry.get_response_time_percentile(0.99),
            entry.max_response_time,
        )
        for name, entry in merged.items()
    }


def _measure_lag(visit: Visit) -> None:
    """Whatever holds this greenlet up is also in every time that a user reports."""
    while True:
        began = time.monotonic()
        time.sleep(LAG_SECONDS)
        visit.report(verdict.GENERATOR_LAG, max(0, time.monotonic() - began - LAG_SECONDS))


def _has_rate_limits(visit: Visit) -> bool:
    """Try the one limit that binds only a seat, and so takes nothing from the users."""
    try:
        game = visit.ask("probe", "/games")["games"][0]
        table = {"game": game["id"], "seats": ["open"] * game["min_seats"], "name": "Ada"}
        ticket = visit.ask("probe", "/matches", table)
        path = f"/matches/{ticket['match']}"
        try:
            for _ in range(PROBE_LINES):
                visit.ask("probe", f"{path}/chat", {"text": "Hello?"}, ticket["token"])
        finally:
            visit.ask("probe", f"{path}/abort", {}, ticket["token"])
    except Failure as failure:  # the users will meet any other trouble, and report it
        return isinstance(failure, Refused) and failure.code == "rate_limited"
    finally:
        visit.close()
    return False
