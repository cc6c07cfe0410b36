"""Finds the server that holds each partition, from those who decide on a failover."""

import asyncio
import time
from typing import Any, NamedTuple

from redis.crc import key_slot
from redis.exceptions import ConnectionError, RedisError

from gamenight_server.store import keys
from gamenight_server.store.redis.address import FAILURES, Address, Server, name_of
from gamenight_server.store.redis.channel import Channel, Command, pairs

SLOTS = [key_slot(keys.due(partition).encode()) for partition in range(keys.PARTITIONS)]


class Survey:
    """Of one server, behind whose name a failover can't be seen."""

    look_seconds = 1.0  # between looks, while nothing fails
    has_voters = False

    def __init__(self, address: Address) -> None:
        self.address = address
        self._channels: dict[Server, Channel] = {}

    @staticmethod
    def of(address: Address) -> "Survey":
        return {"sentinel": Sentinels, "cluster": Cluster}.get(address.kind, Survey)(address)

    async def locate(self) -> list[Server]:
        """The server of each partition."""
        return [self.address.seeds[0]] * keys.PARTITIONS

    async def backs(self, primary: Server, channel: Channel, since: float) -> bool:
        """Whether most of those who could replace a primary have heard it `since` a moment."""
        return True

    def close(self) -> None:
        for channel in self._channels.values():
            channel.close()

    async def _ask(self, seed: Server, *commands: Command) -> list[Any]:
        if seed not in self._channels or self._channels[seed].lost.done():
            self._channels[seed] = await Channel.open(self.address.seed_connection(seed))
        replies = await self._channels[seed].ask_all(*commands)
        for reply in replies:
            if isinstance(reply, RedisError):
                self._channels[seed].close()
                raise reply
        return replies


class Report(NamedTuple):
    """One Sentinel's."""

    epoch: int  # which grows with each failover
    failing_over: bool
    primary: Server
    heard_primary_at: float
    heard_majority_at: float  # of all the Sentinels, whether or not the URL names them


class Sentinels(Survey):
    """All are asked, since one that is cut off with the old primary goes on naming it."""

    has_voters = True
    _reports: tuple[Report, ...] = ()

    async def locate(self) -> list[Server]:
        answers = await asyncio.gather(*map(self._report, self.address.seeds))
        self._reports = tuple(each for each in answers if isinstance(each, Report))
        if not self._reports:
            raise ConnectionError(answers[-1])
        return [max(self._reports).primary] * keys.PARTITIONS

    async def backs(self, primary: Server, channel: Channel, since: float) -> bool:
        voters = [each for each in self._reports if each.heard_majority_at > since]
        votes = sum(each.primary == primary and each.heard_primary_at > since for each in voters)
        settled = not any(each.failing_over for each in self._reports)
        return settled and 2 * votes > len(voters)

    async def _report(self, seed: Server) -> Report | str:
        """Or the cause of there being none."""
        service, asked_at = self.address.service, time.monotonic()
        try:
            # In mid-failover, only the second names the new primary.
            state, (host, port), peers = await self._ask(
                seed,
                ("SENTINEL", "master", service),
                ("SENTINEL", "get-master-addr-by-name", service),
                ("SENTINEL", "sentinels", service),
            )
        except FAILURES as error:
            unknown = "No such master" in str(error)
            return f"Sentinel knows no service named {service}" if unknown else str(error)
        facts = pairs(state)
        silences = sorted([0, *(_silence(pairs(peer)) for peer in peers)])
        return Report(
            int(facts["config-epoch"]),
            "failover_in_progress" in facts["flags"],
            (host.decode(), int(port)),
            asked_at - _silence(facts),
            asked_at - silences[len(silences) // 2],
        )


def _silence(facts: dict[str, str]) -> float:
    return int(facts["last-ok-ping-reply"]) / 1000


class Cluster(Survey):
    look_seconds = 10.0  # a server that has lost its slots says so, which brings a look at once
    has_voters = True

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._seeds = address.seeds  # the likeliest to know first

    async def locate(self) -> list[Server]:
        for _ in range(len(self._seeds) - 1):
            try:
                return await self._owners(self._seeds[0])
            except FAILURES:
                self._seeds = [*self._seeds[1:], self._seeds[0]]
        return await self._owners(self._seeds[0])

    async def backs(self, primary: Server, channel: Channel, since: float) -> bool:
        seconds, microseconds = await channel.ask("TIME")
        since_by_its_clock = int(seconds) + int(microseconds) / 1e6 - (time.monotonic() - since)
        votes = []
        for line in (await channel.ask("CLUSTER", "NODES")).decode().splitlines():
            _, _, flags, _, _, heard_ms, _, _, *slots = line.split()
            if slots:
                votes.append("myself" in flags or int(heard_ms) / 1000 > since_by_its_clock)
        return 2 * sum(votes) > len(votes)

    async def _owners(self, seed: Server) -> list[Server]:
        info, ranges = await self._ask(seed, ("CLUSTER", "INFO"), ("CLUSTER", "SLOTS"))
        # A node that is cut off from the others would go on naming the old owners.
        if b"cluster_state:ok" not in info:
            raise ConnectionError(f"{name_of(seed)} says that the cluster is down")
        owners: dict[int, Server] = {}
        members: list[Server] = []
        for first, last, *nodes in ranges:
            # A node that doesn't know its own address gives none.
            servers = [((host or b"").decode() or seed[0], port) for host, port, *_ in nodes]
            owners |= {slot: servers[0] for slot in SLOTS if first <= slot <= last}
            members += servers
        if owners.keys() != set(SLOTS):
            raise ConnectionError("the cluster doesn't cover all of its slots")
        self._seeds = list(dict.fromkeys([seed, *members, *self.address.seeds]))
        return [owners[slot] for slot in SLOTS]
