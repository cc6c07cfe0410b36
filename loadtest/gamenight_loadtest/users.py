"""Users who play real matches. Importing this gives locust their options, and the verdict."""

import random
import time

from locust import events

from gamenight_loadtest.crowd.failures import Refused
from gamenight_loadtest.crowd.guest import Guest
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.playing import FlakyPlayer, Player
from gamenight_loadtest.crowd.polling import Poller
from gamenight_loadtest.crowd.watching import TABLES, Watcher
from gamenight_loadtest.running.hooks import attach

__all__ = [
    "FlakyLink",
    "Friends",
    "Guest",
    "LobbyBrowser",
    "Player",
    "Poller",
    "QuickPlayer",
    "RestBot",
    "SoloPlayer",
    "Spectator",
]

FRIENDS = ("Grace", "Émilie", "紫式部")
PAGES = 3

attach(events)


class SoloPlayer(Guest):
    """Plays against bots, over a socket."""

    kind = "solo"

    def attend(self, game: Message) -> None:
        self.play_out(Player(self.visit, self.against_bots(game)))


class Friends(Guest):
    """Four people at one table, each with a socket."""

    kind = "friends"

    def attend(self, game: Message) -> None:
        size = max(game["min_seats"], min(game["max_seats"], 1 + len(FRIENDS)))
        tickets = [self.create(game, ["open"] * size)]
        for seat in range(1, size):
            path, name = f"/matches/{tickets[0]['match']}/join", FRIENDS[seat % len(FRIENDS)]
            tickets.append(self.seats.take("join", path, {"name": name}))
        self.play_out(*(Player(self.visit, ticket) for ticket in tickets))


class QuickPlayer(Guest):
    """Plays this run's other quick players, or the bots that fill in."""

    kind = "quick"

    def attend(self, game: Message) -> None:
        body = {"game": game["id"], "name": "Ada", "pool": self.visit.target.pool}
        self.play_out(Player(self.visit, self.seats.take("quick match", "/quickmatch", body)))


class RestBot(Guest):
    """Plays against bots with long polls."""

    kind = "rest"

    def attend(self, game: Message) -> None:
        self.play_out(Poller(self.visit, self.against_bots(game)))


class FlakyLink(Guest):
    """Plays against bots on a link that keeps breaking."""

    kind = "flaky"

    def attend(self, game: Message) -> None:
        self.play_out(FlakyPlayer(self.visit, self.against_bots(game)))


class Spectator(Guest):
    """Catches up on another user's match and watches it, or else a match between bots."""

    kind, plays, watches = "spectator", False, True

    def attend(self, game: Message) -> None:
        time.sleep(self.options.thought())
        tables = [key for key, each in TABLES.items() if each.in_play and each.game == game["id"]]
        if not tables:
            tables = [self.create(game, ["bot"] * game["min_seats"])["match"]]
        Watcher(self.visit, random.choice(tables)).follow()


class LobbyBrowser(Guest):
    """Pages through the lobby, and looks at a match on each page."""

    kind, plays = "lobby", False

    def attend(self, game: Message) -> None:
        query: Message = random.choice([{}, {"game": game["id"]}, {"status": "playing"}])
        for _ in range(PAGES):
            page = self.visit.call("lobby page", "/matches", **query)
            if page["matches"]:
                self._look_at(random.choice(page["matches"])["match"])
            time.sleep(1 + self.options.thought())
            if page["cursor"] is None:
                return
            query["cursor"] = page["cursor"]

    def _look_at(self, match: str) -> None:
        try:
            self.visit.call("look at a match", f"/matches/{match}")
        except Refused as refusal:
            if refusal.code != "not_found":  # it may just have expired
                raise
