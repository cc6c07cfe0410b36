"""An mjai bot that discards what it draws, and goes wrong on request.

scripted_bot.py DIALECT DIARY [FAULT]

It appends what it hears to the file DIARY. The fault strikes at its third draw, once, or with
`always-` before its name at every draw from then on. After `ruin`, it answers nothing.
"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

DIALECT, DIARY, FAULT = sys.argv[1], Path(sys.argv[2]), "".join(sys.argv[3:])
STRUCK = DIARY.with_suffix(".struck")


def go_wrong(answer):
    STRUCK.touch()
    match FAULT.removeprefix("always-"):
        case "crash":
            sys.exit(3)
        case "stall":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
            STRUCK.write_text(f"{os.getpid()} {child.pid}")
            threading.Event().wait(120)
        case "chatter":
            print("thinking\x1b[2J")
        case "flood":
            print("x" * 2_000_000)
        case "no tile":
            return answer | {"pai": "1z"}
        case "false win":
            return {"type": "hora", "actor": answer["actor"], "target": answer["actor"]}
        case "pass":
            return {"type": "none"}
        case "other player":
            return answer | {"actor": (answer["actor"] + 1) % 4}
        case "figures":
            return answer | {"meta": {"q_values": [0.5], "mask_bits": 1}}
        case "loose":
            return answer | {"pai": answer["pai"].swapcase(), "tsumogiri": False, "meta": {"q": 1}}
    return answer


def main():
    player, draws = None, 0
    print("\ufeffScripted bot, version 1", flush=True)
    for line in sys.stdin:
        events = json.loads(line)
        if isinstance(events, list) != (DIALECT == "batch"):
            sys.exit("that is not my dialect")
        events = events if DIALECT == "batch" else [events]
        with DIARY.open("a") as diary:
            diary.writelines(json.dumps([os.getpid(), event]) + "\n" for event in events)
        player = next((event["id"] for event in events if "id" in event), player)
        draws += sum(event["type"] == "tsumo" and event["actor"] == player for event in events)
        if FAULT == "ruin" and draws >= 3:
            sys.exit(3)
        last, answer = events[-1], {"type": "none"}
        if last["type"] == "tsumo" and last["actor"] == player:
            answer = {"type": "dahai", "actor": player, "pai": last["pai"], "tsumogiri": True}
            if FAULT and draws >= 3 and (FAULT.startswith("always-") or not STRUCK.exists()):
                answer = go_wrong(answer)
        could_act = "pai" in last and last.get("can_act", True)
        if DIALECT != "quiet" or could_act:
            print(json.dumps(answer), end="\r\n", flush=True)


main()
