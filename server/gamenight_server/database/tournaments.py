"""Tournaments. Their rules, entrants and rounds are bytes here."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, true, update

from gamenight_server.database.archive import Member
from gamenight_server.database.schema import attendance, players, rounds, tournaments


class Head(NamedTuple):
    number: int
    revision: int


def head(connection: Connection, tournament: str, lock: bool = False) -> Head | None:
    query = select(tournaments.c.number, tournaments.c.revision).where(
        tournaments.c.id == tournament
    )
    row = connection.execute(query.with_for_update() if lock else query).first()
    return Head(*row) if row else None


def contents(connection: Connection, number: int) -> tuple[bytes, list[bytes], list[Member]]:
    """Its body, its rounds and its players. Without the lock, these may be past its `head`."""
    own = select(rounds.c.tables).where(rounds.c.tournament == number).order_by(rounds.c.number)
    played = list(connection.scalars(own))  # first, so that the body has all whom they name
    body = connection.execute(select(tournaments.c.body).where(tournaments.c.number == number))
    packed = body.scalar_one()
    columns = (players.c[name] for name in Member._fields)
    attending = select(*columns).join_from(attendance, players)
    members = connection.execute(attending.where(attendance.c.tournament == number))
    return packed, played, [Member(*row) for row in members]


def unfinished(connection: Connection, organiser: str) -> int:
    own = tournaments.c.organiser == organiser, tournaments.c.finished.is_(None)
    return connection.execute(select(func.count()).where(*own)).scalar_one()


def create(connection: Connection, **row: object) -> int:
    creating = insert(tournaments).values(**row).returning(tournaments.c.number)
    number: int = connection.execute(creating).scalar_one()
    return number


def put(connection: Connection, number: int, **values: object) -> None:
    connection.execute(update(tournaments).where(tournaments.c.number == number).values(**values))


def put_round(connection: Connection, number: int, nth: int, tables: bytes, is_new: bool) -> None:
    same = rounds.c.tournament == number, rounds.c.number == nth
    putting = insert(rounds) if is_new else update(rounds).where(*same)
    connection.execute(putting.values(tournament=number, number=nth, tables=tables))


def change_attendance(
    connection: Connection, number: int, come: Collection[str], gone: Collection[str]
) -> None:
    if come:
        rows = [{"tournament": number, "player": player} for player in come]
        connection.execute(insert(attendance), rows)
    if gone:
        theirs = attendance.c.tournament == number, attendance.c.player.in_(gone)
        connection.execute(delete(attendance).where(*theirs))


def listings(
    connection: Connection, player: str | None, before: int | None, most: int
) -> list[tuple[int, bytes]]:
    """A player's, or the public ones."""
    query, number = select(tournaments.c.number, tournaments.c.listing), tournaments.c.number
    if player:
        query = query.join_from(attendance, tournaments).where(attendance.c.player == player)
        number = attendance.c.tournament
    else:
        query = query.where(tournaments.c.public == true())
    if before is not None:
        query = query.where(number < before)
    rows = connection.execute(query.order_by(number.desc()).limit(most))
    return [(row.number, row.listing) for row in rows]


def due(connection: Connection, now: float, most: int) -> list[str]:
    query = select(tournaments.c.id).where(tournaments.c.due <= now)
    return list(connection.scalars(query.order_by(tournaments.c.due).limit(most)))


def take(connection: Connection, tournament: str, now: float, until: float) -> bool:
    """Whether it is still due, and now this node's until then."""
    same = tournaments.c.id == tournament, tournaments.c.due <= now
    return bool(connection.execute(update(tournaments).where(*same).values(due=until)).rowcount)


def tended(connection: Connection, tournament: str, revision: int, due: float | None) -> None:
    """Unless it has changed since."""
    same = tournaments.c.id == tournament, tournaments.c.revision == revision
    connection.execute(update(tournaments).where(*same).values(due=due))


def discard(connection: Connection, before: float) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.finished < before))
