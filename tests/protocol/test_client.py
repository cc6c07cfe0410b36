"""The Python client against a real server, through a link that fails on request."""

import asyncio
from collections import Counter

import pytest

from gamenight_protocol import Client, errors
from tests.compatibility.snapshots import dump_keys, restore_keys
from tests.harness.proxy import Proxy
from tests.harness.redis_server import free_port
from tests.harness.waiting import PATIENCE

QUICK_FARKLE = {"options": {"target": 1000}, "bot_delay_ms": 0}
ROLL = {"type": "roll"}


def cautious(state):
    return state.prompt.moves[-1]


async def test_the_routes_around_a_match(client):
    assert await client.is_alive()
    assert await client.is_ready()
    assert "farkle" in [game.id for game in await client.games()]
    host = await client.create("farkle", ["open", "reserved", "open"], name="Ada", public=True)
    assert host.id in [listing.match async for listing in client.lobby(status="waiting")]
    guest = await client.join(host.id, "Grace", key=host.invites[0].key)
    assert guest.seat == 1
    await guest.leave()
    assert (await host.abort()).result.reason == "abandoned"
    first, second = [await client.quick_match("farkle", name, size=11) for name in ("A", "B")]
    assert (first.id, first.seat + 1) == (second.id, second.seat)


async def test_the_routes_of_a_match(client):
    ada = await client.create("farkle", ["open", "open"], name="Ada", hints=True, **QUICK_FARKLE)
    state = await ada.start()
    assert (await ada.hint()).moves[0].move == ROLL
    assert (await client.advice("farkle", state.view)).moves[0].move == ROLL
    assert (await ada.chat("Hello")).version == (await ada.resume()).version == state.version + 1
    while not state.result:
        state = await ada.move(state, cautious(state), until="prompt")
    own_moves = [each for each in (await ada.record()).moves if each.seat == 0]
    assert len(own_moves) == state.answered >= len((await ada.review()).decisions)
    assert (await ada.replay())[-1].view == state.view
    again = await ada.rematch()
    assert (await client.match(ada.id, f"{ada.token}\n").state()).rematch == again.id


async def test_a_refusal_is_raised_as_its_class_with_its_details(client):
    with pytest.raises(errors.InvalidRequest) as caught:
        await client.create("farkle", options={"target": 7})
    assert caught.value.field == "options.target"
    ada = await client.create("farkle", name="Ada")
    with pytest.raises(errors.IllegalMove) as caught:
        await ada.play(lambda state: {"type": "bank"})
    assert caught.value.rule
    assert (await ada.state()).prompt.decision == 1
    with pytest.raises(errors.BadToken):
        await client.match(ada.id, "wrong").play(cautious)
    with pytest.raises(errors.NotFound):
        await client.match("../../healthz").state()


async def test_a_server_that_is_not_there_is_raised_when_patience_ends():
    async with Client(f"http://127.0.0.1:{free_port()}", patience=0.2) as client:
        assert not await client.is_alive()
        with pytest.raises(errors.Unreachable, match="no answer from"):
            await client.games()


@pytest.mark.parametrize("mishap", [Proxy.lose_request, Proxy.lose_reply])
async def test_each_request_is_carried_out_once_when_it_goes_astray(client, link, mishap):
    for marker in (b"POST /v1/matches ", b"/join", b"/start", b"/moves", b"/leave", b"/abort"):
        mishap(link, marker)
    ada = await client.create("heckmeck", ["open"] * 3, name="Ada", bot_delay_ms=10_000)
    grace = await client.join(ada.id, "Grace")
    await ada.move(await ada.start(), ROLL)
    await grace.leave()
    events = Counter(event["type"] for event in (await ada.state(after=0)).events)
    assert (events["started"], events["rolled"], events["left"], grace.seat) == (1, 1, 1, 1)
    assert (await (await client.create("heckmeck")).abort()).result.reason == "abandoned"


