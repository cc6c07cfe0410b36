"""A node under a Redis ACL."""

import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from gamenight_server.settings import CannotStart, Risks
from gamenight_server.store import keys, scripts
from gamenight_server.store.redis.address import Address
from gamenight_server.store.redis.checkup import ACL_RULE, inspect
from tests.faults.club import assert_players_are_served
from tests.faults.players import (
    assert_has_seen_everything,
    insisting,
    is_ready,
    make_moves,
    start_node,
    table_of_two,
    to_move,
)
from tests.harness.api import refused
from tests.harness.databases import Sqlite
from tests.harness.waiting import eventually

MANUAL = Path(__file__).parents[3] / "docs" / "deploying.md"
DOCUMENTED = re.search(r"^~gn:.*", MANUAL.read_text(), re.MULTILINE)[0]
IN_SCRIPTS = {
    name.decode().lower().replace("pubsub", "pubsub|shardnumsub")
    for source in scripts.SOURCES.values()
    for name in re.findall(rb"redis\.p?call\('(\w+)'", source)
}
SENT = {"eval", "evalsha", "ping", "time", "wait", "scan", "ssubscribe", "sunsubscribe", "zmscore"}
OPTIONAL = {"hello", "info", "config|get", "client|setinfo"}


def grant(redis, rule):
    """Returns the user's URL."""
    redis.client.execute_command("ACL", "SETUSER", "game", *rule.split(), "on", ">secret")
    return redis.url.replace("//", "//game:secret@")


def remarks_under(redis, rule):
    return inspect(Address(grant(redis, f"reset {rule}")), Risks())


@pytest.fixture
def node_under(own_redis):
    with ExitStack() as stack:
        yield lambda rule, *flags: start_node(stack, grant(own_redis, rule), *flags)


@pytest.mark.slow
def test_the_documented_rule_is_enough_for_matches_and_players(own_redis, node_under, tmp_path):
    assert DOCUMENTED == ACL_RULE
    first, second = (node_under(DOCUMENTED, "--database-url", Sqlite(tmp_path).url) for _ in "12")
    assert_players_are_served(first.api, second.api)
    ada = first.api.create("farkle", options={"target": 500}, public=True)
    watcher = ada.spectator.via(second.api)
    socket = watcher.connect()
    ada.post("/chat", text="Good luck")
    assert second.api.call("GET", "/v1/matches")["matches"]
    assert ada.play_out()["result"]["reason"] == "completed"
    assert_has_seen_everything(socket, watcher)
    assert watcher.get("/record")["moves"]
    assert ada.post("/rematch")["match"]
    assert second.api.call("POST", "/v1/quickmatch", json={"game": "farkle", "name": "Grace"})

    counted = own_redis.client.info("commandstats")
    used = {name.removeprefix("cmdstat_") for name in counted if not name.startswith("cmdstat_acl")}
    assert used <= IN_SCRIPTS | SENT | OPTIONAL | {"auth", "client|maint_notifications"}
    assert own_redis.client.acl_log() == []
    assert not [line for line in first.logs + second.logs if line["level"] != "info"]


def test_without_dangerous_commands_it_serves_and_says_what_it_trusts(node_under):
    node = node_under("~* &* +@all -@dangerous")
    assert len(make_moves(table_of_two(node), 3)) == 3
    assert "taken on trust: appendonly yes, appendfsync always" in node.output
    assert "an ACL needs +info" in node.output


async def test_any_right_that_is_missing_is_named_at_the_start(own_redis):
    lacks = {f"{DOCUMENTED} -{command}": f"+{command}" for command in IN_SCRIPTS | SENT} | {
        f"{DOCUMENTED} -@pubsub": "+ssubscribe",
        f"{DOCUMENTED} -@scripting": "+eval",
        DOCUMENTED.replace("&gn:*", ""): "&gn:*",
        DOCUMENTED.replace("~gn:*", "~other:*"): "~gn:*",
        DOCUMENTED.replace("~gn:*", "%R~gn:*"): "~gn:*",
    }
    for rule, right in lacks.items():
        with pytest.raises(CannotStart, match="denies its user") as refusal:
            await remarks_under(own_redis, rule)
        assert right in re.search("user (.*): the ACL", str(refusal.value))[1].split(), rule
    assert own_redis.client.dbsize() == 0


@pytest.mark.slow
def test_a_right_that_is_taken_away_later_is_named_and_leaves_nothing_half_saved(
    own_redis, node_under
):
    node, client = node_under(DOCUMENTED), own_redis.client

    def stored():
        lasting = (key for key in client.keys("*") if not re.search(b":(stirred|share:.*)$", key))
        return {key: client.dump(key) for key in lasting}

    for command in ("set", "zadd", "zrem", "rpush", "getrange", "pubsub|shardnumsub", "pexpireat"):
        players = table_of_two(node, turn_seconds=600)
        player, state = to_move(players)
        before = stored()
        grant(own_redis, f"-{command}")
        # Few moves put a match's expiry off.
        request = node.api.create if command == "pexpireat" else partial(player.answer, state)
        with refused("unavailable"):
            request()
        eventually(lambda: f"denies its user +{command}" in node.output)  # noqa: B023
        assert not is_ready(node)
        assert stored() == before, command

        grant(own_redis, f"+{command}")
        assert insisting(lambda: player.answer(state))["version"] == state["version"] + 1  # noqa: B023
        assert client.llen(keys.of_match(player.match)[2]) == state["version"] + 2
