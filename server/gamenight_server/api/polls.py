"""States as REST answers, at once or after a long poll."""

from gamenight_protocol.errors import RateLimited, Unavailable
from gamenight_protocol.messages import State
from gamenight_protocol.requests import MAX_WAIT, Follow
from gamenight_server import metrics
from gamenight_server.api.call import Call
from gamenight_server.api.waiting import wait_for
from gamenight_server.live.poll import Condition, Poll, awaited
from gamenight_server.match import access, present
from gamenight_server.play.errands import Command
from gamenight_server.store.news import News


async def state_after(call: Call, command: Command) -> State:
    """Carry a command out, and answer with the state that it leaves, even if it voids the token."""
    match = (await call.node.referee.change(call.match_id, command, call.address)).match
    seat = access.seat_of(match, call.token)
    return present.state(match, seat, (), call.node.clock.now(), with_setup=True)


async def poll_state(call: Call, query: Follow) -> State:
    if _patience(query):
        return _page(call, await _poll(call, query, query.after, None))
    return _page(call, await _read(call, query.after, query.mark))


async def state_after_move(call: Call, query: Follow, moved: News, decision: int) -> State:
    """The answer to a move, or to its repeat. Its events start with the move's, or at `after`."""
    seat = access.player(moved.match, call.token)
    last = moved.match.last[seat]
    after = last.version if last and query.after is None else query.after
    condition = awaited(query, moved.match, seat, moved=True) if _patience(query) else None
    entries, base = moved.entries, moved.base
    try:
        if condition and not condition(moved.match):
            news = await _poll(call, query, after, condition)
        elif entries and after == entries[0].version - 1 and query.mark in (None, base):
            news = moved  # the commit holds all that was asked for
        else:
            news = await _read(call, after, query.mark)
    except RateLimited as error:  # which would say that the move, which is saved, was not
        raise Unavailable(error.message, retry_after=error.retry_after) from None
    return _page(call, news, ack=decision)


def _patience(query: Follow) -> float:
    if query.wait is None:
        return MAX_WAIT if query.until else 0
    return min(query.wait, MAX_WAIT)


async def _poll(call: Call, query: Follow, after: int | None, condition: Condition | None) -> News:
    node, match_id, poll = call.node, call.match_id, Poll(call.token, call.address)
    audience = node.hub.audience(match_id)
    node.hub.enter(match_id, poll)
    try:
        news = await node.hub.read(match_id, poll, after, query.mark)
        seat = access.viewer(news.match, call.token)
        moved = condition is not None
        condition = condition or awaited(query, news.match, seat, moved=False)
        if news.reset or news.more or condition(news.match):
            return news
        poll.wait_for(condition)
        if seat is None:
            call.limiter.admit_spectator(audience)
        if moved and not call.limiter.has_room_for(call.address):
            return news  # a refusal would say that the move, which is saved, was not
        with call.limiter.watching(call.address), metrics.POLLS.track_inprogress():
            await wait_for(call, poll.over, _patience(query))
    finally:
        node.hub.leave(match_id, poll)
    return await _read(call, after, query.mark or news.match.mark)


async def _read(call: Call, after: int | None, mark: str | None) -> News:
    return await call.node.matches.read(call.match_id, after, mark, call.address)


def _page(call: Call, news: News, ack: int | None = None) -> State:
    match, now = news.match, call.node.clock.now()
    extras = present.extras(match, ack, news.more, news.reset, with_setup=True)
    return present.Scene(match, news.entries, now).state(access.viewer(match, call.token), extras)
