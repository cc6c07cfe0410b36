"""akochan's dialect, in which a call or a riichi comes with its discard."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gamenight_cli.mjai.bridge import Bridge

COMMAND = ["--", sys.executable, "-I", "-S", Path(__file__).with_name("piped_bot.py"), "{seat}"]
ONE_HAND = ["--length", "hand", "--seed", "pipe", "--export", "-"]
# Answers every event that it may act on with its argument.
PARROT = "import sys\nfor line in sys.stdin: 'can_act' in line or print(sys.argv[1], flush=True)"


def own_pons(ran):
    log = map(json.loads, ran.stdout.splitlines())
    return [event for event in log if event["type"] == "pon" and event["actor"] == 0]


def test_the_dialect_is_found_and_a_call_is_followed_by_its_discard(mjai):
    ran = mjai(*ONE_HAND, *COMMAND)
    assert ran.exit_code == 0, ran.stderr
    assert own_pons(ran)


def test_a_call_without_its_discard_is_a_fault_and_no_wait(mjai):
    ran = mjai(*ONE_HAND, "--dialect", "pipe", *COMMAND, "terse")
    assert ran.stderr.count("had named no discard to follow this pon") == len(own_pons(ran)) > 0
    assert "Finished in place" in ran.stderr


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ({"type": "reach", "actor": 0}, {"type": "dahai", "pai": "1m"}),
        ({"type": "kakan", "actor": 2, "pai": "3p"}, {"type": "hora"}),
    ],
    ids=["its own riichi", "another's kan"],
)
async def test_where_the_bot_is_silent_the_bridge_does_not_wait(event, expected):
    plan = [{"type": "reach"}, {"type": "dahai", "pai": "1m"}]
    bridge = Bridge([sys.executable, "-IS", "-c", PARROT, json.dumps(plan)], "pipe", 10, print)
    state = SimpleNamespace(seats=[], setup=SimpleNamespace(options={"length": "east"}))
    state.seats = [SimpleNamespace(name="Ada")] * 4
    decision = SimpleNamespace(seat=0)
    try:
        bridge._history += [{"type": "start_kyoku"}, {"type": "tsumo", "actor": 0, "pai": "1m"}]
        assert await bridge._ask(state, decision) == plan[0]
        bridge._history.append(event)
        assert await bridge._ask(state, decision) == expected
    finally:
        await bridge._stop()
