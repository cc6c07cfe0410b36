"""Finished matches. Their states and logs are bytes here, in whatever form they were given."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, true, update
from sqlalchemy.exc import IntegrityError

from gamenight_server.database import duties
from gamenight_server.database.schema import matches, pages, parts, players, states

BATCH = 200


class Audience(IntEnum):
    """Who finds a match in a player's history."""

    NOBODY = 0  # they had no seat in play
    THEMSELF = 1  # its id is its invitation
    ANYBODY = 2


class Filed(NamedTuple):
    number: int
    version: int
    finished: float


class Cover(NamedTuple):
    """A match, but for its log."""

    id: str
    created: float
    finished: float
    version: int
    summary: bytes
    state: bytes


class Page(NamedTuple):
    first: int
    last: int
    entries: bytes


class Member(NamedTuple):
    id: str
    name: str | None
    bot: bool
    banned: bool
    renamed: float


def filed(connection: Connection, match_id: str, created: float) -> Filed | None:
    same = matches.c.id == match_id, matches.c.created == created
    query = select(matches.c.number, matches.c.version, matches.c.finished).where(*same)
    row = connection.execute(query).first()
    return Filed(*row) if row else None


def versions(connection: Connection, ids: Collection[str]) -> dict[tuple[str, float], int]:
    """By id and time of creation."""
    query = select(matches.c.id, matches.c.created, matches.c.version).where(matches.c.id.in_(ids))
    return {(each, created): version for each, created, version in connection.execute(query)}


def lock_members(connection: Connection, ids: Collection[str]) -> list[Member]:
    """Matches that share a player are then filed one after another, in their numbers' order."""
    if not ids:
        return []
    columns = (players.c[name] for name in Member._fields)
    query = select(*columns).where(players.c.id.in_(ids)).order_by(players.c.id).with_for_update()
    return [Member(*row) for row in connection.execute(query)]


def file(connection: Connection, cover: Cover, log: Sequence[Page]) -> int | None:
    """Its number, or None if another has filed it first."""
    row = cover._asdict()
    state = row.pop("state")
    try:
        with connection.begin_nested():
            filing = insert(matches).values(row).returning(matches.c.number)
            number: int = connection.execute(filing).scalar_one()
    except IntegrityError:
        return None
    connection.execute(insert(states).values(match=number, state=state))
    _add_pages(connection, number, log)
    return number


def add_parts(connection: Connection, rows: Sequence[dict[str, object]]) -> None:
    if rows:
        connection.execute(insert(parts), rows)


def extend(connection: Connection, before: Filed, cover: Cover, log: Sequence[Page]) -> bool:
    """Add what has happened since it was filed, unless another has added anything."""
    same = matches.c.number == before.number, matches.c.version == before.version
    if not connection.execute(update(matches).where(*same).values(version=cover.version)).rowcount:
        return False
    put_cover(connection, before.number, cover.summary, cover.state)
    _add_pages(connection, before.number, log)
    renamed = select(players.c.id).where(
        players.c.id == parts.c.player, players.c.renamed > cover.created
    )
    own = parts.c.match == before.number
    connection.execute(update(parts).where(own, renamed.exists()).values(outdated=True))
    return True


def _add_pages(connection: Connection, number: int, log: Sequence[Page]) -> None:
    if log:
        connection.execute(insert(pages), [page._asdict() | {"match": number} for page in log])


def put_cover(connection: Connection, number: int, summary: bytes, state: bytes) -> None:
    connection.execute(update(matches).where(matches.c.number == number).values(summary=summary))
    connection.execute(update(states).where(states.c.match == number).values(state=state))


def put_page(connection: Connection, number: int, page: Page) -> None:
    same = pages.c.match == number, pages.c.last == page.last
    connection.execute(update(pages).where(*same).values(entries=page.entries))


def newest(connection: Connection, match_id: str) -> tuple[int, bytes] | None:
    """The number and the state of the last match with this id."""
    query = select(matches.c.number, states.c.state).join_from(matches, states)
    query = query.where(matches.c.id == match_id).order_by(matches.c.created.desc()).limit(1)
    row = connection.execute(query).first()
    return (row.number, row.state) if row else None


def state_of(connection: Connection, number: int) -> bytes | None:
    state: bytes | None = connection.scalar(select(states.c.state).where(states.c.match == number))
    return state


def finished_at(connection: Connection, number: int) -> float:
    query = select(matches.c.finished).where(matches.c.number == number)
    return float(connection.execute(query).scalar_one())


def pages_between(connection: Connection, number: int, first: int, last: int) -> Iterator[Page]:
    """Those that hold these versions, fetched one at a time."""
    own = select(pages.c.first, pages.c.last, pages.c.entries).where(pages.c.match == number)
    while first <= last:
        query = own.where(pages.c.last >= first).order_by(pages.c.last).limit(1)
        if (row := connection.execute(query).first()) is None:
            return
        page = Page(*row)
        yield page
        first = page.last + 1


def outdated(
    connection: Connection, player: str | None, after: int, most: int
) -> list[tuple[int, str]]:
    """The numbers and ids of matches that still have an old name of this player's, or anybody's."""
    whose = [parts.c.player == player] if player else []
    query = select(matches.c.number, matches.c.id).join_from(parts, matches)
    query = query.where(parts.c.outdated == true(), parts.c.match > after, *whose)
    query = query.order_by(parts.c.match).limit(most)
    return [(row.number, row.id) for row in connection.execute(query)]


def take_present_names(connection: Connection, number: int) -> dict[str, str | None]:
    """For a caller that now rewrites the match. A later renaming marks it as outdated again."""
    connection.execute(select(matches.c.number).where(matches.c.number == number).with_for_update())
    connection.execute(update(parts).where(parts.c.match == number).values(outdated=False))
    query = select(players.c.id, players.c.name).join_from(parts, players)
    return {row.id: row.name for row in connection.execute(query.where(parts.c.match == number))}


def discard(connection: Connection, before: float) -> bool:
    """Some of the matches that finished before a time. It says whether there may be more."""
    old = select(matches.c.number).where(matches.c.finished < before).limit(BATCH)
    if gone := connection.execute(delete(matches).where(matches.c.number.in_(old))).rowcount:
        duties.take(connection, duties.DISCARDED, before, before)
    return gone == BATCH
