"""Gets people into matches: creating, joining, quick matches, rematches and the lobby."""

import asyncio
import secrets
import zlib
from collections.abc import Mapping, Sequence
from contextlib import aclosing, suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import Forbidden, MatchFull, NotFound, RateLimited, Unavailable
from gamenight_protocol.messages import HostTicket, Invite, Lobby, Ticket
from gamenight_protocol.requests import Browse, Join, NewMatch, QuickMatch
from gamenight_server.match import access, hosts, names, opening, playing, present, seating
from gamenight_server.match.games import game_named
from gamenight_server.match.model import Change, Digest, Match
from gamenight_server.match.persons import Person, person_of
from gamenight_server.play.credentials import Credentials, rematch_id
from gamenight_server.play.errands import Command
from gamenight_server.play.referee import ATTEMPTS, Referee, only_archived
from gamenight_server.store import desks, keys, lobby
from gamenight_server.store.commits import Swap, SwapLost
from gamenight_server.store.news import ARCHIVED
from gamenight_server.store.store import Store

RECEIPT_SECONDS = 24 * 3600
QUEUE_SECONDS = 3600  # far longer than any quick match waits


class Reception:
    def __init__(self, referee: Referee, store: Store) -> None:
        self._referee = referee
        self._matches = store.matches
        self._shards = store.shards
        self._space = store.space
        self._desks = store.desks
        self._clock = store.clock
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(
        self, request: NewMatch, credentials: Credentials, challenged: Mapping[int, Person]
    ) -> HostTicket:
        """A repeat derives the same id, finds it taken, and is given the same ticket."""
        change = opening.from_request(
            request,
            self._clock.now(),
            match_id=credentials.match_id,
            seed=_new_seed(),
            token=credentials.digest,
            key_for=lambda seat: access.digest(credentials.seat_key(seat)),
            host=credentials.person,
            challenged=challenged,
        )
        await self._open(_marked(change, credentials), credentials)
        match = change.match
        invites = [
            Invite(number, credentials.seat_key(number))
            for number, seat in enumerate(match.seats)
            if seat.kind == "reserved" and number not in challenged
        ]
        seat = access.viewer(match, credentials.digest)
        return HostTicket(match.id, seat, credentials.token_for(match.id), invites)

    async def join(self, match_id: str, request: Join, credentials: Credentials) -> Ticket:
        command = partial(
            seating.join,
            name=_name(credentials, request.name),
            token=credentials.digest,
            seat=request.seat,
            key=None if request.key is None else access.digest(request.key),
        )
        try:
            return await self._sit(match_id, command, credentials)
        except (SwapLost, MatchFull, Forbidden, RateLimited):
            if ticket := await self._recall(keys.partition_of(match_id), credentials):
                return ticket
            raise

    async def quick_match(self, request: QuickMatch, credentials: Credentials) -> Ticket:
        """A queue is one key, which names the only table of its kind that is filling."""
        game = opening.quick_game(request, credentials.digest)
        pool = f"load test {request.pool}" if credentials.is_test else request.pool
        kind = f"{game.id}:{game.seats}{pool or ''}"
        partition = zlib.crc32(kind.encode()) % keys.PARTITIONS
        queue = keys.queue(partition, game.id, game.seats, pool, request.rated)
        async with self._queues.setdefault(queue, asyncio.Lock()):
            for _ in range(ATTEMPTS):
                if ticket := await self._recall(partition, credentials):
                    return ticket
                with suppress(SwapLost):
                    return await self._queue_up(game, partition, queue, request, credentials)
        raise Unavailable("too many are joining at once: send this again", retry_after=1)

    async def _queue_up(
        self,
        game: AnyGame,
        partition: int,
        queue: str,
        request: QuickMatch,
        credentials: Credentials,
    ) -> Ticket:
        name = names.checked(_name(credentials, request.name))
        filling = await self._matches.swapped(partition, queue)
        if filling:
            with suppress(MatchFull, NotFound):
                await self._matches.read_live(filling)  # one that is gone mustn't wait for SQL
                command = partial(seating.queue_up, name=name, token=credentials.digest)
                return await self._sit(filling, command, credentials)
        match_id = keys.make_id(secrets.token_bytes(16), partition)
        change = opening.quick(
            game,
            name,
            self._clock.now(),
            match_id=match_id,
            seed=_new_seed(),
            token=credentials.digest,
            is_rated=request.rated,
        )
        change = _marked(change, credentials)
        swap = Swap(queue, filling, match_id, QUEUE_SECONDS)
        await self._open(change, credentials, [swap, *_receipt(credentials, change.match)])
        return _ticket(change.match, credentials)

    async def rematch(
        self, match_id: str, token: Digest | None, asker: Credentials
    ) -> tuple[str, int | None]:
        """Three commits, each safe to repeat. The follow-up exists before anyone is told of it."""
        news = await self._matches.read(match_id)
        parent = news.match
        if token is None:
            raise access.missing_token()
        seat = access.member(parent, token)
        present.result(parent)
        child = rematch_id(parent)
        if not parent.rematch:
            if news.revision == ARCHIVED:
                raise only_archived()
            now, seed = self._clock.now(), _new_seed()
            follow_up = opening.follow_up(parent, now, match_id=child, seed=seed, asked_by=seat)
            await self._open(follow_up, asker)
            await self._referee.change(match_id, partial(playing.announce_rematch, follow_up=child))
        if seat is not None:
            name = _name(asker, seating.last_player_in(parent.seats[seat]))
            command = partial(seating.rejoin, token=token, seat=seat, name=name)
            async with self._desks.entering(child, _own(asker)):
                joined = await self._referee.change(child, command, asker.address)
            seat = access.seat_of(joined.match, token)
        return child, seat

    async def invite(self, match_id: str, seat: int, token: Digest | None, address: str) -> Invite:
        key = Credentials(None, "invite", None).token
        command = partial(hosts.invite, token=token, seat=seat, key=access.digest(key))
        await self._referee.change(match_id, command, address)
        return Invite(seat, key)

    async def browse(self, query: Browse, address: str) -> Lobby:
        async with self._matches.turns.turn(address):
            return await self._page(query)

    async def _page(self, query: Browse) -> Lobby:
        game = game_named(query.game).id if query.game else keys.ANY
        before = lobby.read_cursor(query.cursor) if query.cursor else None
        found: list[Match] = []
        async with aclosing(
            lobby.newest_first(self._shards, game, query.status or keys.ANY, before)
        ) as places:
            # One more than a page shows whether there is another.
            while missing := query.limit + 1 - len(found):
                batch = [place for _ in range(missing) if (place := await anext(places, None))]
                if not batch:
                    break
                found += await self._still_listed(batch, query)
        page = found[: query.limit]
        last = lobby.Place(lobby.score(page[-1]), page[-1].id) if page != found else None
        return Lobby(list(map(present.listing, page)), last and last.cursor)

    async def _still_listed(self, places: list[lobby.Place], query: Browse) -> list[Match]:
        reads = (self._matches.read_or_forget(place.match_id) for place in places)
        listed = [match for match in await asyncio.gather(*reads) if match and match.is_listed]
        return [match for match in listed if query.status in (None, match.status)]

    async def _open(self, change: Change, creator: Credentials, swaps: Sequence[Swap] = ()) -> None:
        match = replace(change.match, creator=creator.address)
        await self._space.require(keys.partition_of(match.id), creator.address)
        expected = (person_of(seat.holder, seat.name) for seat in match.seats)
        inviter = creator.person.id if creator.person else creator.address
        invited = {each: inviter for each in expected if each and each.id != inviter}
        async with self._desks.entering(match.id, invited | _own(creator)):
            await self._referee.create(Change(match, change.entries), swaps)

    async def _sit(self, match_id: str, command: Command, credentials: Credentials) -> Ticket:
        address, swaps = credentials.address, partial(_receipt, credentials)
        await self._space.require(keys.partition_of(match_id), address)
        if credentials.person:  # a refusal mustn't leave an entry on their desk
            command((await self._matches.read(match_id)).match, self._clock.now())
        async with self._desks.entering(match_id, _own(credentials)):
            news = await self._referee.change(match_id, command, address, swaps)
        return _ticket(news.match, credentials)

    async def _recall(self, partition: int, credentials: Credentials) -> Ticket | None:
        """The ticket that this request was given before, if it is a repeat."""
        if not credentials.repeatable:
            return None
        receipt = await self._matches.swapped(
            partition, keys.receipt(partition, credentials.receipt)
        )
        match_id, _, seat = receipt.partition(":")
        return Ticket(match_id, int(seat), credentials.token_for(match_id)) if receipt else None


def _name(credentials: Credentials, given: str | None) -> str | None:
    return credentials.person.name if credentials.person else given


def _own(credentials: Credentials) -> dict[Person, str]:
    return {credentials.person: desks.OWN} if credentials.person else {}


def _ticket(match: Match, credentials: Credentials) -> Ticket:
    seat = access.viewer(match, credentials.digest)
    return Ticket(match.id, seat, credentials.token_for(match.id))


def _marked(change: Change, credentials: Credentials) -> Change:
    return opening.as_a_tests(change) if credentials.is_test else change


def _receipt(credentials: Credentials, match: Match) -> list[Swap]:
    """Notes the seat that a request with an `Idempotency-Key` got, in the commit that gives it."""
    if not credentials.repeatable:
        return []
    key = keys.receipt(keys.partition_of(match.id), credentials.receipt)
    seat = access.viewer(match, credentials.digest)
    return [Swap(key, "", f"{match.id}:{seat}", RECEIPT_SECONDS)]


def _new_seed() -> str:
    return secrets.token_hex(32)
