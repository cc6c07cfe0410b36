"""Routes that lead to a seat, or away from one."""

from functools import partial
from typing import Any

from gamenight_protocol.errors import Forbidden, MatchFull, WrongStatus
from gamenight_protocol.messages import Games, HostTicket, Lobby, Ticket
from gamenight_protocol.requests import Browse, Decline, Join, NewMatch, QuickMatch
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.match import opening, seating
from gamenight_server.match.games import catalogue
from gamenight_server.play.credentials import Credentials

SEATING: dict[str, Any] = {"token": "optional key", "repeatable": True}

operations = Operations()


@operations.get("/v1/games")
async def list_games(call: Call) -> Games:
    """List the games, with their house rules, presets and bots."""
    return catalogue()


@operations.post("/v1/matches", body=NewMatch, status=201, **SEATING)
async def create_match(call: Call, body: NewMatch) -> HostTicket:
    """Create a match.

    Play starts as soon as every seat is taken, which against bots is at once if you give a `name`
    or a player's key. Your token also carries the host's rights.
    """
    call.limiter.matches.spend(call.address)
    challenged = {}
    for seat, name in opening.challenges(body).items():
        challenged[seat] = await call.node.club.accounts.opponent(name, f"seats.{seat}")
    return await call.node.reception.create(body, call.credentials("create", body), challenged)


@operations.get("/v1/matches", query=Browse)
async def list_matches(call: Call, query: Browse) -> Lobby:
    """List public matches, newest first."""
    return await call.node.reception.browse(query, call.address)


@operations.post("/v1/quickmatch", body=QuickMatch, **SEATING)
async def quick_match(call: Call, body: QuickMatch) -> Ticket:
    """Sit down with whoever else wants this game and size.

    The match is unlisted, has the default rules, and is filled with bots after 15 seconds.
    """
    call.limiter.matches.spend(call.address)
    return await call.node.reception.quick_match(body, call.credentials("quickmatch", body))


@operations.post("/v1/matches/{match}/join", body=Join, **SEATING, errors=[Forbidden, MatchFull])
async def join_match(call: Call, body: Join) -> Ticket:
    """Take an open seat, or the one that a key leads to, or that you are invited to.

    A key from `invite` works in play too, and the seat's old token then stops working. A player
    who joins again is given the same seat.
    """
    call.limiter.joins.spend((call.address, call.match_id))
    credentials = call.credentials(f"join {call.match_id}", body)
    return await call.node.reception.join(call.match_id, body, credentials)


@operations.post(
    "/v1/matches/{match}/decline", body=Decline, status=204, token="key", errors=[Forbidden]
)
async def decline_invitation(call: Call, body: Decline) -> None:
    """Turn down a challenge or a rematch. The seat that was kept for you opens."""
    command = partial(seating.decline, token=call.player.digest, reason=body.reason)
    await call.node.referee.change(call.match_id, command, call.address)


@operations.post(
    "/v1/matches/{match}/leave", status=204, token="needed", errors=[Forbidden, WrongStatus]
)
async def leave_match(call: Call) -> None:
    """Give up your seat for good.

    It opens again or, in play, goes to a bot. Your token stops working, so a repeat is refused
    as `bad_token`, and you can get no review. When the last player leaves a match in play, it is
    abandoned. A host's rights pass to the lowest seat with a player in it.
    """
    command = partial(seating.leave, token=call.token)
    await call.node.referee.change(call.match_id, command, call.address)


@operations.post("/v1/matches/{match}/rematch", token="needed", errors=[MatchFull, WrongStatus])
async def rematch(call: Call) -> Ticket:
    """Take your seat, with the same token, in a finished match's one follow-up.

    It has the same setup and bots, a new seed, and the next seat starts. The other players' seats
    are kept until `fills_at`: for 60 seconds or one turn's time, whichever is longer. Asking again
    gives the same ticket, also after leaving before the start. A player's has a token of its own.
    """
    call.limiter.matches.spend(call.address)
    asker = Credentials(None, "rematch", None, call.address, call.badge)
    match_id, seat = await call.node.reception.rematch(call.match_id, call.token, asker)
    return Ticket(match_id, seat, asker.token_for(match_id) if call.badge else call.secret or "")
