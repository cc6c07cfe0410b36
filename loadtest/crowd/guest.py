"""What every kind of user has in common."""

import itertools
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

import gevent
from gevent.pool import Group
from gevent.util import wrap_errors
from locust import User, task

from loadtest.crowd.failures import Failure
from loadtest.crowd.history import Message
from loadtest.crowd.options import Options
from loadtest.crowd.playing import Player
from loadtest.crowd.polling import Poller
from loadtest.crowd.visit import Visit

PAUSE_AFTER_FAULT = 1  # seconds, so that a server that is down isn't hammered
GOODBYE_SECONDS = 2

# Each kind of user takes the games in turn, so that even a short run plays them all.
_rounds: defaultdict[str, Iterator[int]] = defaultdict(itertools.count)


class Guest(User):
    """Visits the server again and again, each time for one match."""

    abstract = True
    kind: ClassVar[str]  # its name in `--mix`

    def attend(self, game: Message) -> None:
        raise NotImplementedError

    def on_start(self) -> None:
        self.options = Options.read(self.environment.parsed_options)
        self.visit = Visit(self.environment, self.host or "", self.options)
        self._tickets: list[Message] = []

    def on_stop(self) -> None:
        self._give_up_seats()
        self.visit.close()

    @task
    def visit_once(self) -> None:
        try:
            self.attend(self._pick_game())
            self._tickets.clear()
        except Failure as failure:
            self.visit.report(failure.kind, 0, failure)
            self._give_up_seats()
            time.sleep(PAUSE_AFTER_FAULT)

    def hold(self, ticket: Message) -> Message:
        """Remember a seat, so that no match is left waiting for a user who has gone."""
        self._tickets.append(ticket)
        return ticket

    def against_bots(self, game: Message) -> Message:
        bots = [self.options.bot_seat] * (game["min_seats"] - 1)
        return self.hold(self.visit.create(["open", *bots]))

    def play_out(self, *seats: Player | Poller) -> None:
        """Play these seats side by side, until the match is over or one of them meets a failure."""
        began, group = time.monotonic(), Group()
        try:
            for seat in gevent.iwait([group.spawn(wrap_errors(Failure, s.follow)) for s in seats]):
                if failure := seat.get():
                    raise failure
        finally:
            group.kill()
        self.visit.report_since("whole match", began)

    def _pick_game(self) -> Message:
        self.visit.game = "-"
        games = {game["id"]: game for game in self.visit.call("list games", "/games")["games"]}
        wanted = self.options.games or list(games)
        if unknown := set(wanted) - set(games):
            raise Failure("unknown game", f"{min(unknown)} is not one of {', '.join(games)}")
        self.visit.game = wanted[next(_rounds[self.kind]) % len(wanted)]
        game: Message = games[self.visit.game]
        self.visit.adviser = "normal" if "normal" in game["bots"] else game["bots"][0]
        return game

    def _give_up_seats(self) -> None:
        with gevent.Timeout(GOODBYE_SECONDS, False):
            for ticket in self._tickets:
                route = "abort" if ticket["seat"] is None else "leave"
                with suppress(Failure):
                    path = f"/matches/{ticket['match']}/{route}"
                    self.visit.ask(route, path, {}, ticket["token"])
        self._tickets.clear()
