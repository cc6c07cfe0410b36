"""The parts of one server process, put together."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from gamenight_games import GAMES
from gamenight_protocol.errors import NotConfigured, Unavailable
from gamenight_server import metrics
from gamenight_server.live.hub import CHECK_SECONDS, Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match.chores import Chore
from gamenight_server.match.model import Match
from gamenight_server.play.reception import Reception
from gamenight_server.play.referee import Referee
from gamenight_server.play.scheduler import SWEEP_SECONDS, Scheduler
from gamenight_server.settings import Settings
from gamenight_server.store.census import CENSUS_SECONDS, Census
from gamenight_server.store.space import SETTLE_SECONDS
from gamenight_server.store.store import Store
from gamenight_server.thinking.bots import Bots
from gamenight_server.thinking.coach import Coach

if TYPE_CHECKING:
    from gamenight_server.players.club import Club
    from gamenight_server.tournaments.office import Office

T = TypeVar("T")

CLOCK_SECONDS = 5
TIDY_SECONDS = 10
LAG_SECONDS = 0.25


class Node:
    """Holds nothing that the stores don't, but for its sockets: any node serves any match."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.draining = False  # still serving, but `/readyz` tells balancers to go elsewhere
        self.stopping = asyncio.Event()
        self.tasks = Tasks()
        self.store = store = Store(settings)
        self.clock, self.shards, self.matches = store.clock, store.shards, store.matches
        self.hub = Hub(store, self.tasks)
        archives = settings.database_url is not None
        self.referee = Referee(store, self.hub, self.tasks, self._committed, archives)
        self.reception = Reception(self.referee, store)
        self.coach = Coach(settings, self.matches)
        self._bots = Bots(settings)
        self._census = Census(store.matches, store.commits.signature)
        self._scheduler = Scheduler(self.referee, store, self._bots, self.tasks)
        self._club: Club | None = None
        self._office: Office | None = None
        if settings.database_url:
            self._open_club(settings.database_url)

    @property
    def club(self) -> "Club":
        return _configured(self._club)

    @property
    def office(self) -> "Office":
        return _configured(self._office)

    def _open_club(self, url: str) -> None:
        # Other nodes are spared loading SQLAlchemy.
        from gamenight_server.players.club import Club
        from gamenight_server.tournaments.office import Office

        self._club = club = Club(url, self.settings, self.store, self.hub, self.referee, self.tasks)
        self._office = Office(club, self.store, self.referee, self.coach.pool)
        self.matches.from_archive = club.archive.fetch
        self._scheduler.archiver = self._office.steward.settle

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.shards.locate()
        self._rewire()
        with suppress(Unavailable):
            await self.clock.adjust(self.shards)
            await self.store.orders.refresh()
        self.tasks.start(self.shards.track_servers(self._redis_moved))
        self.tasks.repeat(lambda: self.clock.adjust(self.shards), CLOCK_SECONDS)
        self.tasks.repeat(self._scheduler.sweep, SWEEP_SECONDS)
        self.tasks.repeat(self.hub.check, CHECK_SECONDS)
        self.tasks.repeat(self.store.space.settle, SETTLE_SECONDS)
        self.tasks.repeat(self.store.orders.keep_up, SWEEP_SECONDS)
        self.tasks.repeat(self._tidy, TIDY_SECONDS)
        self.tasks.repeat(self._measure_lag, 0)
        self.tasks.repeat(self._count_matches, CENSUS_SECONDS)
        metrics.start_at_zero(GAMES)
        if self._club:
            self._club.start()
            self.office.start(self.tasks)
        try:
            yield
        finally:
            self._scheduler.stop()
            await self.tasks.stop()
            self._scheduler.stop()  # a chore that just ended may have set a timer
            await self._bots.pool.close()
            await self.coach.pool.close()
            await self.hub.feed.close()
            if self._club:
                await self._club.close()
            await self.shards.close()
            await self.tasks.stop()  # a commit that was cut off looks for its match again

    def _redis_moved(self) -> None:
        self._rewire()
        self.store.due.forget()

    def _rewire(self) -> None:
        self.hub.feed.rewire()
        if self._club:
            self._club.bells.feed.rewire()

    def _committed(self, match: Match, chore: Chore | None) -> None:
        self._scheduler.arm(match, chore)

    async def _tidy(self) -> None:
        self.matches.cache.age()
        # Counting tasks takes a while with many sockets, so it isn't done often.
        metrics.HELD.labels("tasks").set(len(asyncio.all_tasks()))
        metrics.HELD.labels("timers").set(len(self._scheduler.timers))
        metrics.HELD.labels("subscriptions").set(len(self.hub.rooms))
        metrics.HELD.labels("cached_matches").set(len(self.matches.cache))

    async def _count_matches(self) -> None:
        counted = await self._census.take(self.clock.now())
        for game in GAMES:
            metrics.LIVE_MATCHES.labels(game).set(counted[game])

    async def _measure_lag(self) -> None:
        began = time.monotonic()
        await asyncio.sleep(LAG_SECONDS)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - began - LAG_SECONDS))


def _configured(part: T | None) -> T:
    if part is None:
        raise NotConfigured(
            "this server has no database, so no players, ratings, archive or tournaments: its "
            "operator must set --database-url"
        )
    return part
