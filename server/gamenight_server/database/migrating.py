"""Brings a database to this release's schema, in one transaction."""

from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from gamenight_server.database.schema import REVISION

FOLDER = Path(__file__).parent / "migrations"
LOCK = 0x67616D65  # "game", among PostgreSQL's advisory locks


class NewerSchema(Exception):
    def __init__(self, found: str) -> None:
        super().__init__(
            f"the database has schema {found}, and this gamenight knows up to {REVISION}: "
            "upgrade gamenight, or restore a backup. Nothing was changed"
        )


def migrate(connection: Connection) -> None:
    """Nodes that race take turns: on SQLite, any transaction that may write holds the lock."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(LOCK)))
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found == REVISION:
        return
    if found is not None and not (found.isdecimal() and int(found) < int(REVISION)):
        raise NewerSchema(found)

    from alembic import command, config  # slow to import, and seldom needed

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, REVISION)
