"""Routes for a match's host."""

from functools import partial

from gamenight_protocol.errors import Forbidden, WrongStatus
from gamenight_protocol.messages import Invite, State
from gamenight_protocol.requests import ChooseSeat
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.api.polls import state_after
from gamenight_server.match import hosts

operations = Operations()


@operations.post("/v1/matches/{match}/start", token="needed", errors=[Forbidden, WrongStatus])
async def start_match(call: Call) -> State:
    """Have bots take the empty seats now. Only the host may."""
    return await state_after(call, partial(hosts.start, token=call.token))


@operations.post("/v1/matches/{match}/abort", token="needed", errors=[Forbidden, WrongStatus])
async def abort_match(call: Call) -> State:
    """End a match as abandoned.

    Only the host may, and once play has started, only a host without a seat.
    """
    return await state_after(call, partial(hosts.abort, token=call.token))


@operations.post("/v1/matches/{match}/pause", token="needed", errors=[Forbidden, WrongStatus])
async def pause_match(call: Call) -> State:
    """Stop the clocks and the bots. Only the host may. Prompts stay, and people may still move."""
    return await state_after(call, partial(hosts.pause, token=call.token))


@operations.post("/v1/matches/{match}/unpause", token="needed", errors=[Forbidden, WrongStatus])
async def unpause_match(call: Call) -> State:
    """Go on, with the clock in full. The host may and, if the host has a seat, any player."""
    return await state_after(call, partial(hosts.unpause, token=call.token))


@operations.post(
    "/v1/matches/{match}/remove", body=ChooseSeat, token="needed", errors=[Forbidden, WrongStatus]
)
async def remove_player(call: Call, body: ChooseSeat) -> State:
    """Take a player's seat away, as if they had left. Only the host may.

    In play, a host who has a seat may remove only a player who is away, or who has owed a decision
    for two minutes with no clock.
    """
    return await state_after(call, partial(hosts.remove, token=call.token, seat=body.seat))


@operations.post(
    "/v1/matches/{match}/invite", body=ChooseSeat, token="needed", errors=[Forbidden, WrongStatus]
)
async def invite_to_seat(call: Call, body: ChooseSeat) -> Invite:
    """Get a key with which `join` takes a seat once, in play too. It replaces the seat's last key.

    Any player may, for their own seat, to move to another device. The host may for a seat that is
    empty or whose player has left, and a host without a seat also for one that was reserved.
    """
    return await call.node.reception.invite(call.match_id, body.seat, call.token, call.address)
