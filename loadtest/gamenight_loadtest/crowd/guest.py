"""What every kind of user has in common."""

import itertools
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, ClassVar

import gevent
from gevent.pool import Group
from gevent.util import wrap_errors
from locust import User, task

from gamenight_loadtest.crowd.failures import Failure
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.members import Follower
from gamenight_loadtest.crowd.playing import Player
from gamenight_loadtest.crowd.polling import Poller
from gamenight_loadtest.crowd.seats import Seats
from gamenight_loadtest.crowd.visit import Setting, Visit
from gamenight_loadtest.judging import names

PAUSE_SECONDS = 1  # after a failure, so that a server that is down isn't hammered

# Each kind of user takes the games in turn, so that even a short run plays them all.
_rounds: defaultdict[type, Iterator[int]] = defaultdict(itertools.count)


class Guest(User):
    """Visits the server again and again, each time for one match."""

    abstract = True
    kind: ClassVar[str] = ""  # its name in `--mix`; a class without its own keeps its `weight`
    plays: ClassVar[bool] = True  # a run with such users fails if no move is made
    watches: ClassVar[bool] = False
    needs_players: ClassVar[bool] = False  # and so is left out where there is no database
    setting: ClassVar[Setting]  # of the run that is under way

    def attend(self, game: Message) -> None:
        """One visit. `game` is one of those that `GET /v1/games` lists."""
        raise NotImplementedError

    def on_start(self) -> None:
        self.visit = Visit(self.setting)
        self.options = self.visit.options
        self.seats = Seats(self.visit)
        self._games: list[Message] = []

    def on_stop(self) -> None:
        """Locust would stop a user again who took its time here."""
        self.setting.cleaners.spawn(self._clean_up_in_time)

    def _clean_up_in_time(self) -> None:
        self.visit.hang_up()  # a request may have been cut off half way
        with gevent.Timeout(self.options.grace, False):
            self.clean_up()
        self.visit.hang_up()

    def clean_up(self) -> None:
        self.seats.give_up()

    @task
    def visit_once(self) -> None:
        if self.visit.ledger.is_stopping:
            time.sleep(PAUSE_SECONDS)
            return
        try:
            self.attend(self._pick_game())
        except Failure as failure:
            self.visit.report(failure.kind, 0, failure)
            time.sleep(PAUSE_SECONDS)
        self.seats.give_up()

    def create(self, game: Message, seats: list[str], token: str = "", **fields: Any) -> Message:
        """A ticket for a new match, in its first open seat. `fields` go in the request."""
        body = self.options.table(game, seats)
        body["name"] = "Ada" if "open" in seats and not token else None
        return self.seats.take("create", "/matches", body | fields, token)

    def against_bots(self, game: Message, token: str = "") -> Message:
        return self.create(game, ["open"] + ["bot"] * (game["min_seats"] - 1), token)

    def play_out(self, *seats: Player | Poller | Follower) -> None:
        """Play these seats side by side, until the match is over or one of them meets a failure."""
        began, group = time.monotonic(), Group()
        try:
            for seat in gevent.iwait([group.spawn(wrap_errors(Failure, s.follow)) for s in seats]):
                if failure := seat.get():
                    raise failure
        finally:
            group.kill()
        self.visit.report(names.WHOLE_MATCH, time.monotonic() - began)
        for each in seats:
            self.seats.forget(each.match)

    def _pick_game(self) -> Message:
        self.visit.game = "-"
        if not self._games:
            games, wanted = self.visit.call("list games", "/games")["games"], self.options.games
            self._games = [game for game in games if not wanted or game["id"] in wanted]
        if not self._games:
            raise Failure("unknown game", "the server has none of --games")
        game = self._games[next(_rounds[type(self)]) % len(self._games)]
        self.visit.game = game["id"]
        return game
