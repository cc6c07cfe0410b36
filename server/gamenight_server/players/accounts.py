"""Signing up, linking and revoking devices, recovery, and the operator's say over a player.

Keys and codes derive from a request's `Credentials`, so a repeat is given the same ones.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Connection

from gamenight_protocol import accounts as wire
from gamenight_protocol.admin import Standing
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import BadToken, Forbidden, InvalidRequest, NotFound, Unavailable
from gamenight_server.database import accounts
from gamenight_server.database.accounts import Account, Device
from gamenight_server.database.database import Database
from gamenight_server.match.persons import Person
from gamenight_server.play.credentials import Credentials
from gamenight_server.players import codes, names
from gamenight_server.players.keyring import Badge, Keyring, banned, device_of
from gamenight_server.store import keys
from gamenight_server.store.clock import Clock

T = TypeVar("T")

MOST_DEVICES = 20
LINK_SECONDS = 600


class Accounts:
    def __init__(self, database: Database, keyring: Keyring, clock: Clock) -> None:
        self._database = database
        self._keyring = keyring
        self._clock = clock

    async def sign_up(self, request: wire.SignUp, credentials: Credentials) -> wire.SignedUp:
        name = names.read_new(request.name)
        person = Person(keys.make_long_id(credentials.derive("player")), name.name, request.bot)
        key, recovery = _key(credentials), _recovery(credentials)
        device = self._device(key, request.label)
        try:
            await self._database.write(accounts.sign_up, person, name, _hashed(recovery), device)
        except accounts.Taken:
            raise names.taken(name) from None
        await self._publish_new_key(person)
        return wire.SignedUp(person.id, person.name, key, recovery)

    async def recover(self, request: wire.Recover, credentials: Credentials) -> wire.SignedIn:
        """With no room for another device, the oldest gives way: a thief may have used it up."""
        key, recovery = _key(credentials), _hashed(request.recovery)
        device = self._device(key, request.label)

        def recover(connection: Connection) -> Person:
            account = accounts.recovered_by(connection, recovery)
            if account is None:
                raise Forbidden("this is no player's recovery code", field="recovery")
            if account.banned:
                raise banned()
            own = accounts.devices_of(connection, account.person.id)
            if accounts.edition_of(connection, device.id) is None:
                if len(own) >= MOST_DEVICES:
                    accounts.revoke(connection, own[0].id)
                accounts.add_device(connection, account.person.id, device)
            return account.person

        person = await self._database.write(recover)
        await self._publish_new_key(person)
        return wire.SignedIn(person.id, person.name, key)

    async def renew_recovery(self, badge: Badge, credentials: Credentials) -> wire.Recovery:
        code = _recovery(credentials)
        await self._change(
            badge, lambda it, player: accounts.set_recovery(it, player, _hashed(code))
        )
        return wire.Recovery(code)

    async def open_link(self, request: wire.NewLink, credentials: Credentials) -> wire.Link:
        """The key derives from the secret, so that it needn't be stored until it is collected."""
        code = codes.make(credentials.derive("code"), codes.LINK_LENGTH)
        device = self._device(_linked_key(credentials.token), request.label)
        expires = device.created + LINK_SECONDS
        await self._database.write(accounts.open_link, _hashed_link(code), device, expires)
        return wire.Link(code, credentials.token, expires)

    async def approve(self, badge: Badge, code: str) -> wire.Device:
        hashed, now = _hashed_link(code), self._clock.now()

        def approve(connection: Connection, player: str) -> Device:
            device = accounts.link_for(connection, now, code=hashed)
            edition = device and accounts.edition_of(connection, device.id)
            if not device or (edition and edition.account.person.id != player):
                raise NotFound("no device is waiting with this code", field="code")
            if not edition:
                if len(accounts.devices_of(connection, player)) >= MOST_DEVICES:
                    raise Forbidden(f"you have {MOST_DEVICES} devices: revoke one first")
                accounts.add_device(connection, player, device)
            return device

        return _shown(await self._change(badge, approve), badge)

    async def collect(self, secret: str) -> wire.Collected:
        key, now = _linked_key(secret.strip()), self._clock.now()

        def approver(connection: Connection) -> accounts.Edition | None:
            if accounts.link_for(connection, now, device=device_of(key)) is None:
                raise NotFound("this link has expired: ask for another code", field="secret")
            return accounts.edition_of(connection, device_of(key))

        edition = await self._database.read(approver)
        person = edition.account.person if edition else None
        return wire.Collected(wire.SignedIn(person.id, person.name, key) if person else None)

    async def devices(self, badge: Badge) -> wire.Devices:
        own = await self._database.read(accounts.devices_of, badge.person.id)
        return wire.Devices([_shown(each, badge) for each in own])

    async def revoke(self, badge: Badge, device: str) -> None:
        def revoke(connection: Connection, player: str) -> bool:
            is_own = any(each.id == device for each in accounts.devices_of(connection, player))
            if is_own:
                accounts.revoke(connection, device)
            return is_own

        if not await self._change(badge, revoke):
            raise NotFound("you have no such device: it may have been revoked already")

    async def forget(self, badge: Badge) -> None:
        """A repeat, after the first was cut off between the two stores, finishes it."""
        await self._database.write(accounts.forget, badge.person.id, self._clock.now())
        await self._keyring.publish(badge.person.id)

    async def find(self, name: str) -> Account:
        """In any letter case or spacing."""
        compared = names.compared(name[: 4 * names.LONGEST])
        account = await self._database.read(accounts.named, compared)
        if account is None:
            raise _no_such_player(name)
        return account

    async def shown(self, name: str) -> Person:
        """As `find`, for anybody's eyes. A player may have been banned for their name."""
        person, is_banned = await self.find(name)
        if is_banned:
            raise _no_such_player(name)
        return person

    async def opponent(self, name: str, field: str) -> Person:
        try:
            return await self.shown(name)
        except NotFound as error:
            raise InvalidRequest(error.message, field=field) from None

    async def ban(self, name: str, is_banned: bool) -> Standing:
        person = (await self.find(name)).person
        await self._database.write(accounts.ban, person.id, is_banned)
        await self._keyring.publish(person.id)
        return Standing(person.id, person.name, is_banned)

    async def rename(self, old: str, new: str) -> Standing:
        name = names.read_new(new)
        person, is_banned = await self.find(old)
        try:
            await self._database.write(accounts.rename, person.id, name, self._clock.now())
        except accounts.Taken:
            raise names.taken(name) from None
        await self._keyring.publish(person.id)
        return Standing(person.id, name.name, is_banned)

    async def _change(self, badge: Badge, change: Callable[[Connection, str], T]) -> T:
        player = badge.person.id

        def in_turn(connection: Connection) -> T:
            account = accounts.locked(connection, player)
            edition = accounts.edition_of(connection, badge.device)
            if not account or not edition or edition.revoked:
                raise BadToken("this device's key has been revoked")
            return change(connection, player)

        changed = await self._database.write(in_turn)
        await self._keyring.publish(player)
        return changed

    async def _publish_new_key(self, person: Person) -> None:
        with suppress(Unavailable):  # its first use does that too, and its holder must be told it
            await self._keyring.publish(person.id)

    def _device(self, key: str, label: str) -> Device:
        if not label.isprintable():
            raise InvalidRequest("label must be one line of printable text", field="label")
        return Device(device_of(key), label, self._clock.now())


def _no_such_player(name: str) -> NotFound:
    return NotFound(f"no player is called {quote(name)}")


def _key(credentials: Credentials) -> str:
    return wire.KEY_PREFIX + credentials.text("key")


def _linked_key(secret: str) -> str:
    return _key(Credentials(secret, "link", None))


def _recovery(credentials: Credentials) -> str:
    return codes.make(credentials.derive("recovery"), codes.RECOVERY_LENGTH)


def _hashed(recovery: str) -> bytes:
    return codes.digest(recovery, codes.RECOVERY_LENGTH, "recovery")


def _hashed_link(code: str) -> bytes:
    return codes.digest(code, codes.LINK_LENGTH, "code")


def _shown(device: Device, asker: Badge) -> wire.Device:
    return wire.Device(device.id, device.label, device.created, device.id == asker.device)
