"""Players, their devices, and devices that wait to be linked.

Whatever changes what a key stands for gives its device a new edition, which is then published to
Redis. So a crash between the two stores only delays the change.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, delete, false, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from gamenight_server.database.schema import devices, links, parts, players, ratings
from gamenight_server.match.persons import Person

BATCH = 100


class Name(NamedTuple):
    """No two players have the same `folded` or `looks`."""

    name: str
    folded: str
    looks: str


class Account(NamedTuple):
    person: Person
    banned: bool


class Device(NamedTuple):
    id: str
    label: str
    created: float


class Edition(NamedTuple):
    device: str
    number: int
    account: Account
    revoked: bool


class Taken(Exception):
    """Another player has the name."""


_ACCOUNT = players.c.id, players.c.name, players.c.bot, players.c.banned


def _account(player: str, name: str | None, bot: bool, banned: bool) -> Account:
    return Account(Person(player, name or "", bot), banned)


def _find(connection: Connection, condition: ColumnElement[bool], lock: bool) -> Account | None:
    query = select(*_ACCOUNT).where(condition, players.c.name.is_not(None))
    row = connection.execute(query.with_for_update() if lock else query).first()
    return _account(*row) if row else None


def named(connection: Connection, name: Name) -> Account | None:
    return _find(connection, players.c.folded == name.folded, lock=False)


def locked(connection: Connection, player: str) -> Account | None:
    """Until the transaction ends, nothing else changes the player or their devices."""
    return _find(connection, players.c.id == player, lock=True)


def recovered_by(connection: Connection, recovery: bytes) -> Account | None:
    return _find(connection, players.c.recovery == recovery, lock=True)


def sign_up(
    connection: Connection, person: Person, name: Name, recovery: bytes, device: Device
) -> None:
    """A repeat, which has the same id, changes nothing."""
    player = {"id": person.id, "bot": person.bot, "recovery": recovery, **name._asdict()}
    try:
        with connection.begin_nested():
            fresh = {"banned": False, "created": device.created, "renamed": 0}
            connection.execute(insert(players).values(player | fresh))
    except IntegrityError:
        if locked(connection, person.id) is None:
            raise Taken from None
    else:
        add_device(connection, person.id, device)


def rename(connection: Connection, player: str, name: Name, now: float) -> None:
    try:
        _change(connection, player, renamed=now, **name._asdict())
    except IntegrityError:
        raise Taken from None
    connection.execute(update(parts).where(parts.c.player == player).values(outdated=True))


def ban(connection: Connection, player: str, banned: bool) -> None:
    _change(connection, player, banned=banned)
    connection.execute(update(ratings).where(ratings.c.player == player).values(hidden=banned))


def forget(connection: Connection, player: str, now: float) -> None:
    _change(connection, player, renamed=now, name=None, folded=None, looks=None, recovery=None)
    _reissue(connection, devices.c.player == player, revoked=True)
    connection.execute(update(ratings).where(ratings.c.player == player).values(hidden=True))
    connection.execute(update(parts).where(parts.c.player == player).values(outdated=True))


def set_recovery(connection: Connection, player: str, recovery: bytes) -> None:
    connection.execute(update(players).where(players.c.id == player).values(recovery=recovery))


def _change(connection: Connection, player: str, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player).values(**values))
    _reissue(connection, devices.c.player == player)


def _reissue(connection: Connection, which: ColumnElement[bool], **values: object) -> None:
    edition = {"edition": devices.c.edition + 1, "published": False}
    connection.execute(update(devices).where(which).values(**edition, **values))


def add_device(connection: Connection, player: str, device: Device) -> None:
    fresh = {"player": player, "revoked": False, "edition": 1, "published": False}
    connection.execute(insert(devices).values(device._asdict() | fresh))


def devices_of(connection: Connection, player: str) -> list[Device]:
    query = (
        select(devices.c.id, devices.c.label, devices.c.created)
        .where(devices.c.player == player, ~devices.c.revoked)
        .order_by(devices.c.created)
    )
    return [Device(*row) for row in connection.execute(query)]


def revoke(connection: Connection, device: str) -> None:
    _reissue(connection, devices.c.id == device, revoked=True)
    connection.execute(delete(links).where(links.c.device == device))


def edition_of(connection: Connection, device: str) -> Edition | None:
    return next(iter(_editions(connection, devices.c.id == device)), None)


def editions_of(connection: Connection, ids: Sequence[str]) -> list[Edition]:
    """Of at most `BATCH` devices."""
    return _editions(connection, devices.c.id.in_(ids))


def reissue_after(connection: Connection, device: str, number: int) -> None:
    """Have it published again, as a later edition than that one."""
    later = case((devices.c.edition > number, devices.c.edition), else_=number) + 1
    connection.execute(
        update(devices).where(devices.c.id == device).values(edition=later, published=False)
    )


def unpublished(connection: Connection, player: str | None) -> list[Edition]:
    """One player's, or some of anybody's."""
    whose = [devices.c.player == player] if player else []
    return _editions(connection, devices.c.published == false(), *whose)


def _editions(connection: Connection, *conditions: ColumnElement[bool]) -> list[Edition]:
    own = devices.c.id, devices.c.edition, devices.c.revoked
    query = select(*own, *_ACCOUNT).join_from(devices, players).where(*conditions).limit(BATCH)
    return [
        Edition(device, number, _account(*account), revoked)
        for device, number, revoked, *account in connection.execute(query)
    ]


def mark_published(connection: Connection, editions: Sequence[Edition]) -> None:
    for each in sorted(editions, key=lambda each: each.device):
        same = devices.c.id == each.device, devices.c.edition == each.number
        done = delete(devices) if each.revoked else update(devices).values(published=True)
        connection.execute(done.where(*same))


def open_link(connection: Connection, code: bytes, device: Device, expires: float) -> None:
    connection.execute(delete(links).where(links.c.expires < device.created))
    link = {"code": code, "device": device.id, "label": device.label, "expires": expires}
    connection.execute(insert(links).values(link))


def link_for(
    connection: Connection, now: float, *, code: bytes | None = None, device: str | None = None
) -> Device | None:
    either = or_(links.c.code == code, links.c.device == device)
    query = select(links.c.device, links.c.label).where(either, links.c.expires > now)
    row = connection.execute(query).first()
    return Device(row.device, row.label, now) if row else None