async def test_chat_is_never_sent_twice(client, link):
    ada = await client.create("heckmeck", name="Ada")
    link.lose_reply(b"/chat")
    with pytest.raises(errors.Unavailable):
        await ada.chat("Once")
    assert [event["type"] for event in (await ada.state(after=0)).events].count("chat") == 1


async def test_a_bot_is_asked_once_for_each_decision_and_misses_no_event(client, link):
    ada = await client.create("heckmeck", ["open", "bot:easy"], name="Ada", bot_delay_ms=0)
    link.lose_reply(b"/ws ")
    link.lose_reply(2)
    for mishap in (Proxy.lose_request, Proxy.lose_reply, Proxy.swallow_reply):
        mishap(link, 4)
    asked, events = [], []

    async def bot(state):
        asked.append(state.prompt.decision)
        events.extend(state.events)
        if len(asked) % 9 == 0:
            await asyncio.to_thread(link.cut)
        return cautious(state)

    last = await ada.play(bot)
    assert asked == list(range(1, last.answered + 1))
    assert [*events, *last.events] == list((await ada.state(after=0)).events)


async def test_a_bot_that_the_clock_has_sent_away_takes_its_seat_back(client):
    setup = {"turn_seconds": 1, "away_after": 1, **QUICK_FARKLE}
    ada = await client.create("farkle", ["open", "bot:easy"], name="Ada", **setup)

    async def dozes_once(state):
        if state.prompt.decision == 1:
            await ada.state(after=state.version, wait=30)
        return cautious(state)

    assert (await ada.play(dozes_once)).result.reason == "completed"
    kinds = [event["type"] for event in (await ada.state(after=0)).events]
    assert kinds.index("away") < kinds.index("resumed")


async def test_a_bot_keeps_nobody_waiting_between_hands(client):
    setup = {"options": {"hands": 2}, "break_seconds": 3600, "bot_delay_ms": 0, "seed": "break"}
    bot = await client.create("rummikub", ["open", "open"], name="Bot", **setup)
    ada = await client.join(bot.id, "Ada")
    async with asyncio.timeout(PATIENCE), ada.connect() as connection:
        playing = asyncio.create_task(bot.play(cautious))
        async for state in connection:
            if state.on_break and bot.seat in state.on_break.ready:
                break
            if state.prompt and not state.on_break:
                await connection.move(state, cautious(state))
        assert state.on_break
        await ada.resign()
        await playing


async def test_a_long_history_comes_whole_over_rest_and_over_a_socket(client):
    ada = await client.create("heckmeck", name="Ada")
    async with asyncio.timeout(60):
        for _ in range(13):
            await asyncio.gather(*(ada.chat("Hello") for _ in range(40)))
    async with ada.connect() as connection:
        states = await connection.receive(), await ada.state(after=0)
    for state in states:
        assert state.version > 500
        assert not state.more
        assert {event["version"] for event in state.events} == set(range(1, state.version + 1))


async def test_a_rate_limit_is_waited_out_without_hammering(start_server):
    node = start_server("--limit", "matches_per_minute=30")
    async with Client(node.url) as client:
        while not node.api.metric("gamenight_refusals_total", code="rate_limited"):
            assert await client.create("heckmeck")
    assert node.api.metric("gamenight_refusals_total", code="rate_limited") == 1


async def test_a_history_that_redis_has_lost_is_a_reset(own_redis, start_server):
    async with Client(start_server().url) as client:
        ada = await client.create("heckmeck", name="Ada")
        kept, backup = await ada.state(after=0), dump_keys(own_redis.client)
        async with ada.connect() as connection:
            await connection.move(await connection.receive(), ROLL)
            lost = await connection.receive()
            with own_redis.client.pipeline() as at_once:
                restore_keys(at_once.flushall(), backup)
                at_once.execute()
            state = await connection.receive()
            assert (state.reset, state.events, state.prompt) == (True, kept.events, kept.prompt)
            with pytest.raises(errors.StaleDecision):
                await connection.move(lost, cautious(lost))
            await connection.move(state, ROLL)
