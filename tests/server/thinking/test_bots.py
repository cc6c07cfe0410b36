"""A table with a bot at it never hangs."""

import os
import sys
import textwrap

import pytest

from gamenight_server.thinking.pool import JobFailed, Pool
from tests.harness.api import Api
from tests.harness.server import Server
from tests.harness.waiting import eventually


def until_the_bots_turn(ada):
    state = ada.get()
    while state["prompt"]:
        state = ada.answer(state)
    return state


def test_another_node_takes_up_a_bot_whose_node_was_killed(start_server):
    doomed, survivor = start_server(), start_server()
    ada = doomed.api.create(bot_delay_ms=1500)
    socket = ada.via(survivor.api).connect()
    version = until_the_bots_turn(ada)["version"]
    doomed.kill()
    socket.until(lambda state: state["version"] > version + 1)
    assert socket.events[-1]["seat"] == 1
    assert survivor.api.metric("gamenight_overdue_total") >= 1


def test_a_bot_waits_its_delay(api):
    ada = api.create(bot_delay_ms=300)
    handed_over = until_the_bots_turn(ada)["events"][-1]
    moved = ada.get(after=handed_over["version"], wait=30)["events"][0]
    assert moved["time"] - handed_over["time"] >= 0.3


def test_a_seeded_match_against_bots_repeats_exactly(api, other_api):
    guests = [node.create(seats=["open", "bot:easy"], seed="again") for node in (api, other_api)]
    list(api.threads.map(lambda ada: ada.play_out(), guests))
    assert guests[0].get("/record")["moves"] == guests[1].get("/record")["moves"]


BREAKAGES = {
    "error": (True, "raise ValueError('no idea')"),
    "illegal": (True, "return Steal()"),
    "overran": (False, "time.sleep(60)"),
    "died": (False, "os._exit(3)"),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_a_plain_move_is_made_for_a_bot_that_fails(cause, shared_redis, tmp_path):
    quick, breakage = BREAKAGES[cause]
    # Python imports this at start-up, in the server and in each of its processes.
    (tmp_path / "sitecustomize.py").write_text(
        textwrap.dedent(f"""
        import os, time
        from gamenight_ai import BOTS
        from gamenight_games.heckmeck.moves import Steal

        def choose(*_):
            {breakage}

        BOTS["heckmeck"]["easy"].choose, BOTS["heckmeck"]["easy"].quick = choose, {quick}
        """)
    )
    flags = ["--redis-url", f"{shared_redis.url}/1", "--limit", "bot_seconds=0.3"]
    with (
        Server(*flags, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server,
        Api(server.url) as api,
    ):
        host = api.create(seats=["bot:easy", "bot:easy"], seed="broken")
        eventually(lambda: "kept" in [event["type"] for event in host.history()])
        host.post("/abort")
        assert api.metric("gamenight_bot_fallbacks_total", cause=cause) >= 1
        assert cause in [line.get("cause") for line in server.logs]


async def test_a_pools_process_is_out_of_reach_of_ctrl_c_and_not_of_its_niceness():
    pool = Pool(size=1, budget=30)
    thinker = await pool.run(os.getpid)
    assert (os.getpgid(thinker), os.getsid(thinker)) == (thinker, os.getsid(0))
    await pool.close()


async def test_a_pool_goes_on_after_its_process_dies():
    pool = Pool(size=1, budget=30)
    first = await pool.run(os.getpid)
    with pytest.raises(JobFailed, match="ValueError"):
        await pool.run(int, "nine")
    assert await pool.run(os.getpid) == first
    with pytest.raises(JobFailed, match="died"):
        await pool.run(sys.exit, 1)
    assert await pool.run(os.getpid) != first
    await pool.close()
