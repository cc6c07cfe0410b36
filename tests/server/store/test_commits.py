"""A move writes only what it changes, and a match still lasts as long as was promised."""

from gamenight_server.store import keys
from tests.harness.waiting import eventually


def test_a_move_writes_its_head_and_its_entry_and_no_more(start_server, own_redis):
    ada, _ = start_server().api.table(turn_seconds=0)
    ada.answer()  # the first makes it a match that is kept for longer
    redis = own_redis.client
    redis.config_resetstat()
    ada.answer()
    calls = {name: stats["calls"] for name, stats in redis.info("commandstats").items()}
    assert (calls["cmdstat_set"], calls["cmdstat_rpush"]) == (1, 1)
    assert not calls.keys() & {"cmdstat_pexpireat", "cmdstat_zadd", "cmdstat_zrem"}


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
