"""The operator's routes. They are served only if a key is set, and each call is logged."""

import asyncio
import logging
from ipaddress import ip_address

from gamenight_protocol.admin import (
    Ban,
    Block,
    NewBlock,
    Orders,
    Rename,
    Standing,
    Survey,
    Surveyed,
    SurveyPage,
    SwitchAdvice,
    Unblock,
)
from gamenight_protocol.errors import InvalidRequest, NameTaken, NotConfigured
from gamenight_server.api.call import Call
from gamenight_server.api.gate import read_network
from gamenight_server.api.operations import Operations
from gamenight_server.match import closing, present
from gamenight_server.match.model import Match
from gamenight_server.store import survey
from gamenight_server.store.orders import Network
from gamenight_server.tester import TESTER

MOST_BLOCKS = 10_000

operations = Operations()
log = logging.getLogger(__name__)


@operations.get("/v1/admin/matches", query=Survey, token="operator")
async def survey_matches(call: Call, query: Survey) -> SurveyPage:
    """List all the matches, unlisted ones too, with the address that made each."""
    network = read_network(query.creator, "creator") if query.creator else None
    matches = call.node.matches
    async with matches.turns.turn(call.address):
        ids, cursor = await survey.some_matches(call.node.shards, query.cursor)
        found = await asyncio.gather(*map(matches.read_or_forget, ids))
    _note(call, "list")
    wanted = [each for each in found if each and _fits(each, query, network)]
    return SurveyPage(list(map(_surveyed, wanted)), cursor)


@operations.post("/v1/admin/matches/{match}/close", token="operator")
async def close_match(call: Call) -> Surveyed:
    """End a match as abandoned, and take it out of the lobby.

    A finished match keeps its result. Closing one again changes nothing.
    """
    news = await call.node.referee.change(call.match_id, closing.close)
    _note(call, "close", match=call.match_id, creator=news.match.creator)
    return _surveyed(news.match)


@operations.get("/v1/admin/orders", token="operator")
async def get_orders(call: Call) -> Orders:
    """See who is blocked, and whether advice on positions is on."""
    await call.node.store.orders.refresh()
    _note(call, "orders")
    return call.node.store.orders.as_message()


@operations.post("/v1/admin/block", body=NewBlock, token="operator")
async def block_address(call: Call, body: NewBlock) -> Orders:
    """Turn an address or a network away on every node, and close its sockets."""
    network, orders = read_network(body.address, "address"), call.node.store.orders
    if len(orders.blocks) >= MOST_BLOCKS and network not in orders.blocks:
        raise InvalidRequest(f"there are {MOST_BLOCKS:,} blocks, which is the limit")
    await orders.block(Block(str(network), call.node.clock.now(), body.note))
    _note(call, "block", network=network, note=body.note)
    return orders.as_message()


@operations.post("/v1/admin/unblock", body=Unblock, token="operator")
async def unblock_address(call: Call, body: Unblock) -> Orders:
    """Lift a block, named as it was given."""
    network, orders = read_network(body.address, "address"), call.node.store.orders
    await orders.refresh()
    if network not in orders.blocks:
        other = orders.block_on(str(network.network_address))
        hint = f", though there is one on {other.network}" if other else ""
        raise InvalidRequest(f"there is no block on {network}{hint}", field="address")
    await orders.unblock(network)
    _note(call, "unblock", network=network)
    return orders.as_message()


@operations.post("/v1/admin/advice", body=SwitchAdvice, token="operator")
async def switch_advice(call: Call, body: SwitchAdvice) -> Orders:
    """Switch advice on positions off or on, on every node.

    Hints go by each match's own setting, and reviews stay on.
    """
    await call.node.store.orders.switch_advice(body.enabled)
    _note(call, "advice", enabled=body.enabled)
    return call.node.store.orders.as_message()


@operations.post("/v1/admin/players/{name}/ban", body=Ban, token="operator", errors=[NotConfigured])
async def ban_player(call: Call, body: Ban) -> Standing:
    """Refuse a player's keys, close their sockets and hide their profile; or undo that."""
    standing = await call.node.club.accounts.ban(call.path["name"], body.banned)
    _note(call, "ban" if body.banned else "unban", player=standing.player)
    return standing


@operations.post(
    "/v1/admin/players/{name}/rename",
    body=Rename,
    token="operator",
    errors=[NameTaken, NotConfigured],
)
async def rename_player(call: Call, body: Rename) -> Standing:
    """Give a player another name, in the archive too. A running match keeps the old one."""
    standing = await call.node.club.accounts.rename(call.path["name"], body.name)
    _note(call, "rename", player=standing.player)
    return standing


def _note(call: Call, action: str, **details: object) -> None:
    log.info("the operator acted", extra={"action": action, "address": call.address, **details})


def _fits(match: Match, query: Survey, network: Network | None) -> bool:
    name = (query.name or "").casefold()
    has_address = match.creator not in ("", TESTER)
    shown = match.settings.title, *(seat.name for seat in match.seats)
    return (
        query.status in (None, match.status)
        and (not network or (has_address and ip_address(match.creator) in network))
        and any(name in (text or "").casefold() for text in shown)
    )


def _surveyed(match: Match) -> Surveyed:
    return Surveyed(
        match=match.id,
        game=match.game.id,
        status=match.status,
        seats=present.seats(match),
        created=match.created,
        public=match.settings.public,
        creator=match.creator or None,
        title=match.settings.title,
    )
