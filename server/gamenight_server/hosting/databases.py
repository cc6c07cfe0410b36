"""The database as the server starts: its own file or the operator's, checked and migrated."""

import asyncio
import logging
from pathlib import Path

import asyncpg

from gamenight_server.database import duties
from gamenight_server.database.connecting import POSTGRESQL, SQLITE
from gamenight_server.database.database import FAILURES, Database, cause_of, is_outage
from gamenight_server.settings import CannotStart

FILE, NOTE = "gamenight.sqlite", "database.note"

log = logging.getLogger(__name__)


def own_database(data_dir: Path, salvage: bool) -> str:
    """The URL of the data folder's, which the caller has locked."""
    data_dir = data_dir.expanduser().absolute()
    file, note = data_dir / FILE, data_dir / NOTE
    if note.exists() and not (file.exists() and file.stat().st_size):
        if not salvage:
            raise CannotStart(
                f"the data folder {data_dir} is damaged: {FILE}, with its players and archive, is "
                "gone. Restore a backup, or start once with --salvage to go on without them"
            )
        log.error(f"going on with less than the data folder held: {FILE} is gone")
    url = f"{SQLITE}{file}"
    prepare(url)
    note.write_text(f"{FILE} belongs in this folder.\n", encoding="utf-8")
    return url


def prepare(url: str) -> None:
    """In an outage the server starts all the same, so that play goes on."""
    try:
        asyncio.run(_prepare(url))
    except (ValueError, asyncpg.ClientConfigurationError) as error:
        raise CannotStart(f"--database-url can't be read: {error}") from None
    except FAILURES as error:
        if not (url.startswith(POSTGRESQL) and is_outage(error)):
            where = url.removeprefix(SQLITE) if url.startswith(SQLITE) else "at --database-url"
            raise CannotStart(f"can't use the database {where}: {cause_of(error)}") from None
        log.error("the database can't be reached", extra={"cause": cause_of(error)})


async def _prepare(url: str) -> None:
    database = Database(url)
    try:
        await database.migrate()
        await database.write(duties.put, duties.INTAKE, 0)
    finally:
        await database.close()
