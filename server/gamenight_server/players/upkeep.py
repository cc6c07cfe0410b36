"""The archive's slow work: taking in strays, renaming players in it, and discarding old matches."""

from contextlib import suppress

from msgspec.structs import replace

from gamenight_protocol.errors import NotFound
from gamenight_server.database import archive, duties
from gamenight_server.database.database import Database
from gamenight_server.match.model import Change, Match
from gamenight_server.play.referee import Referee
from gamenight_server.players import filing
from gamenight_server.players.archive import Archive
from gamenight_server.players.keyring import Keyring
from gamenight_server.store import formats, survey
from gamenight_server.store.store import Store

INTAKE_SECONDS = 24 * 3600
LEASE_SECONDS = 60  # for which other nodes leave an intake alone, after its last sign of life
RENAMES = 50  # matches at a time


class Upkeep:
    def __init__(
        self,
        database: Database,
        store: Store,
        referee: Referee,
        archive: Archive,
        keyring: Keyring,
        keep: float,
    ) -> None:
        self._database = database
        self._store = store
        self._referee = referee
        self._archive = archive
        self._keyring = keyring
        self._intake_seconds = min(INTAKE_SECONDS, max(keep / 3, LEASE_SECONDS))

    async def take_in_strays(self) -> None:
        """Walk Redis for finished matches that no commit has handed over.

        They are those of 0.1.0 or of a node without a database, and any that a database has lost
        by being restored. Redis's copy is left as it is, so an older node can still read it.

        The same walk mends what a restore has left: keys, and matches that have lost their ends.
        """
        database, now = self._database, self._store.clock.now
        if not await database.read(duties.is_due, duties.INTAKE, now()):
            return
        if not await database.write(duties.take, duties.INTAKE, now(), now() + LEASE_SECONDS):
            return
        walks = (
            (survey.some_devices, self._keyring.audit),
            (survey.some_matches, self._take_in),
            (survey.some_desks, self._store.desks.tidy),
        )
        for find, mend in walks:
            cursor = None
            while True:
                ids, cursor = await find(self._store.shards, cursor)
                await mend(ids)
                await database.write(duties.put, duties.INTAKE, now() + LEASE_SECONDS)
                if cursor is None:
                    break
        await database.write(duties.put, duties.INTAKE, now() + self._intake_seconds)

    async def _take_in(self, ids: list[str]) -> None:
        filed = await self._database.read(archive.versions, ids)
        for match_id in ids:
            match = await self._store.matches.read_or_forget(match_id)
            if match and not match.result and (match.id, match.created) in filed:
                with suppress(NotFound):
                    await self._referee.change(match_id, _yield_to_the_archive)
            if not match or not match.is_worth_archiving or match.awaits_archive or match.sealed:
                continue
            if filed.get((match.id, match.created), -1) < match.version:
                with suppress(NotFound, formats.Unreadable):
                    await self._archive.take(match)

    async def rename_all(self) -> None:
        after: int | None = 0
        while after is not None:
            after = await self.rename_some(None, after)

    async def rename_some(self, player: str | None, after: int = 0) -> int | None:
        """Bring names up to date in some matches, and say after which to go on, if any."""
        found = await self._database.read(archive.outdated, player, after, RENAMES)
        for number, match_id in found:
            with suppress(NotFound, formats.Unreadable):
                await self._drop_live_copy(match_id)
            with suppress(formats.Unreadable):  # until a node that has its game comes to it
                await self._database.write(filing.rename, number)
        return found[-1][0] if len(found) == RENAMES else None

    async def _drop_live_copy(self, match_id: str) -> None:
        """It has the old name. One that awaits the archive is marked as outdated again by that."""
        await self._store.matches.read_live(match_id)
        await self._referee.change(match_id, _expire)

    async def discard_the_old(self) -> None:
        while self._archive.oldest_kept:
            if not await self._database.write(archive.discard, self._archive.oldest_kept):
                return


def _expire(match: Match, now: float) -> Change:
    is_live_copy = match.expires and match.archived == match.version
    return Change(replace(match, expires=now) if is_live_copy else match)


def _yield_to_the_archive(match: Match, now: float) -> Change:
    return Change(match if match.result else replace(match, expires=now))
