"""Users who play real matches. `docs/load-testing.md` explains them, and the options."""

import random
import sys
import time
from pathlib import Path

from locust import events

sys.path.insert(0, str(Path(__file__).parent.parent))  # so that locust may start in any folder

from loadtest.crowd import run
from loadtest.crowd.guest import Guest
from loadtest.crowd.history import Message
from loadtest.crowd.playing import FlakyPlayer, Player
from loadtest.crowd.polling import Poller
from loadtest.crowd.watching import TABLES, Watcher

FRIENDS = ("Grace", "Émilie", "紫式部")
LOBBY_PAGES = 3

run.attach(events)


class SoloPlayer(Guest):
    """Plays against bots, over a socket."""

    kind = "solo"

    def attend(self, game: Message) -> None:
        self.play_out(Player(self.visit, self.against_bots(game)))


class Friends(Guest):
    """Four people at one public table, each with a socket."""

    kind = "friends"

    def attend(self, game: Message) -> None:
        size = max(game["min_seats"], min(game["max_seats"], 1 + len(FRIENDS)))
        tickets = [self.hold(self.visit.create(["open"] * size, public=True))]
        for seat in range(1, size):
            path, name = f"/matches/{tickets[0]['match']}/join", FRIENDS[seat % len(FRIENDS)]
            tickets.append(self.hold(self.visit.call("join", path, {"name": name})))
        self.play_out(*(Player(self.visit, ticket) for ticket in tickets))


class QuickPlayer(Guest):
    """Plays whoever else is looking for a match, or the bots that fill in."""

    kind = "quick"

    def attend(self, game: Message) -> None:
        ticket = self.visit.call("quick match", "/quickmatch", {"game": game["id"], "name": "Ada"})
        self.play_out(Player(self.visit, self.hold(ticket)))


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

    kind = "spectator"

    def attend(self, game: Message) -> None:
        time.sleep(self.options.thought())
        tables = [key for key, each in TABLES.items() if each.in_play and each.game == game["id"]]
        if not tables:
            bots = [self.options.bot_seat] * game["min_seats"]
            tables = [self.hold(self.visit.create(bots, public=True))["match"]]
        Watcher(self.visit, random.choice(tables)).follow()


class LobbyBrowser(Guest):
    """Pages through the lobby, and looks at a match on each page."""

    kind = "lobby"

    def attend(self, game: Message) -> None:
        query = random.choice([{}, {"game": game["id"]}, {"status": "playing"}])
        for _ in range(LOBBY_PAGES):
            page = self.visit.call("lobby page", "/matches", **query)
            if page["matches"]:
                listing = random.choice(page["matches"])
                self.visit.call("look at a match", f"/matches/{listing['match']}")
            time.sleep(1 + self.options.thought())
            if page["cursor"] is None:
                return
            query["cursor"] = page["cursor"]
