"""Ratings, leaderboards, profiles and histories. Each page is one stretch of an index."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, tuple_, update

from gamenight_server.database.archive import Audience, Member
from gamenight_server.database.schema import matches, parts, players, ratings
from gamenight_server.match.persons import Person


class Rated(NamedTuple):
    player: str
    game: str
    seats: int
    rating: float
    deviation: float
    matches: int
    settled: bool


class Past(NamedTuple):
    number: int
    summary: bytes
    change: float | None
    rating: float | None


class Point(NamedTuple):
    match: str
    finished: float
    rating: float
    deviation: float


_RATED = [ratings.c[name] for name in Rated._fields]


def ratings_of(connection: Connection, ids: Collection[str]) -> list[Rated]:
    query = select(*_RATED).where(ratings.c.player.in_(ids))
    return [Rated(*row) for row in connection.execute(query.order_by(*_RATED[:3]))]


def put_rating(connection: Connection, member: Member, rated: Rated) -> None:
    """The player must be locked."""
    same = [ratings.c[name] == getattr(rated, name) for name in ("player", "game", "seats")]
    row = rated._asdict() | {"bot": member.bot, "hidden": member.banned or member.name is None}
    is_first = rated.matches == 1
    connection.execute((insert(ratings) if is_first else update(ratings).where(*same)).values(row))


def leaders(
    connection: Connection,
    game: str,
    seats: int,
    bot: bool | None,
    below: tuple[float, str] | None,
    most: int,
) -> list[tuple[Person, Rated]]:
    wanted = {"game": game, "seats": seats, "settled": True, "hidden": False, "bot": bot}
    query = select(players.c.name, players.c.bot, *_RATED).join_from(ratings, players)
    query = query.where(*(ratings.c[name] == it for name, it in wanted.items() if it is not None))
    if below:
        query = query.where(tuple_(ratings.c.rating, ratings.c.player) < below)
    query = query.order_by(ratings.c.rating.desc(), ratings.c.player.desc()).limit(most)
    rows = ((name, is_bot, Rated(*rest)) for name, is_bot, *rest in connection.execute(query))
    return [(Person(rated.player, name, is_bot), rated) for name, is_bot, rated in rows]


def by_name(
    connection: Connection, bot: bool | None, after: str, most: int
) -> list[tuple[str, Person]]:
    """Players, each after their folded name."""
    kind = [] if bot is None else [players.c.bot == bot]
    return _people(connection, most, players.c.folded > after, *kind)


def by_id(connection: Connection, ids: Collection[str]) -> list[Person]:
    return [person for _, person in _people(connection, len(ids), players.c.id.in_(ids))]


def _people(
    connection: Connection, most: int, *conditions: ColumnElement[bool]
) -> list[tuple[str, Person]]:
    query = select(players.c.folded, players.c.id, players.c.name, players.c.bot)
    query = query.where(*conditions, players.c.name.is_not(None), ~players.c.banned)
    rows = connection.execute(query.order_by(players.c.folded).limit(most))
    return [(folded, Person(*person)) for folded, *person in rows]


def history(
    connection: Connection,
    player: str,
    least: Audience,
    game: str | None,
    before: int | None,
    most: int,
    match_id: str | None = None,
) -> list[Past]:
    columns = parts.c.match, matches.c.summary, parts.c.change, parts.c.rating
    query = select(*columns).join_from(parts, matches)
    query = query.where(parts.c.player == player, parts.c.audience >= least.value)
    if game:
        query = query.where(parts.c.game == game)
    if match_id:
        # As a subquery, so that no planner walks the player's whole history to find it.
        same = matches.alias()
        query = query.where(parts.c.match.in_(select(same.c.number).where(same.c.id == match_id)))
    if before is not None:
        query = query.where(parts.c.match < before)
    rows = connection.execute(query.order_by(parts.c.match.desc()).limit(most))
    return [Past(*row) for row in rows]


def course(connection: Connection, player: str, game: str, seats: int, most: int) -> list[Point]:
    """The last ratings of a player, oldest first."""
    query = select(matches.c.id, matches.c.finished, parts.c.rating, parts.c.deviation)
    query = query.join_from(parts, matches).where(parts.c.player == player, parts.c.game == game)
    query = query.where(parts.c.seats == seats, parts.c.rating.is_not(None))
    rows = connection.execute(query.order_by(parts.c.match.desc()).limit(most))
    return [Point(*row) for row in rows][::-1]
