"""A move writes only what it changes, and a match still lasts as long as was promised."""

import asyncio
from collections import Counter

from gamenight_server.settings import Settings
from gamenight_server.store import keys
from gamenight_server.store.store import Store
from tests.harness.waiting import eventually


def test_a_move_writes_its_head_and_its_entry_and_no_more(start_server, own_redis):
    ada, _ = start_server().api.table(turn_seconds=0)
    ada.answer()  # the first makes it a match that is kept for longer
    with own_redis.client.monitor() as monitor:
        ada.answer()
        own_redis.client.echo("moved")
        commands = iter(lambda: monitor.next_command()["command"], "ECHO moved")
        calls = Counter(each.split()[0].upper() for each in commands if ada.match in each)
    assert (calls["SET"], calls["RPUSH"]) == (1, 1)
    assert not calls.keys() & {"PEXPIREAT", "ZADD", "ZREM"}


def test_all_of_a_match_expires_together_and_no_sooner_than_promised(start_server, own_redis):
    ada, _ = start_server("--keep-seconds", 100, "--no-rate-limits").api.table(turn_seconds=0)

    def expiry_after_a_change():
        ada.post("/chat", text="still here")
        (expiry,) = {own_redis.client.pexpiretime(key) for key in keys.of_match(ada.match)}
        return expiry / 1000

    first = expiry_after_a_change()
    eventually(lambda: expiry_after_a_change() > first)
    expiry = expiry_after_a_change()
    assert 99.999 <= expiry - ada.history()[-1]["time"] <= 100.5


def test_charging_an_idle_match_does_not_put_off_a_clock_that_has_just_started(api, shared_redis):
    ada, _ = api.table(turn_seconds=600)
    ada.answer()
    ada.post("/pause")

    async def sweep_while_it_is_unpaused():
        store = Store(Settings(shared_redis.url))
        await store.shards.locate()
        try:
            state = (await store.matches.read(ada.match)).match
            deadline = ada.post("/unpause")["deadline"]
            await store.commits.charge_rent(ada.match, state.expires - 24 * 3600)
            return deadline
        finally:
            await store.shards.close()

    deadline = asyncio.run(sweep_while_it_is_unpaused())
    assert shared_redis.client.zscore(keys.due(keys.partition_of(ada.match)), ada.match) == deadline
