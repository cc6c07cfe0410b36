"""Routes for following your own matches, and for looking players up."""

import asyncio

import msgspec

from gamenight_protocol import players as wire
from gamenight_protocol.errors import NotConfigured
from gamenight_server.api.call import Call
from gamenight_server.api.downloads import Download
from gamenight_server.api.operations import Operations
from gamenight_server.api.waiting import next_mark

operations = Operations(NotConfigured)


@operations.get("/v1/me", query=wire.Await, token="key")
async def get_me(call: Call, query: wire.Await) -> wire.Me:
    """See your unfinished matches and your invitations, at once or when they change.

    While you wait here or on `/v1/me/ws`, you are online.
    """
    following, badge = call.node.club.following, call.player
    if not query.wait:
        return await following.read(badge.person, call.address)
    news = asyncio.Event()
    with following.desk(badge.person, call.address, news.set) as desk:
        await desk.look(afresh=True)

        async def read() -> wire.Me:
            return desk.shown_to(badge.person)

        return await next_mark(call, query, news, read)


@operations.get("/v1/players", query=wire.FindPlayers)
async def list_players(call: Call, query: wire.FindPlayers) -> wire.Profiles:
    """List players, such as the bots that are online."""
    return await call.node.club.directory.players(query)


@operations.get("/v1/players/{name}")
async def get_player(call: Call) -> wire.Profile:
    """See a player's ratings."""
    club = call.node.club
    return (await club.directory.profiles([await club.accounts.shown(call.path["name"])]))[0]


@operations.get("/v1/players/{name}/matches", query=wire.LookBack, token="optional key")
async def list_past_matches(call: Call, query: wire.LookBack) -> wire.PastMatches:
    """List a player's finished matches.

    Others see only the public and rated ones. With their own key, a player sees all.
    """
    return await call.node.club.directory.history(*await _subject(call), query)


@operations.get(
    "/v1/players/{name}/records",
    query=wire.Export,
    token="optional key",
    media_type="application/x-ndjson",
)
async def export_records(call: Call, query: wire.Export) -> Download:
    """Get the `Record` of each of those matches, one to a line, newest first."""
    records = call.node.club.directory.records(*await _subject(call), query.game)
    lines = (msgspec.json.encode(record) + b"\n" async for record in records)
    return Download("records.ndjson", lines)


@operations.get("/v1/players/{name}/ratings/{game}", query=wire.Chart)
async def get_rating_course(call: Call, query: wire.Chart) -> wire.RatingCourse:
    """See how one of a player's ratings has moved."""
    player, _ = await _subject(call)
    return await call.node.club.directory.course(player, call.path["game"], query)


@operations.get("/v1/games/{game}/ratings", query=wire.Rank)
async def get_leaderboard(call: Call, query: wire.Rank) -> wire.Leaderboard:
    """List the settled ratings of a game, at one size of table."""
    return await call.node.club.directory.leaderboard(call.path["game"], query)


async def _subject(call: Call) -> tuple[str, bool]:
    """The id of the player in the path, and whether it is the caller."""
    person = await call.node.club.accounts.shown(call.path["name"])
    return person.id, call.token == person.digest
