"""A bot that is a player, on a real server."""

import asyncio
import sys
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest
from msgspec.structs import replace

from gamenight_protocol import BotRunner, Client, errors
from gamenight_protocol.client import runner as running
from gamenight_protocol.client.guard import Guard
from tests.harness.players import sign_up
from tests.harness.waiting import PATIENCE, eventually
from tests.protocol.test_client import QUICK_FARKLE, cautious

until = partial(asyncio.to_thread, eventually)


@pytest.fixture
async def start(server, api):
    """Starts a new player's runner. It has `player`, its `task`, and its `finished` matches."""

    @asynccontextmanager
    async def started(bot, player=None, games="farkle", **settings):
        player = player or sign_up(api, bot=True)
        async with Client(server.url, key=player.key) as client:
            runner = BotRunner(client, bot, games, **{"seek": 0} | settings)
            runner.player, runner.finished = player, asyncio.Queue()

            async def run():
                async for state in runner:
                    runner.finished.put_nowait(state)

            runner.task = asyncio.create_task(run())
            yield runner
            runner.task.cancel()
            await asyncio.wait([runner.task])

    async with AsyncExitStack() as stack:
        yield lambda *bot, **settings: stack.enter_async_context(started(*bot, **settings))


def challenge(api, runner, game="farkle", others=("bot:easy",), **fields):
    """By default from a host who doesn't play, so that nothing waits for the test."""
    setup = QUICK_FARKLE if game == "farkle" else {}
    seats = [f"player:{runner.player.name}", *others]
    return sign_up(api).create(game, seats, **setup | fields)


async def next_finished(runner):
    return await asyncio.wait_for(runner.finished.get(), PATIENCE)


async def reason_for_declining(table):
    return (await until(lambda: [e for e in table.history() if e["type"] == "declined"]))[0][
        "reason"
    ]


async def test_it_takes_challenges_and_rematches_and_declines_other_games(start, api):
    runner = await start(cautious)
    assert await reason_for_declining(challenge(api, runner, "heckmeck")) == "I play only farkle."
    ada = challenge(api, runner, others=["open"])
    for _ in range(2):
        result = (await asyncio.to_thread(ada.play_out))["result"]
        assert (result["reason"], result["forfeits"]) == ("completed", [])
        assert (await next_finished(runner)).match == ada.match
        ada = api.guest(ada.post("/rematch"))


@pytest.mark.slow
async def test_a_stuck_decision_holds_up_no_other_match_and_a_full_bot_says_so(start, api):
    stuck, release = set(), threading.Event()

    def bot(state):
        if state.setup.title == "Stuck":
            stuck.add(state.match)
            release.wait()
        return cautious(state)

    runner = await start(bot, at_once=9, think_seconds=10 * PATIENCE)
    try:
        for _ in range(8):
            challenge(api, runner, title="Stuck")
        await until(lambda: len(stuck) == 8)
        free = challenge(api, runner)
        assert (await next_finished(runner)).match == free.match
        challenge(api, runner, title="Stuck")
        await until(lambda: len(stuck) == 9)
        assert "all the matches" in await reason_for_declining(challenge(api, runner))
        runner.finish()
        assert "offline" in await reason_for_declining(challenge(api, runner))
    finally:
        release.set()
    await asyncio.wait_for(runner.task, PATIENCE)
    assert runner.finished.qsize() == 9


async def test_a_match_whose_people_have_walked_off_takes_no_place(start, api, monkeypatch):
    runner = await start(cautious, at_once=1)
    abandoned = challenge(api, runner, others=["reserved"])
    await until(lambda: abandoned.get()["seats"][0]["kind"] == "player")
    monkeypatch.setattr(running, "IDLE_SECONDS", 0)
    assert challenge(api, runner).match == (await next_finished(runner)).match


async def test_every_kind_of_fault_gets_the_cautious_move(start, api, caplog):
    nested = {}
    for _ in range(40):
        nested = {"type": nested}
    faults = [
        lambda: {}["worms"],
        lambda: next(iter(())),
        sys.exit,
        lambda: None,
        lambda: {"type": "keep", "dice": [1] * 6 + [9]},
        lambda: {"type": "keep", "dice": [2]},
        lambda: {"type": object()},
        lambda: {1: 2},
        lambda: nested,
        lambda: {"type": "x" * 100_000},
        lambda: asyncio.sleep(PATIENCE),
    ]
    runner = await start(
        lambda state: faults.pop(0)() if faults else cautious(state), think_seconds=1
    )
    table = challenge(api, runner, options={"target": 4000}, seed="faults")
    assert (await next_finished(runner)).result.reason == "completed"
    assert not faults
    assert {each["by"] for each in table.get("/record")["moves"] if each["seat"] == 0} == {"player"}
    (warning,) = caplog.records
    assert "KeyError('worms')" in warning.getMessage()


@pytest.mark.parametrize(("left", "faults"), [(0.01, 1), (-60, 0)])
async def test_only_a_running_clock_cuts_thinking_short(client, left, faults):
    async def ponder(state):
        await asyncio.sleep(0.1)
        return cautious(state)

    state, guard = (
        await (await client.create("farkle", name="Ada")).state(),
        Guard(ponder, PATIENCE),
    )
    assert await guard.decide(replace(state, deadline=state.time + left)) == cautious(state)
    assert guard.faults == faults


async def test_two_that_seek_meet_in_a_rated_match(start):
    game = "heckmeck"
    pair = [await start(cautious, games=game, seek=1) for _ in range(2)]
    (match,) = await until(
        lambda: [each for each in pair[0].player.me()["matches"] if each["status"] == "playing"]
    )
    state = pair[0].player.at(match["match"]).get()
    assert state["setup"]["rated"]
    assert {seat["player"] for seat in state["seats"]} == {each.player.id for each in pair}
    for each in pair:
        each.finish()
    pair[0].player.at(match["match"]).post("/resign")
    await asyncio.wait_for(asyncio.gather(*(each.task for each in pair)), PATIENCE)


async def test_a_game_that_the_server_lacks_and_a_revoked_key_are_raised(start):
    with pytest.raises(errors.InvalidRequest, match="not 'chess'"):
        await (await start(cautious, games=["Farkle", "chess"])).task
    runner = await start(cautious)
    await until(lambda: runner.player.get(runner.player.path)["online"])
    (device,) = runner.player.get("/v1/me/devices")["devices"]
    runner.player.call("DELETE", f"/v1/me/devices/{device['device']}")
    with pytest.raises(errors.BadToken, match="revoked"):
        await asyncio.wait_for(runner.task, PATIENCE)
