"""Users who play real matches. Importing this gives locust their options, and the verdict."""

import random
import time
from typing import Any
from urllib.parse import quote

from locust import events

from gamenight_loadtest.crowd.failures import Refused
from gamenight_loadtest.crowd.guest import Guest
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.members import Account, Follower
from gamenight_loadtest.crowd.playing import FlakyPlayer, Player
from gamenight_loadtest.crowd.polling import Poller
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.crowd.watching import TABLES, Watcher
from gamenight_loadtest.judging import names
from gamenight_loadtest.running.hooks import attach

__all__ = [
    "FlakyLink",
    "Friends",
    "Guest",
    "LobbyBrowser",
    "Member",
    "Player",
    "Poller",
    "QuickPlayer",
    "Reader",
    "RestBot",
    "SoloPlayer",
    "Spectator",
]

FRIENDS = ("Grace", "Émilie", "紫式部")
PAGES = 3
RATED_SEATS = range(2, 5)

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
                match = random.choice(page["matches"])["match"]
                _unless_gone(self.visit, "look at a match", f"/matches/{match}")
            time.sleep(1 + self.options.thought())
            if page["cursor"] is None:
                return
            query["cursor"] = page["cursor"]


class Member(Guest):
    """Signs up, follows `/v1/me` while playing unrated matches, and deletes the account."""

    kind, needs_players = "member", True

    def on_start(self) -> None:
        super().on_start()
        self.account = Account(self.visit)

    def attend(self, game: Message) -> None:
        key = self.account.key()
        player = Player(self.visit, self.against_bots(game, key))
        self.play_out(player, Follower(self.visit, key, player))

    def clean_up(self) -> None:
        super().clean_up()
        self.account.delete()


class Reader(Guest):
    """Reads a leaderboard, and then somebody's profile, history and one of their records."""

    kind, plays, needs_players = "reader", False, True

    def attend(self, game: Message) -> None:
        visit, people = self.visit, []
        if sizes := [n for n in RATED_SEATS if game["min_seats"] <= n <= game["max_seats"]]:
            board = visit.call(names.LEADERBOARD, f"/games/{game['id']}/ratings", seats=sizes[0])
            people = [line for line in board["ratings"] if line["player"]]
        people = people or visit.call(names.PLAYERS, "/players")["players"]
        time.sleep(1 + self.options.thought())
        if people:
            path = f"/players/{quote(random.choice(people)['name'], safe='')}"
            _unless_gone(visit, names.PROFILE, path)
            history = _unless_gone(visit, names.HISTORY, f"{path}/matches")
            time.sleep(1 + self.options.thought())
            if history and history["matches"]:
                match = random.choice(history["matches"])["match"]
                _unless_gone(visit, "record", f"/matches/{match}/record")


def _unless_gone(visit: Visit, name: str, path: str) -> Any:
    """A match that was just listed may have expired since, and a player may have left."""
    try:
        return visit.call(name, path)
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return None
