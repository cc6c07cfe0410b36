"""When work that any one node may do is next due."""

from sqlalchemy import Connection, select, update

from gamenight_server.database.schema import duties

INTAKE = "intake"  # of finished matches that no commit has handed to the archive
DISCARDED = "discarded"  # no work, but the time before which finished matches have been discarded


def due(connection: Connection, name: str) -> float:
    return float(connection.scalar(select(duties.c.due).where(duties.c.name == name)) or 0)


def is_due(connection: Connection, name: str, now: float) -> bool:
    return bool(connection.scalar(select(duties.c.due <= now).where(duties.c.name == name)))


def take(connection: Connection, name: str, now: float, until: float) -> bool:
    """Whether it is due, and now this node's until then."""
    taking = update(duties).where(duties.c.name == name, duties.c.due <= now).values(due=until)
    return bool(connection.execute(taking).rowcount)


def put(connection: Connection, name: str, due: float) -> None:
    connection.execute(update(duties).where(duties.c.name == name).values(due=due))
