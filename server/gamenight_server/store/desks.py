"""Each player's desk: the unfinished matches that they are in, or are invited to.

A desk is in another partition than its matches, so no commit can write to it. A match is therefore
entered before the commit that involves the player. A crash can then leave an entry too many, but
never one too few, and whoever reads a desk checks each against its match.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Container, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import NotFound, RateLimited, Unavailable
from gamenight_server.match import seating
from gamenight_server.match.model import Match
from gamenight_server.match.persons import Person
from gamenight_server.store import formats, keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.matches import Matches
from gamenight_server.store.redis.shards import Shards

MOST_MATCHES = 500
MOST_INVITATIONS = 200
MOST_FROM_ONE = 50
COMMIT_SECONDS = 60  # for which an entry's commit may still be on its way
RING_SECONDS = 3600

OWN = ""  # in place of an inviter, for a match that the player has asked for


class Entered(NamedTuple):
    at: float
    inviter: str  # a player's or a tournament's id, or a guest's address


class Found(NamedTuple):
    matches: list[Match]
    unsure: bool  # whether a commit may be on its way, or a match couldn't be read


class Desks:
    def __init__(self, shards: Shards, matches: Matches, clock: Clock) -> None:
        self._shards = shards
        self._matches = matches
        self._clock = clock

    @asynccontextmanager
    async def entering(
        self, match_id: str, inviters: Mapping[Person, str], counted: bool = True
    ) -> AsyncIterator[None]:
        """Around a commit that seats or invites these players. If `counted`, it can be refused."""
        for person, inviter in inviters.items() if counted else ():
            await self._require_room(person, match_id, inviter)
        for person, inviter in inviters.items():
            await self._enter(person.id, match_id, inviter)
        yield
        with suppress(Unavailable):  # the commit stands, and a follower looks again by itself
            for person in inviters:
                await self.ring(person.id)

    async def ring(self, topic: str) -> None:
        """Tell those who follow a player, or anything else with a long id, to look again."""
        partition, arguments = keys.partition_of(topic), (secrets.token_hex(8), RING_SECONDS)
        await self._shards.run(partition, scripts.RING, [keys.head(topic)], *arguments, shown=False)

    async def survey(self, person: Person, known: Container[str] = ()) -> Found:
        """The player's matches, but for the `known` ones. It clears the other entries away."""
        entries = {
            match_id: entered
            for match_id, entered in (await self._entries(person.id)).items()
            if match_id not in known
        }
        reads = await asyncio.gather(*map(self._read, entries))
        matches, spent, unsure = [], {}, False
        for (match_id, entered), match in zip(entries.items(), reads, strict=True):
            if isinstance(match, Match) and seating.involves(match, person.digest):
                matches.append(match)
            elif self._is_spent(entered, match):
                spent[match_id] = entered
            else:
                unsure = True
        await self._remove(person.id, spent)
        return Found(matches, unsure)

    async def tidy(self, players: Iterable[str]) -> None:
        """They may never read their desks again, so what is over or gone is cleared away here."""
        for player in players:
            spent = {}
            for match_id, entered in (await self._entries(player)).items():
                match = await self._read(match_id)
                goes_on = isinstance(match, Match) and not match.result
                if not goes_on and self._is_spent(entered, match):
                    spent[match_id] = entered
            await self._remove(player, spent)

    def _is_spent(self, entered: Entered, match: Match | Exception) -> bool:
        if isinstance(match, formats.Unreadable):
            return False
        # An invitation is part of a match from its first commit.
        if isinstance(match, Match) and (match.result or entered.inviter != OWN):
            return True
        return self._clock.now() - entered.at > COMMIT_SECONDS

    async def _read(self, match_id: str) -> Match | Exception:
        try:
            return await self._matches.read_live(match_id)
        except (NotFound, formats.Unreadable) as error:
            return error

    async def _require_room(self, person: Person, match_id: str, inviter: str) -> None:
        if await self._crowding(person, match_id, inviter):
            await self.survey(person)
            if crowding := await self._crowding(person, match_id, inviter):
                raise RateLimited(f"{crowding}, which is the limit", retry_after=COMMIT_SECONDS)

    async def _crowding(self, person: Person, match_id: str, inviter: str) -> str | None:
        entries = await self._entries(person.id)
        inviters = [entered.inviter for each, entered in entries.items() if each != match_id]
        own = inviters.count(OWN)
        if inviter == OWN:
            return f"you have {own} unfinished matches" if own >= MOST_MATCHES else None
        if inviters.count(inviter) >= MOST_FROM_ONE:
            return f"{quote(person.name)} has {MOST_FROM_ONE} invitations from you to answer"
        if len(inviters) - own >= MOST_INVITATIONS:
            return f"{quote(person.name)} has {MOST_INVITATIONS} invitations to answer"
        return None

    async def _entries(self, player: str) -> dict[str, Entered]:
        flat = await self._shards.call(keys.partition_of(player), "HGETALL", keys.desk(player))
        values = (value.decode().partition(" ") for value in flat[1::2])
        return {
            match_id.decode(): Entered(float(at), inviter)
            for match_id, (at, _, inviter) in zip(flat[::2], values, strict=True)
        }

    async def _enter(self, player: str, match_id: str, inviter: str) -> None:
        value = _written(Entered(self._clock.now(), inviter))
        await self._shards.call(
            keys.partition_of(player), "HSET", keys.desk(player), match_id, value
        )

    async def _remove(self, player: str, entries: Mapping[str, Entered]) -> None:
        if entries:
            pairs = (
                word for each, entered in entries.items() for word in (each, _written(entered))
            )
            partition = keys.partition_of(player)
            await self._shards.run(
                partition, scripts.DESK, [keys.desk(player)], *pairs, shown=False
            )


def _written(entered: Entered) -> str:
    return f"{entered.at!r} {entered.inviter}"
