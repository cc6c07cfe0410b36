"""Routes for a tournament's organiser."""

from gamenight_protocol import tournaments as wire
from gamenight_protocol.errors import Forbidden, InvalidRequest, NotConfigured, WrongStatus
from gamenight_protocol.requests import Chat
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.api.routes.tournaments import ONE
from gamenight_server.tournaments import running
from gamenight_server.tournaments.model import Tournament

operations = Operations(NotConfigured)


@operations.post(
    "/v1/tournaments", body=wire.NewTournament, status=201, token="key", repeatable=True
)
async def create_tournament(call: Call, body: wire.NewTournament) -> wire.Tournament:
    """Create a tournament, with yourself as its organiser."""
    call.limiter.matches.spend(call.address)
    credentials = call.credentials("tournament", body)
    return await _shown(call, await call.node.office.create(body, call.player.person, credentials))


@operations.post(f"{ONE}/rounds", token="key", errors=[WrongStatus])
async def seat_round(call: Call) -> wire.Tournament:
    """Seat the next round, once every table has a result.

    A table starts when all its people have sat down, when you start it, or after `wait_seconds`.
    """
    return await _shown(call, await call.node.office.steward.next_round(await _own(call)))


@operations.get(f"{ONE}/attendance", token="key", errors=[Forbidden])
async def get_attendance(call: Call) -> wire.Attendance:
    """See who has sat down at this round's tables, even where nobody may watch them."""
    return await call.node.office.attendance(await _own(call))


@operations.post(f"{ONE}/start", body=wire.StartTables, token="key", errors=[WrongStatus])
async def start_tables(call: Call, body: wire.StartTables) -> wire.Tournament:
    """Start tables that are waiting. A bot plays for whoever is missing, until they come."""
    tournament = await _own(call)
    await call.node.office.start_tables(tournament, body.table)
    return await _shown(call, tournament)


@operations.post(f"{ONE}/results", body=wire.Settle, token="key")
async def settle_table(call: Call, body: wire.Settle) -> wire.Tournament:
    """Settle a table that can't finish, which ends its match, or correct one in any round."""
    changed = await call.node.office.change(await _own(call), lambda it: running.settle(it, body))
    return await _shown(call, changed)


@operations.post(f"{ONE}/pause", token="key", errors=[WrongStatus])
async def pause_tournament(call: Call) -> wire.Tournament:
    """Stop every table's clocks and bots, its wait for its people, and `auto`."""
    changed = await call.node.office.change(await _own(call), lambda it: running.pause(it, True))
    return await _shown(call, changed)


@operations.post(f"{ONE}/unpause", token="key", errors=[WrongStatus])
async def unpause_tournament(call: Call) -> wire.Tournament:
    """Go on, with every clock in full."""
    changed = await call.node.office.change(await _own(call), lambda it: running.pause(it, False))
    return await _shown(call, changed)


@operations.post(f"{ONE}/announce", body=Chat, token="key")
async def announce_to_all(call: Call, body: Chat) -> wire.Tournament:
    """Say something in the tournament, and at each of its tables. A repeat says it twice."""
    tournament = await _own(call)
    call.limiter.chats.spend(tournament.id)
    return await _shown(call, await call.node.office.announce(tournament, body.text))


@operations.post(f"{ONE}/entrants/{{entrant}}/key", token="key", errors=[InvalidRequest])
async def renew_guests_key(call: Call) -> wire.Admitted:
    """Give a guest a new key. The old one stops working, at their table too.

    A guest who has withdrawn is entered again by it.
    """
    return await call.node.office.renew_key(await _own(call), call.path["entrant"])


@operations.post(f"{ONE}/end", token="key")
async def end_tournament(call: Call) -> wire.Tournament:
    """End it early. Tables under way are called off, and count for nothing."""
    return await _shown(call, await call.node.office.change(await _own(call), running.end))


async def _own(call: Call) -> Tournament:
    return await call.node.office.organised(call.path["tournament"], call.player.person)


async def _shown(call: Call, tournament: Tournament) -> wire.Tournament:
    return await call.node.office.show(tournament, call.player)
