"""Routes for a tournament's entrants and onlookers."""

import asyncio
from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING

import msgspec

from gamenight_protocol import tournaments as wire
from gamenight_protocol.errors import BadToken, Forbidden, MatchFull, NotConfigured, WrongStatus
from gamenight_protocol.messages import Ticket
from gamenight_server.api.call import Call
from gamenight_server.api.downloads import Download
from gamenight_server.api.operations import Operations
from gamenight_server.api.waiting import next_mark

if TYPE_CHECKING:
    from gamenight_server.players.keyring import Badge

ONE = "/v1/tournaments/{tournament}"
# Followers of a large tournament are told less often, and of several changes at once.
GAP_SECONDS, GAP_FOR_EACH_TABLE = 0.05, 0.0005

operations = Operations(NotConfigured)


@operations.get("/v1/tournaments", query=wire.FindTournaments, token="optional key")
async def list_tournaments(call: Call, query: wire.FindTournaments) -> wire.Tournaments:
    """List the public tournaments, or your own."""
    register = call.node.office.register
    if query.mine and not call.badge:
        raise BadToken("your own tournaments need your player's key")
    return await register.listed(call.player.person.id if query.mine else None, query)


@operations.get(ONE, query=wire.FollowTournament, token="optional key")
async def get_tournament(call: Call, query: wire.FollowTournament) -> wire.Tournament:
    """Read a tournament, at once or when it changes.

    With an entrant's key, a player's or a guest's, `you` says which entrant that is.
    """
    office, news = call.node.office, asyncio.Event()
    tournament = await office.read(call.path["tournament"])
    if not query.wait:
        return await office.show(tournament, _asker(call), query.last_rounds)
    tables = sum(len(each.tables) for each in tournament.rounds)
    gap = 0.0

    async def read() -> wire.Tournament:
        nonlocal gap
        await asyncio.sleep(gap)
        gap = min(GAP_SECONDS + GAP_FOR_EACH_TABLE * tables, 2)
        return await office.show(await office.read(tournament.id), _asker(call), query.last_rounds)

    with call.node.club.bells.listening(tournament.id, news.set):
        return await next_mark(call, query, news, read)


@operations.post(
    f"{ONE}/entrants",
    body=wire.Enter,
    token="key",
    repeatable=True,
    errors=[Forbidden, MatchFull, WrongStatus],
)
async def enter_tournament(call: Call, body: wire.Enter) -> wire.Admissions:
    """Enter yourself or, as the organiser, guests or a bot. Latecomers start in the next round."""
    office = call.node.office
    tournament = await office.read(call.path["tournament"])
    credentials = call.credentials(f"enter {tournament.id}", body)
    return await office.enter(tournament, body, call.player.person, credentials)


@operations.delete(
    f"{ONE}/entrants/{{entrant}}", status=204, token="optional key", errors=[WrongStatus]
)
async def withdraw_entrant(call: Call) -> None:
    """Withdraw, by the entrant's own key or the organiser's.

    A table under way is forfeited, and earlier results stand.
    """
    office = call.node.office
    tournament = await office.read(call.path["tournament"])
    await office.withdraw(tournament, call.path["entrant"], _known_asker(call))


@operations.post(f"{ONE}/seat", token="optional key", errors=[Forbidden, MatchFull, WrongStatus])
async def take_seat(call: Call) -> Ticket:
    """Sit down at your table in this round, with a player's or a guest's key.

    Asking again, from any device, gives the same seat. If a bot has stood in, you take over.
    """
    office = call.node.office
    tournament = await office.read(call.path["tournament"])
    return await office.seat(tournament, _known_asker(call), call.address)


@operations.get(f"{ONE}/standings.csv", media_type="text/csv; charset=utf-8")
async def get_standings_sheet(call: Call) -> Download:
    """Get the standings for a spreadsheet. Names stay text."""
    office = call.node.office
    tournament = await office.read(call.path["tournament"])

    async def parts() -> AsyncGenerator[bytes, None]:
        yield await office.as_sheet(tournament)

    call.limiter.advice.spend(call.address)
    return Download("standings.csv", parts())


@operations.get(f"{ONE}/records", media_type="application/x-ndjson")
async def export_tournament_records(call: Call) -> Download:
    """Get the `Record` of each finished table, one to a line, by round and table."""
    office = call.node.office
    records = office.records(await office.read(call.path["tournament"]), call.address)
    return Download("records.ndjson", (msgspec.json.encode(each) + b"\n" async for each in records))


def _asker(call: Call) -> "Badge | str | None":
    return call.badge or call.secret


def _known_asker(call: Call) -> "Badge | str":
    if asker := _asker(call):
        return asker
    raise BadToken("this needs a player's or a guest's key, as `Authorization: Bearer KEY`")
