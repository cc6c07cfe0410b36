"""The parts of the store, put together."""

from gamenight_server.match.clocks import Keeping
from gamenight_server.settings import Settings
from gamenight_server.store.clock import Clock
from gamenight_server.store.commits import Commits
from gamenight_server.store.desks import Desks
from gamenight_server.store.devices import Devices
from gamenight_server.store.due import DueTimes
from gamenight_server.store.matches import Matches
from gamenight_server.store.orders import StandingOrders
from gamenight_server.store.presence import Presence
from gamenight_server.store.redis.address import Address
from gamenight_server.store.redis.shards import Shards
from gamenight_server.store.space import Space


class Store:
    def __init__(self, settings: Settings) -> None:
        self.clock = Clock()
        self.shards = Shards(Address(settings.redis_url), settings.risks)
        self.due = DueTimes(self.shards, self.clock)
        self.space = Space(self.shards, self.clock, settings)
        self.orders = StandingOrders(self.shards, self.due, self.clock)
        self.matches = Matches(self.shards, settings)
        self.desks = Desks(self.shards, self.matches, self.clock)
        self.devices = Devices(self.shards, self.clock)
        self.presence = Presence(self.shards, self.clock)
        keeping = Keeping(settings.keep_seconds, settings.keep_unfinished_seconds)
        self.commits = Commits(self.shards, self.matches.cache, self.due, self.space, keeping)
