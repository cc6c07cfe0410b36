"""All that needs the database, put together."""

import math
from contextlib import suppress
from functools import partial

from gamenight_protocol.errors import ApiError
from gamenight_server.database.database import Database
from gamenight_server.live.bells import Bells
from gamenight_server.live.hub import CHECK_SECONDS, Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import seating
from gamenight_server.match.model import Change, Digest, Match
from gamenight_server.play.referee import Referee
from gamenight_server.players import keyring
from gamenight_server.players.accounts import Accounts
from gamenight_server.players.archive import Archive
from gamenight_server.players.directory import Directory
from gamenight_server.players.keyring import Badge, Keyring
from gamenight_server.players.me import Following
from gamenight_server.players.upkeep import Upkeep
from gamenight_server.settings import Settings
from gamenight_server.store.presence import BEAT_SECONDS
from gamenight_server.store.store import Store

UPKEEP_SECONDS = 2
DISCARD_SECONDS = 60


class Club:
    def __init__(
        self, url: str, settings: Settings, store: Store, hub: Hub, referee: Referee, tasks: Tasks
    ) -> None:
        most_waiting = settings.limits.reads_per_address if settings.rate_limits else math.inf
        self.database = database = Database(url, most_waiting)
        self.bells = Bells(store)
        self.keyring = Keyring(store.devices, database)
        self.accounts = Accounts(database, self.keyring, store.clock)
        self.archive = Archive(database, store, referee, settings.archive_seconds or math.inf)
        self.directory = Directory(database, self.archive, store.presence)
        self.following = Following(store, hub, self.bells, tasks)
        self.upkeep = Upkeep(
            database, store, referee, self.archive, self.keyring, settings.keep_seconds
        )
        self._store = store
        self._referee = referee
        self._tasks = tasks

    def start(self) -> None:
        repeat = self._tasks.repeat
        repeat(self.keyring.keep_up, keyring.POLL_SECONDS)
        repeat(self.keyring.forget_the_idle, keyring.IDLE_SECONDS)
        repeat(self.keyring.publish, UPKEEP_SECONDS)
        repeat(self.bells.check, CHECK_SECONDS)
        repeat(self.following.beat, BEAT_SECONDS)
        repeat(self.upkeep.take_in_strays, UPKEEP_SECONDS)
        repeat(self.upkeep.rename_all, UPKEEP_SECONDS)
        repeat(self.upkeep.discard_the_old, min(DISCARD_SECONDS, self.archive.retention))

    async def close(self) -> None:
        await self.bells.feed.close()
        await self.database.close()

    async def forget(self, badge: Badge) -> None:
        """Once their keys are revoked, clocks and the upkeep finish whatever fails here."""
        person = badge.person
        await self.accounts.forget(badge)
        with suppress(ApiError):
            for match in (await self._store.desks.survey(person)).matches:
                with suppress(ApiError):
                    await self._referee.change(match.id, partial(_withdraw, token=person.digest))
            await self.upkeep.rename_some(person.id)


def _withdraw(match: Match, now: float, token: Digest) -> Change:
    if seating.kept_for(match, token) is None:
        return seating.leave(match, now, token)
    return seating.decline(match, now, token, None)
