"""The process that leads a run: it briefs the generators, gathers their reports, and judges."""

import logging
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from locust.env import Environment
from locust.runners import STATE_MISSING, MasterRunner, Runner

from gamenight_loadtest.crowd.failures import Failure
from gamenight_loadtest.crowd.guest import Guest
from gamenight_loadtest.crowd.ledger import Ledger
from gamenight_loadtest.crowd.visit import Setting, Visit
from gamenight_loadtest.judging import names, summary
from gamenight_loadtest.judging.capacity import judge_search
from gamenight_loadtest.judging.evidence import Evidence, Report
from gamenight_loadtest.judging.verdict import Outcome, Terms, Verdict, judge
from gamenight_loadtest.options import Options, out_file
from gamenight_loadtest.running import briefing, preflight
from gamenight_loadtest.running.ladder import Ladder
from gamenight_loadtest.running.own_server import OwnServer

FINISH = "gamenight finish"  # a message of locust's
BAD_USAGE = 2
SPARE_SECONDS = 10  # for the last reports, beyond the time that generators may take

log = logging.getLogger(__name__)


class Leader:
    """Lasts as long as locust does, which with its page may be for several runs."""

    def __init__(self, environment: Environment, runner: Runner, given: Any) -> None:
        """Raises a `ValueError` for a mistake in the command."""
        self.status: int = Outcome.INCONCLUSIVE
        self._lines = ["INCONCLUSIVE: no run was made"]
        self._environment, self._runner, self._given = environment, runner, given
        self._evidence, self._began = Evidence(), 0.0
        self._is_running = False
        self._server: OwnServer | None = None
        self._ladder: Ladder | None = None
        self._options = Options.read(given)
        self._prepare_the_file()
        if given.find_capacity:
            self._set_up_a_search()
        if given.own_server and not environment.host:
            self._server = OwnServer(given.server_flags)
            environment.host = given.host = self._server.url
        elif given.server_flags:
            raise ValueError("--server-flags is for the server that is started without a --host")
        self._commanded_host = environment.host
        if environment.host:  # here, so that it takes nothing from --run-time
            with suppress(Failure):
                setting = self._brief()
                preflight.warm_up(setting, preflight.games_on(Visit(setting)))

    def _prepare_the_file(self) -> None:
        """An earlier run's verdict mustn't pass for this one's, if this one is killed."""
        if path := out_file(self._given):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text('{"outcome": "inconclusive"}\n')
            except OSError as error:
                raise ValueError(f"--out can't be written: {error}") from None

    def _set_up_a_search(self) -> None:
        given, environment = self._given, self._environment
        if environment.shape_class:
            raise ValueError("--find-capacity can't go with a load shape of your own")
        given.run_time, terms = None, partial(self._terms, is_step=True)
        self._ladder = environment.shape_class = Ladder(
            terms, given.num_users, given.max_users, given.spawn_rate, given.step_seconds
        )
        self._ladder.runner = self._runner

    def start(self) -> None:
        """Raises a `ValueError` for a mistake in the options."""
        self._evidence, self._began = Evidence(), time.monotonic()
        self._rate_limits, self._ended = False, 0.0
        self.status, self._lines = Outcome.INCONCLUSIVE, ["INCONCLUSIVE: the users never started"]
        self._options = Options.read(self._given)
        self._has_players = True
        self._look_at_the_server(Visit(self._brief()))
        self._weigh_the_users()
        self._is_running = True

    def refuse(self, error: ValueError) -> None:
        self.status, self._lines = BAD_USAGE, [f"gamenight: {error}"]

    def _weigh_the_users(self) -> None:
        kinds = self._environment.user_classes
        for each in kinds:
            each.weight = self._options.mix.get(vars(each).get("kind", ""), each.weight)
        self._remarks = []
        for each in kinds:
            if each.weight and getattr(each, "needs_players", False) and not self._has_players:
                each.weight, self._remarks = 0, [summary.NO_PLAYERS]
        if not any(each.weight or each.fixed_count for each in kinds):
            raise ValueError(" ".join(["none of the chosen users can run.", *self._remarks]))

    def _brief(self) -> Setting:
        """Also gives a setting for the leader's own requests, which are reported nowhere."""
        host = preflight.read_host(self._environment.host)
        # Anyone who can open locust's page can name a host there, and mustn't be sent the key.
        is_commanded = self._environment.host == self._commanded_host
        own_key = self._server.key if self._server and is_commanded else ""
        briefing.write(self._given, host, is_commanded, own_key)
        ledger = Ledger("leader")
        ledger.is_closed = True
        requests = self._environment.events.request
        return Setting(briefing.read(self._given), self._options, ledger, requests)

    def _look_at_the_server(self, visit: Visit) -> None:
        target = visit.target
        try:
            games, self._has_players = preflight.games_on(visit), preflight.has_players(visit)
            self._rate_limits = not target.key and preflight.has_rate_limits(visit, games[0])
        except Failure as failure:
            log.error("%s can't be used: %s: %s", target.url, failure.kind, failure)
            self._evidence.failures[failure.kind] += 1
        finally:
            visit.hang_up()
        if self._rate_limits:
            log.warning(summary.RATE_LIMITS_ON)

    def receive(self, msg: Any, **_: Any) -> None:
        report = msgspec.msgpack.decode(msg.data["report"], type=Report)
        self._evidence.add(report, time.monotonic() - self._began)
        if self._ladder:
            self._ladder.add(report)

    def all_have_started(self) -> None:
        if self._environment.reset_stats and not self._ladder:
            self._evidence.forget_the_figures()

    def time_is_up(self) -> None:
        if self._is_running and not self._ended:
            self._ended = time.monotonic()

    def finish(self) -> None:
        if not self._is_running:
            return
        self._is_running = False
        if isinstance(self._runner, MasterRunner):
            self._await_the_last_reports(self._runner)
        self._evidence.crashes = [each["msg"] for each in self._runner.exceptions.values()]
        if self._ladder:
            self._judge_the_search(self._ladder)
            self._ladder.start_again()
        else:
            self._judge_the_run()
        if not self._given.headless:
            self.sum_up()

    def _await_the_last_reports(self, master: MasterRunner) -> None:
        """Locust itself would wait half a second."""
        master.send_message(FINISH)
        give_up_at = time.monotonic() + 2 * self._options.grace + SPARE_SECONDS
        give_up_at += self._environment.stop_timeout

        def is_awaited(name: str) -> bool:
            beats, worker = self._evidence.beats.get(name), master.clients[name]
            has_finished = beats[-1].is_last if beats else not worker.user_count
            return not has_finished and worker.state != STATE_MISSING

        while any(map(is_awaited, master.clients)) and time.monotonic() < give_up_at:
            time.sleep(0.05)

    def _terms(self, users: int, is_step: bool = False) -> Terms:
        given, kinds = self._given, self._environment.user_classes
        guests = [k for k in kinds if issubclass(k, Guest) and (k.weight or k.fixed_count)]
        return Terms(
            users=users,
            seconds=None if self._environment.shape_class else given.run_time,
            max_failures=given.max_failures,
            max_p99_ms=given.max_p99_ms,
            max_late_ms=given.max_late_ms,
            stall_seconds=self._options.stall,
            quiet_seconds=self._options.quiet,
            needs_moves=any(each.plays for each in guests),
            needs_versions=any(each.plays or each.watches for each in guests),
            is_step=is_step,
        )

    def _judge_the_run(self) -> None:
        evidence, seconds = self._evidence, self._ended - self._began
        verdict = judge(evidence, self._terms(self._runner.target_user_count), seconds)
        has_key = bool(briefing.read(self._given).key)
        limited = self._rate_limits or (names.RATE_LIMITED in evidence.failures and not has_key)
        self._lines = [*summary.table(evidence), "", *summary.caveats(evidence, limited)]
        self._conclude(verdict)
        self._write(summary.verdict_values(verdict) | summary.run_values(evidence, seconds))

    def _judge_the_search(self, ladder: Ladder) -> None:
        from gamenight_loadtest.judging.plot import draw  # which is slow to import

        verdict = judge_search(ladder.steps, self._evidence, ladder.is_over)
        self._lines = summary.search(ladder.steps)
        self._write(summary.verdict_values(verdict) | summary.search_values(ladder.steps))
        if (path := out_file(self._given)) and ladder.steps:
            plot = path.with_name(f"{path.name.removesuffix('.json')}.png")
            draw(ladder.steps, self._given.max_p99_ms, plot)
            self._lines.append(f"Wrote {path} and {plot}.")
        self._conclude(verdict)

    def _conclude(self, verdict: Verdict) -> None:
        self.status = verdict.outcome
        self._lines += [*self._remarks, *summary.leftovers(self._evidence)]
        self._lines += summary.conclusion(verdict)

    def _write(self, values: dict[str, Any]) -> None:
        if path := out_file(self._given):
            path.write_bytes(msgspec.json.format(msgspec.json.encode(values)) + b"\n")

    def sum_up(self) -> None:
        """Comes after locust's own tables, so that it is what stays on the screen."""
        aside = self._given.json or self.status == BAD_USAGE
        print("\n".join(self._lines), file=sys.stderr if aside else sys.stdout, flush=True)

    def stop_the_server(self) -> None:
        if self._server:
            self._server.stop()
