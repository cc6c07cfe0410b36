"""Places go to whoever has used them least."""

import asyncio
import math

import pytest

from gamenight_protocol.errors import RateLimited
from gamenight_server.tester import TESTER
from gamenight_server.turns import Turns


async def test_a_light_user_waits_for_no_round_of_the_heavy_ones():
    turns, served = Turns(1, 1, math.inf, "jobs"), []

    async def job(address):
        async with turns.turn(address):
            served.append(address)
            if len(served) == 4:
                jobs.create_task(job("light"))
            await asyncio.sleep(0.01)

    async with asyncio.TaskGroup() as jobs:
        for address in "aaabbbccc":
            jobs.create_task(job(address))
    assert served[:3] == ["a", "b", "c"]
    assert served[4] == "light"


async def test_one_who_gives_up_leaves_the_line():
    turns = Turns(1, 1, 1, "jobs")

    async def job():
        async with turns.turn("a"):
            return "served"

    async with turns.turn("a"):
        first = asyncio.create_task(job())
        await asyncio.sleep(0)
        with pytest.raises(RateLimited):
            await job()
        first.cancel()
        await asyncio.wait([first])
        second = asyncio.create_task(job())
        await asyncio.sleep(0)
    assert await second == "served"


async def test_an_address_rests_after_its_turn_while_another_has_the_place():
    turns, served = Turns(1, 1, math.inf, "reads", rest=50), []

    async def job(address):
        async with turns.turn(address):
            served.append(address)
            await asyncio.sleep(0.02)

    await job("heavy")
    async with asyncio.TaskGroup() as jobs:
        jobs.create_task(job("heavy"))
        await asyncio.sleep(0)
        jobs.create_task(job("light"))
    assert served == ["heavy", "light", "heavy"]


async def test_a_load_test_holds_all_the_places_but_one_addresss_share():
    turns, inside, done = Turns(8, 2, math.inf, "queries"), [], asyncio.Event()

    async def job(address):
        async with turns.turn(address):
            inside.append(address)
            await done.wait()

    async with asyncio.TaskGroup() as jobs:
        for address in [TESTER] * 9 + ["person"] * 3:
            jobs.create_task(job(address))
        await asyncio.sleep(0.01)
        at_once = list(inside)
        done.set()
    assert at_once == [TESTER] * 6 + ["person"] * 2
