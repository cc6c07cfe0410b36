"""A process that runs users: it keeps their ledger, watches itself, and reports every second."""

import time
from contextlib import suppress
from typing import Any

import gevent
import msgspec
from gevent.pool import Group
from locust.env import Environment
from locust.runners import Runner
from msgspec.structs import replace

from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.guest import Guest
from gamenight_loadtest.crowd.ledger import Ledger
from gamenight_loadtest.crowd.visit import Setting, Visit
from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.evidence import Report
from gamenight_loadtest.options import Options
from gamenight_loadtest.running import briefing

REPORT = "gamenight report"  # a message of locust's
LAG_SECONDS = 0.05
REPORT_SECONDS = 1
PROBE_SECONDS = 0.2
PROBES_ON_A_CONNECTION = 5  # the next may reach another of the server's workers


class Generator:
    """Lasts for one run."""

    def __init__(self, environment: Environment, runner: Runner, given: Any) -> None:
        self._runner = runner
        self._ledger = Ledger(runner.client_id)  # type: ignore[attr-defined]
        self._setting = Guest.setting = Setting(
            briefing.read(given), Options.read(given), self._ledger, environment.events.request
        )
        self._last: Report | None = None
        self._meters = Group()
        self._meters.spawn(self._measure_lag_and_report)
        self._meters.spawn(self._probe)

    def record(self, name: str, milliseconds: float | None, failed: bool) -> None:
        if failed:
            self._ledger.record_failure(name)
        elif milliseconds is not None:
            self._ledger.record(name, milliseconds)

    def close_the_ledger(self) -> None:
        """Before the users are stopped. All that they are owed by now must still come."""
        ledger, visit, users = self._ledger, Visit(self._setting), self._runner.user_count
        if ledger.is_stopping:
            return
        ledger.is_stopping, owed = True, set(ledger.owed())
        last_moment = time.monotonic() + self._setting.options.grace
        patience = self._setting.options.stall
        while time.monotonic() < last_moment and any(
            wait.age < patience for wait in owed & ledger.waits
        ):
            time.sleep(LAG_SECONDS)
        for wait in owed & ledger.waits:
            visit.game = wait.game
            visit.report(names.UNANSWERED, 0, Failure(names.UNANSWERED, wait.name))
        self._last = ledger.report(users)
        for wait in ledger.owed():  # the report has their ages, and locust's own tables need them
            visit.game = wait.game
            visit.end(wait)
        ledger.is_closed = True
        self._meters.kill()

    def sign_off(self) -> None:
        """After the users have been stopped. If that was done twice, some may still be dying."""
        self._runner.user_greenlets.join(timeout=self._setting.options.grace)
        self._setting.cleaners.join()
        if self._last:
            self._send(replace(self._last, things_left=self._ledger.things_held, is_last=True))

    def _send(self, report: Report) -> None:
        self._runner.send_message(REPORT, {"report": msgspec.msgpack.encode(report)})

    def _measure_lag_and_report(self) -> None:
        """Whatever holds this greenlet up is also in every time that a user reports."""
        visit, reported_at = Visit(self._setting), time.monotonic()
        while True:
            began = time.monotonic()
            gevent.sleep(LAG_SECONDS)
            now = time.monotonic()
            visit.report(names.LAG, max(0, now - began - LAG_SECONDS))
            if now - reported_at >= REPORT_SECONDS and not self._last:
                reported_at = now
                self._send(self._ledger.report(self._runner.user_count))

    def _probe(self) -> None:
        """Times the server's event loop and its Redis, through any proxy and with no metrics."""
        visit = Visit(self._setting)
        try:
            while True:
                self._check(visit, names.NEW_CONNECTION, "/healthz")
                for _ in range(PROBES_ON_A_CONNECTION):
                    gevent.sleep(PROBE_SECONDS)
                    self._check(visit, names.HEALTH, "/healthz")
                    self._check(visit, names.READINESS, "/readyz")
                visit.hang_up()
        finally:
            visit.hang_up()

    def _check(self, visit: Visit, name: str, path: str) -> None:
        try:
            with suppress(Refused):  # a proxy may hide these routes, and a node may be draining
                visit.call(name, path, root="")
        except Failure as failure:
            visit.report(failure.kind, 0, failure)
