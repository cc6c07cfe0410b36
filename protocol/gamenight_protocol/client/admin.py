"""The operator's routes."""

from collections.abc import AsyncIterator
from typing import TypeVar

from gamenight_protocol import admin as wire
from gamenight_protocol.client.rest import Request, Rest, segment
from gamenight_protocol.messages import Status
from gamenight_protocol.requests import Request as Empty

T = TypeVar("T")


class Admin:
    """`Client.admin` gives you one."""

    def __init__(self, rest: Rest, key: str) -> None:
        self._rest = rest
        self._key = key

    def matches(
        self, *, status: Status | None = None, creator: str | None = None, name: str | None = None
    ) -> AsyncIterator[wire.Surveyed]:
        """Every match, in no order. One may come twice."""
        query = {"status": status, "creator": creator, "name": name}
        request = Request("GET", "/v1/admin/matches", self._key, query=query)
        return self._rest.pages(request, wire.SurveyPage, "matches")

    async def close(self, match: str) -> wire.Surveyed:
        return await self._post(f"matches/{segment(match)}/close", Empty(), wire.Surveyed)

    async def orders(self) -> wire.Orders:
        return await self._rest.fetch(Request("GET", "/v1/admin/orders", self._key), wire.Orders)

    async def block(self, address: str, note: str = "") -> wire.Orders:
        return await self._post("block", wire.NewBlock(address, note), wire.Orders)

    async def unblock(self, address: str) -> wire.Orders:
        return await self._post("unblock", wire.Unblock(address), wire.Orders)

    async def switch_advice(self, enabled: bool) -> wire.Orders:
        return await self._post("advice", wire.SwitchAdvice(enabled), wire.Orders)

    async def ban(self, name: str, *, banned: bool = True) -> wire.Standing:
        """Refuse a player's keys or, with `banned=False`, take them again."""
        return await self._post(f"players/{segment(name)}/ban", wire.Ban(banned), wire.Standing)

    async def rename(self, name: str, new_name: str) -> wire.Standing:
        """After a lost answer, `NotFound` may mean that it has been done."""
        route = f"players/{segment(name)}/rename"
        return await self._post(route, wire.Rename(new_name), wire.Standing)

    async def _post(self, route: str, body: object, shape: type[T]) -> T:
        return await self._rest.fetch(Request("POST", f"/v1/admin/{route}", self._key, body), shape)
