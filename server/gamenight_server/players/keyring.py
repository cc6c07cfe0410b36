"""Checks players' keys, and the tokens of their tickets.

A node keeps what Redis has said of a key, and asks several times a second which keys have changed.
While it can't, it trusts no copy.
"""

import asyncio
import base64
import hmac
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from gamenight_protocol.accounts import KEY_PREFIX, TICKET_PREFIX
from gamenight_protocol.errors import ApiError, BadToken, Forbidden
from gamenight_server.database import accounts
from gamenight_server.database.database import Database
from gamenight_server.match import access
from gamenight_server.store.devices import NOTICE_SECONDS, Devices, Holder, Known

POLL_SECONDS = 0.3
TRUST_SECONDS = 0.9  # a revoked key must stop working within a second
IDLE_SECONDS = 60  # after which an unused copy is forgotten

_KEY = re.compile(f"{KEY_PREFIX}[a-z2-7]{{32}}")
_TICKET = re.compile(f"{TICKET_PREFIX}([0-9a-f]{{32}})[a-z2-7]{{24}}")


def device_of(key: str) -> str:
    return access.digest(key).hex()


class Badge:
    """A player on one device. It is kept up to date for as long as it is `watched`."""

    def __init__(self, device: str, known: Known) -> None:
        self.device = device
        self.read_at = self.used_at = 0.0
        self.listeners: list[Callable[[], None]] = []
        self.update(known)

    def update(self, known: Known) -> None:
        self.known = known
        self.person = known.holder.person
        self.digest = self.person.digest

    def refusal(self) -> ApiError | None:
        match self.known.holder.standing:
            case "banned":
                return banned()
            case "revoked":
                return BadToken("this device's key has been revoked")
        return None

    def token_for(self, match_id: str) -> str:
        """It stands for the player in that match alone, and stops working with the key."""
        signature = hmac.digest(self.known.pepper, match_id.encode(), "sha256")[:15]
        return f"{TICKET_PREFIX}{self.device}{base64.b32encode(signature).decode().lower()}"

    @contextmanager
    def watched(self, on_change: Callable[[], None]) -> Iterator[None]:
        self.listeners.append(on_change)
        try:
            yield
        finally:
            self.listeners.remove(on_change)


class Keyring:
    def __init__(self, devices: Devices, database: Database) -> None:
        self._devices = devices
        self._database = database
        self._badges: dict[str, Badge] = {}
        self._polled_at = 0.0

    async def check(self, secret: str, match_id: str | None) -> Badge:
        """A key or, given its match, a ticket's token."""
        ticket = _TICKET.fullmatch(secret)
        if not (ticket and match_id) and not _KEY.fullmatch(secret):
            raise BadToken(
                "this needs a player's key, and not a ticket's token"
                if ticket
                else f"a player's key is {KEY_PREFIX} and 32 more characters"
            )
        device, now = ticket[1] if ticket else device_of(secret), time.monotonic()
        badge = self._badges.get(device)
        if badge is None or now - max(badge.read_at, self._polled_at) > TRUST_SECONDS:
            badge = await self._read(device) or await self._restore(device)
        badge.used_at = now
        if ticket and not hmac.compare_digest(secret, badge.token_for(match_id or "")):
            raise BadToken("this token is not one of this match's")
        if refusal := badge.refusal():
            raise refusal
        return badge

    async def publish(self, player: str | None = None) -> None:
        """Tell Redis, and so every node, what the database has changed."""
        if editions := await self._database.read(accounts.unpublished, player):
            await self._write(editions)
            await self._database.write(accounts.mark_published, editions)

    async def audit(self, devices: Sequence[str]) -> None:
        """Put Redis's copies right, where a restore has made either store older than the other."""
        for start in range(0, len(devices), accounts.BATCH):
            batch = devices[start : start + accounts.BATCH]
            # Copies first: the database is then at least as new, unless it was restored.
            copies = await asyncio.gather(*map(self._devices.read, batch))
            editions = await self._database.read(accounts.editions_of, batch)
            truth = {each.device: each for each in editions}
            for device, copy in zip(batch, copies, strict=True):
                if copy:
                    await self._correct(device, copy, truth.get(device))

    async def _correct(self, device: str, copy: Known, truth: accounts.Edition | None) -> None:
        if truth is None:
            if copy.holder.standing != "revoked":
                account = accounts.Account(copy.holder.person, banned=False)
                await self._write([accounts.Edition(device, copy.edition + 1, account, True)])
        elif (truth.number, _holder(truth)) != (copy.edition, copy.holder):
            await self._database.write(accounts.reissue_after, device, copy.edition)

    async def keep_up(self) -> None:
        if not self._badges:
            return
        began = time.monotonic()
        changed: Iterable[str] = await self._devices.announced()
        if time.monotonic() - self._polled_at > NOTICE_SECONDS - 1:  # some may have been missed
            changed = list(self._badges)
        await self._read_again(changed)
        self._polled_at = began

    async def forget_the_idle(self) -> None:
        since = time.monotonic() - IDLE_SECONDS
        badges = self._badges.items()
        self._badges = {each: it for each, it in badges if it.listeners or it.used_at > since}

    async def _read_again(self, devices: Iterable[str]) -> None:
        await asyncio.gather(*(self._read(each) for each in devices if each in self._badges))

    async def _read(self, device: str) -> Badge | None:
        began = time.monotonic()
        known = await self._devices.read(device)
        if known is None:
            return None
        badge = self._badges.get(device)
        if badge is None:
            badge = self._badges[device] = Badge(device, known)
        elif badge.known != known:
            badge.update(known)
            for listener in list(badge.listeners):
                listener()
        badge.read_at, badge.used_at = began, badge.used_at or began
        return badge

    async def _restore(self, device: str) -> Badge:
        """For a Redis that is new, or older than the database."""
        if edition := await self._database.read(accounts.edition_of, device):
            await self._write([edition])
        if badge := await self._read(device):
            return badge
        raise BadToken("this is no player's key, or it has been revoked")

    async def _write(self, editions: Sequence[accounts.Edition]) -> None:
        await asyncio.gather(
            *(self._devices.write(each.device, each.number, _holder(each)) for each in editions)
        )
        devices = [each.device for each in editions]
        await self._devices.announce(devices)
        await self._read_again(devices)


def _holder(edition: accounts.Edition) -> Holder:
    person, is_banned = edition.account
    return Holder(person, "revoked" if edition.revoked else "banned" if is_banned else "good")


def banned() -> Forbidden:
    return Forbidden("this server's operator has banned this player")
