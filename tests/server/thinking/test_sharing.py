"""One address's bots and advice leave everybody else's alone."""

import asyncio
import os
import time
from contextlib import contextmanager

import psutil
import pytest

from gamenight_server.thinking.pool import JobFailed, Pool
from tests.harness.api import Api
from tests.harness.waiting import eventually

OPENING = {"center": list(range(21, 37)), "stacks": [[], []], "kept": [], "rolled": []}


def at(server, address):
    return server.api.enter_context(Api(server.url, headers={"X-Forwarded-For": address}))


def shared(start_server, *limits):
    flags = "--trusted-proxy", "127.0.0.1", "--bot-processes", 1, "--limit", ",".join(limits)
    server = start_server(*flags)
    return server, at(server, "192.0.2.1"), at(server, "192.0.2.2")


@contextmanager
def stuck(server):
    """The one process that there is takes for ever over its next job."""
    (thinker,) = server.descendants()
    thinker.suspend()
    try:
        yield
    finally:
        thinker.resume()


def advise(api):
    return api.call("POST", "/v1/games/heckmeck/advice", json={"view": OPENING})


def against_an_expert(api, **options):
    return api.create(
        "farkle", ["open", "bot:expert"], options={"first_seat": 1, **options}, seed="x"
    )


def test_twelve_tables_with_their_own_house_rules_hold_up_no_other_bot(start_server):
    server, greedy, bystander = shared(start_server, "bot_seconds=100")
    assert against_an_expert(greedy).get(until="prompt")["prompt"]
    with stuck(server):
        tables = [against_an_expert(greedy, straight=50 * number) for number in range(12)]
        assert against_an_expert(bystander).get(until="prompt")["prompt"]
        assert not any(table.get()["prompt"] for table in tables)
    assert server.api.metric("gamenight_bot_fallbacks_total") == 0


def test_an_address_has_a_share_of_the_advice_and_the_rest_get_theirs(start_server):
    server, greedy, bystander = shared(start_server, "advice_queue=32")
    advise(greedy)
    with stuck(server):
        flood = [greedy.threads.submit(advise, greedy) for _ in range(32)]
        eventually(lambda: sum(each.done() for each in flood) == 25)
        assert bystander.create().get("/hint")["moves"]
    codes = [each.exception().error["code"] for each in flood if each.exception()]
    assert codes == ["rate_limited"] * 25


def test_a_class_behind_one_address_can_all_ask_at_once(start_server):
    server, *desks = shared(start_server)
    desks = [desks[0], at(server, "192.0.2.1")]
    advise(desks[0])
    with stuck(server):
        asked = [desk.threads.submit(advise, desk) for desk in desks for _ in range(30)]
        eventually(lambda: len(psutil.Process(server.process.pid).net_connections()) > 60)
    assert all(each.result()["moves"] for each in asked)


def test_an_idle_seat_gets_no_more_than_the_bots_pace(start_server):
    api = start_server("--limit", "bot_only_moves_per_second=0.01").api
    api.create(seats=["bot", "bot"]).get(after=1, wait=30)  # takes the only slot for a long while
    ada = api.create(turn_seconds=1, away_after=0)
    timed_out = ada.get(after=ada.get()["version"], wait=30)
    assert "timed_out" in [event["type"] for event in ada.history()]
    assert ada.get(after=timed_out["version"], wait=2.5)["events"] == []


def test_the_pace_is_shared_between_addresses_and_not_between_tables(start_server):
    _, greedy, bystander = shared(start_server, "bot_only_moves_per_second=40")
    tables = [greedy.create(seats=["bot", "bot"]) for _ in range(20)]

    def moves():
        return sum(table.get()["version"] for table in tables)

    before, own = moves(), bystander.create(seats=["bot", "bot"], seed="x").connect()
    own.until(lambda state: state["version"] > 30)
    assert moves() - before < 30 * 20 / 3  # table by table, it would be twenty to one


async def test_a_budget_includes_the_wait_behind_ones_own_jobs():
    pool = Pool(size=1, budget=2)
    first = await pool.run(os.getpid)
    jobs = [pool.run(time.sleep, 0.6) for _ in range(8)]
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    assert outcomes[0] is None
    assert [each.cause for each in outcomes[4:]] == ["waited"] * 4
    assert await pool.run(os.getpid) == first  # the job that had begun was let finish
    await pool.close()


async def test_no_budget_is_spent_on_the_wait_behind_other_addresses():
    pool = Pool(size=1, budget=1)
    await asyncio.gather(*(pool.run(os.getpid, address=each) for each in "ab"))
    crowd = [pool.run(time.sleep, 0.4, address=f"other {number}") for number in range(8)]
    *_, last = await asyncio.gather(*crowd, pool.run(abs, -1, address="bystander"))
    assert last == 1
    with pytest.raises(JobFailed, match="overran"):
        await pool.run(time.sleep, 60, address="bystander")
    await pool.close()


async def test_an_address_keeps_to_its_own_process():
    pool = Pool(size=1, budget=30)
    own = await asyncio.gather(*(pool.run(os.getpid, address=each) for each in "ab"))
    assert [await pool.run(os.getpid, address=each) for each in "abab"] == own * 2
    assert own[0] != own[1]
    await pool.close()
