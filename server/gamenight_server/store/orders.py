"""The operator's standing orders. Each process keeps a copy, so that no request waits for them.

A change stirs their partition, which every node's sweep notices anyway, so watching is free.
"""

import secrets
import time
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

import msgspec

from gamenight_protocol import admin
from gamenight_server.store import keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.due import DueTimes
from gamenight_server.store.redis.shards import Shards

Network = IPv4Network | IPv6Network

REFRESH_SECONDS = 30  # in case a stir was lost
BLOCK, NO_ADVICE = b"block:", b"no_advice"


class StandingOrders:
    def __init__(self, shards: Shards, due: DueTimes, clock: Clock) -> None:
        self.advice = True
        self.blocks: dict[Network, admin.Block] = {}
        self.on_change: Callable[[], None] = lambda: None
        self.block_on = lru_cache(maxsize=4096)(self._block_on)
        self._shards = shards
        self._due = due
        self._clock = clock
        self._stale_at = 0.0
        self._lengths: set[tuple[int, int]] = set()  # the IP versions and prefixes among the blocks
        self._revision: bytes | None = None

    def as_message(self) -> admin.Orders:
        return admin.Orders(self.advice, sorted(self.blocks.values(), key=lambda each: each.since))

    async def block(self, block: admin.Block) -> None:
        await self._give(BLOCK + block.network.encode(), msgspec.json.encode(block))

    async def unblock(self, network: Network) -> None:
        await self._give(BLOCK + str(network).encode(), b"")

    async def switch_advice(self, enabled: bool) -> None:
        await self._give(NO_ADVICE, b"" if enabled else b"1")

    async def keep_up(self) -> None:
        if 0 in self._due.stirred or time.monotonic() > self._stale_at:
            await self.refresh()

    async def refresh(self) -> None:
        """The revision is read first, so a change between the two reads is only read again."""
        revision = await self._shards.call(0, "GET", keys.ORDERS_REVISION, shown=False)
        self._stale_at = time.monotonic() + REFRESH_SECONDS
        if revision == self._revision:
            return
        flat = await self._shards.call(0, "HGETALL", keys.ORDERS, shown=False)
        orders = dict(zip(flat[::2], flat[1::2], strict=True))
        blocks = [
            msgspec.json.decode(value, type=admin.Block)
            for name, value in orders.items()
            if name.startswith(BLOCK)
        ]
        self._revision = revision
        self.advice = NO_ADVICE not in orders
        self.blocks = {ip_network(block.network): block for block in blocks}
        self._lengths = {(network.version, network.prefixlen) for network in self.blocks}
        self.block_on.cache_clear()
        self.on_change()

    async def _give(self, name: bytes, value: bytes) -> None:
        both = keys.ORDERS, keys.ORDERS_REVISION
        await self._shards.run(0, scripts.ORDER, both, name, value, secrets.token_hex(8))
        self._due.stir(0, self._clock.now())
        await self.refresh()

    def _block_on(self, address: str) -> admin.Block | None:
        """One look for each length of prefix, however many blocks there are."""
        if not address:
            return None
        own = ip_address(address)
        around = (
            ip_network((own, length), strict=False)
            for version, length in self._lengths
            if version == own.version
        )
        return next(filter(None, map(self.blocks.get, around)), None)
