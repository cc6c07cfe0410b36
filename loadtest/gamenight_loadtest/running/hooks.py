"""Ties the leader and the generators to locust's events. Without workers, one process is both."""

import signal
import sys
from typing import Any

import gevent
from gevent.lock import RLock
from locust.env import Environment
from locust.event import Events
from locust.exception import StopTest
from locust.runners import MasterRunner, Runner, WorkerRunner

from gamenight_loadtest import options
from gamenight_loadtest.running.generator import REPORT, Generator
from gamenight_loadtest.running.leader import BAD_USAGE, FINISH, Leader


def attach(events: Events) -> None:
    hooks = Hooks()
    for event, listener in (
        (events.init_command_line_parser, options.add_to),
        (events.init, hooks.set_up),
        (events.test_start, hooks.start),
        (events.request, hooks.record),
        (events.spawning_complete, hooks.all_have_started),
        (events.test_stopping, hooks.time_is_up),
        (events.test_stop, hooks.finish),
        (events.quit, hooks.sum_up),
    ):
        event.add_listener(listener)  # type: ignore[no-untyped-call]


class Hooks:
    def __init__(self) -> None:
        self._leader: Leader | None = None
        self._generator: Generator | None = None
        self._ending = RLock()  # Ctrl-C reaches a worker twice: by itself, and through its master

    def set_up(self, environment: Environment, runner: Runner, **_: Any) -> None:
        # Python would raise it in whichever user is running, who would die without cleaning up.
        gevent.signal_handler(signal.SIGINT, gevent.kill, gevent.getcurrent(), KeyboardInterrupt)
        # Added after the runner's own, and so heard before it hangs up on the other processes.
        environment.events.quitting.add_listener(self.quit)  # type: ignore[no-untyped-call]
        if isinstance(runner, WorkerRunner):
            runner.register_message(FINISH, lambda **_: runner.stop(), concurrent=True)
            return
        try:
            self._leader = Leader(environment, runner, environment.parsed_options)
        except ValueError as error:
            print(f"gamenight: {error}", file=sys.stderr)
            sys.exit(BAD_USAGE)
        runner.register_message(REPORT, self._leader.receive)

    def start(self, environment: Environment, **_: Any) -> None:
        runner = environment.runner
        if self._leader:
            try:
                self._leader.start()
            except ValueError as error:
                self._leader.refuse(error)
                raise StopTest(str(error)) from None
        if runner and not isinstance(runner, MasterRunner):
            self._generator = Generator(environment, runner, environment.parsed_options)

    def record(
        self, name: str, response_time: float | None, exception: object = None, **_: Any
    ) -> None:
        """Also what the users of somebody's own scenario report."""
        if self._generator:
            self._generator.record(name, response_time, failed=bool(exception))

    def all_have_started(self, **_: Any) -> None:
        if self._leader:
            self._leader.all_have_started()

    def time_is_up(self, **_: Any) -> None:
        if self._leader:
            self._leader.time_is_up()
        with self._ending:
            if self._generator:
                self._generator.close_the_ledger()

    def finish(self, **_: Any) -> None:
        with self._ending:
            if self._generator:
                self._generator.sign_off()
                self._generator = None
            if self._leader:
                self._leader.finish()

    def quit(self, environment: Environment, **_: Any) -> None:
        """After Ctrl-C or SIGTERM, the users are still running."""
        runner = environment.runner
        if isinstance(runner, MasterRunner):
            runner.stop(send_stop_to_client=False)
        elif runner:
            runner.stop()
        with self._ending:
            if self._leader:
                environment.process_exit_code = int(self._leader.status)

    def sum_up(self, **_: Any) -> None:
        if self._leader:
            self._leader.stop_the_server()
            self._leader.sum_up()
