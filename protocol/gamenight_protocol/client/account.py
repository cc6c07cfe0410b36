"""Signing up and in, and a player's devices."""

import uuid
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from gamenight_protocol import accounts as wire
from gamenight_protocol.client import key_file
from gamenight_protocol.client.backoff import PASSING
from gamenight_protocol.client.key_file import Kept
from gamenight_protocol.client.rest import AlreadyDone, Request, Rest, read_token, segment
from gamenight_protocol.errors import ApiError, BadToken, NotFound
from gamenight_protocol.players import Me

T = TypeVar("T")
Signed = TypeVar("Signed", bound=wire.SignedIn)


class Account:
    """A client's `account`. Whatever gives a key also signs the client in with it."""

    def __init__(self, rest: Rest) -> None:
        self._rest = rest

    async def sign_in(
        self, file: str | PathLike[str], name: str, *, bot: bool = False, recover: bool = False
    ) -> Me:
        """Use the key in `file`. The first time, sign up as `name` and make that file.

        With `recover`, the recovery code in the file first replaces a key that has been revoked.
        """
        path = key_file.place(file)
        kept = key_file.read(path, self._rest.url)
        if kept is None:
            # Written first, so that the same key is given again if this process is killed.
            kept = Kept(self._rest.url, name, signing_up=str(uuid.uuid4()))
            key_file.write(path, kept)
        if not (kept.key or kept.recovery):
            kept = await self._first_time(path, kept, bot)
        if kept.key:
            self._rest.key = read_token(kept.key)
            try:
                return await self._own("GET", "", Me)
            except BadToken:
                if not (recover and kept.recovery):
                    raise
        key_file.write(path, kept)  # a key that couldn't be kept would use up a device
        key_file.write(path, replace(kept, key=(await self.recover(kept.recovery or "")).key))
        return await self._own("GET", "", Me)

    async def sign_up(self, name: str, *, bot: bool = False, label: str = "") -> wire.SignedUp:
        """Become a player. Keep the key and the recovery code: neither can be shown again."""
        return await self._get_key("/v1/players", wire.SignUp(name, bot, label), wire.SignedUp)

    async def recover(self, recovery: str, *, label: str = "") -> wire.SignedIn:
        """Get a new key for a recovery code."""
        return await self._get_key("/v1/recover", wire.Recover(recovery, label), wire.SignedIn)

    async def open_link(self, *, label: str = "") -> wire.Link:
        """On a new device: get the code for a signed-in one to `approve`."""
        request = Request("POST", "/v1/links", body=wire.NewLink(label))
        return await self._rest.fetch(request, wire.Link)

    async def collect(self, link: wire.Link) -> wire.SignedIn | None:
        """None until the link's code is approved. Ask every second or two."""
        request = Request("POST", "/v1/links/collect", body=wire.Collect(link.secret))
        if signed_in := (await self._rest.fetch(request, wire.Collected)).signed_in:
            self._rest.key = signed_in.key
        return signed_in

    async def approve(self, code: str) -> wire.Device:
        """Sign in the device that shows this code."""
        return await self._own("POST", "/devices", wire.Device, body=wire.Approve(code))

    async def devices(self) -> list[wire.Device]:
        return (await self._own("GET", "/devices", wire.Devices)).devices

    async def revoke(self, device: str) -> None:
        await self._delete(f"/devices/{segment(device)}", if_done=NotFound)

    async def renew_recovery(self) -> str:
        """Replace your recovery code."""
        return (await self._own("POST", "/recovery", wire.Recovery, keyed=True)).recovery

    async def delete(self) -> None:
        """Stop being a player, for good."""
        await self._delete("", if_done=BadToken)
        self._rest.key = None

    async def _first_time(self, path: Path, kept: Kept, bot: bool) -> Kept:
        body = wire.SignUp(kept.name, bot)
        try:
            new = await self._get_key("/v1/players", body, wire.SignedUp, kept.signing_up)
        except ApiError as error:
            if not isinstance(error, PASSING):
                key_file.remove(path)
            raise
        kept = Kept(kept.url, new.name, new.key, new.recovery)
        key_file.write(path, kept)
        return kept

    async def _get_key(
        self, path: str, body: object, shape: type[Signed], idempotency_key: str | None = None
    ) -> Signed:
        request = Request("POST", path, body=body, keyed=True, idempotency_key=idempotency_key)
        signed_in = await self._rest.fetch(request, shape)
        self._rest.key = signed_in.key
        return signed_in

    async def _own(self, method: str, route: str, shape: type[T], **details: Any) -> T:
        request = Request(method, f"/v1/me{route}", self._rest.own_key(), **details)
        return await self._rest.fetch(request, shape)

    async def _delete(self, route: str, if_done: type[ApiError]) -> None:
        with suppress(AlreadyDone):
            key = self._rest.own_key()
            await self._rest.send(Request("DELETE", f"/v1/me{route}", key, if_done=if_done))
