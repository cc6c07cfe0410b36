"""Routes for a match under way."""

from functools import partial

from msgspec.structs import replace

from gamenight_protocol.errors import (
    Forbidden,
    IllegalMove,
    NotYourTurn,
    StaleDecision,
    WrongStatus,
)
from gamenight_protocol.messages import State
from gamenight_protocol.requests import Chat, Follow, Play
from gamenight_server.api.call import Call
from gamenight_server.api.operations import Operations
from gamenight_server.api.polls import poll_state, state_after, state_after_move
from gamenight_server.match import playing, seating
from gamenight_server.store import keys

operations = Operations()


@operations.get("/v1/matches/{match}", query=Follow, token="optional")
async def get_match(call: Call, query: Follow) -> State:
    """Read a match, at once or when it changes.

    Without a token you see what a spectator does. There are events only with `after`; `after=0`
    gives the whole history. A wait that ends with no news is no error: ask again.
    """
    return await poll_state(call, query)


@operations.post(
    "/v1/matches/{match}/moves",
    body=Play,
    query=Follow,
    token="needed",
    errors=[Forbidden, WrongStatus, NotYourTurn, StaleDecision, IllegalMove],
)
async def make_move(call: Call, body: Play, query: Follow) -> State:
    """Answer your prompt.

    Only a state whose `ack` is your `decision` says that the move is saved. If none comes, send
    the move again: a repeat of your last move changes nothing and is acknowledged again. With
    `until=prompt`, the answer waits for your next decision, so a bot needs one request for each.
    """
    play = body if body.mark or not query.mark else replace(body, mark=query.mark)
    news = await call.node.referee.move(call.match_id, call.token, play, query.after, call.address)
    return await state_after_move(call, query, news, play.decision)


@operations.post("/v1/matches/{match}/resume", token="needed", errors=[Forbidden, WrongStatus])
async def resume_seat(call: Call) -> State:
    """Take your seat back from the bot that plays it while you are away."""
    return await state_after(call, partial(seating.resume, token=call.token))


@operations.post("/v1/matches/{match}/ready", token="needed", errors=[Forbidden, WrongStatus])
async def be_ready(call: Call) -> State:
    """End the break between two hands, for your seat. If there is none, nothing changes."""
    return await state_after(call, partial(playing.ready, token=call.token))


@operations.post("/v1/matches/{match}/resign", token="needed", errors=[Forbidden, WrongStatus])
async def resign(call: Call) -> State:
    """Forfeit. Your token still reads, chats and reviews.

    With two seats the match ends as `abandoned`, and the other wins. With more, a bot plays yours.
    """
    return await state_after(call, partial(seating.resign, token=call.token))


@operations.post(
    "/v1/matches/{match}/chat", body=Chat, token="needed", errors=[Forbidden, WrongStatus]
)
async def chat(call: Call, body: Chat) -> State:
    """Say something at the table. A host without a seat announces it. A repeat says it twice."""
    if call.token:
        call.limiter.chats.spend((call.match_id, call.token))
    await call.node.store.space.require(keys.partition_of(call.match_id), call.address)
    return await state_after(call, partial(playing.chat, token=call.token, text=body.text))
