"""Routes that lead to a seat, or away from one."""

from functools import partial

from gamenight_protocol.errors import Forbidden, MatchFull, WrongStatus
from gamenight_protocol.messages import Games, HostTicket, Lobby, State, Ticket
from gamenight_protocol.requests import Browse, Join, NewMatch, QuickMatch
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.api.polls import state_after
from gamenight_server.match import seating
from gamenight_server.match.games import catalogue

operations = Operations()


@operations.get("/v1/games")
async def list_games(call: Call) -> Games:
    """List the games, with their house rules, presets and bots."""
    return catalogue()


@operations.post("/v1/matches", body=NewMatch, status=201, repeatable=True)
async def create_match(call: Call, body: NewMatch) -> HostTicket:
    """Create a match.

    Play starts as soon as every seat is taken, which against bots is at once if you give a `name`.
    Your token also carries the host's rights.
    """
    call.limiter.matches.spend(call.address)
    return await call.node.reception.create(body, call.credentials("create", body))


@operations.get("/v1/matches", query=Browse)
async def list_matches(call: Call, query: Browse) -> Lobby:
    """List public matches, newest first."""
    return await call.node.reception.browse(query, call.address)


@operations.post("/v1/quickmatch", body=QuickMatch, repeatable=True)
async def quick_match(call: Call, body: QuickMatch) -> Ticket:
    """Sit down with whoever else wants this game and size.

    The match is unlisted, has the default rules, and is filled with bots after 15 seconds.
    """
    call.limiter.matches.spend(call.address)
    return await call.node.reception.quick_match(body, call.credentials("quickmatch", body))


@operations.post(
    "/v1/matches/{match}/join", body=Join, repeatable=True, errors=[Forbidden, MatchFull]
)
async def join_match(call: Call, body: Join) -> Ticket:
    """Take an open seat, or a reserved one with its key."""
    call.limiter.joins.spend((call.address, call.match_id))
    credentials = call.credentials(f"join {call.match_id}", body)
    return await call.node.reception.join(call.match_id, body, credentials)


@operations.post("/v1/matches/{match}/start", token="needed", errors=[Forbidden, WrongStatus])
async def start_match(call: Call) -> State:
    """Have bots take the empty seats now. Only the host may."""
    return await state_after(call, partial(seating.start, token=call.token))


@operations.post("/v1/matches/{match}/abort", token="needed", errors=[Forbidden, WrongStatus])
async def abort_match(call: Call) -> State:
    """End a match as abandoned.

    Only the host may, and once play has started, only a host without a seat.
    """
    return await state_after(call, partial(seating.abort, token=call.token))


@operations.post(
    "/v1/matches/{match}/leave", status=204, token="needed", errors=[Forbidden, WrongStatus]
)
async def leave_match(call: Call) -> None:
    """Give up your seat for good.

    It opens again or, in play, goes to a bot. Your token stops working, so a repeat is refused
    as `bad_token`, and you can get no review. When the last player leaves a match in play, it is
    abandoned.
    """
    command = partial(seating.leave, token=call.token)
    await call.node.referee.change(call.match_id, command, call.address)


@operations.post("/v1/matches/{match}/rematch", token="needed", errors=[MatchFull, WrongStatus])
async def rematch(call: Call) -> Ticket:
    """Take your seat, with the same token, in a finished match's one follow-up.

    It has the same setup and bots, a new seed, and the next seat starts. The other players' seats
    are kept for 60 seconds, and then bots take them. Asking again gives the same ticket.
    """
    call.limiter.matches.spend(call.address)
    return await call.node.reception.rematch(call.match_id, call.secret, call.address)
