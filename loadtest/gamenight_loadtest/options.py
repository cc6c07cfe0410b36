"""The load test's own options, which locust also shows on its page and passes to its workers."""

import json
import math
import random
import re
from argparse import SUPPRESS, Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MIX = "solo=6,friends=2,quick=4,rest=2,spectator=3,lobby=1,flaky=2,member=2,reader=1"
KINDS = [pair.partition("=")[0] for pair in MIX.split(",")]
LONGEST_THOUGHT_MS = 30_000  # well within the usual clock, which would play for a slower user
FILL_SECONDS = 15  # that a quick match waits for people
LONGEST_GRACE = 30  # seconds; a locust worker gives its master up after 60


def add_to(parser: Any) -> None:
    add = parser.add_argument  # locust's page would leave out those of an argument group
    add("--mix", default=MIX, help="The weight of each kind of user. Kinds left out don't run.")
    add("--games", default="all", help="The games to play, with commas. `all` asks the server.")
    add("--think-ms", default="200-2000", help="A player's time for a move: a number or a range.")
    add("--bot-delay-ms", type=int, default=600, help="The least time before a bot's move.")
    add("--bot", default="normal", help="The level of the bots that users play against.")
    add("--house-rules", default="{}", help='By game, as JSON: {"farkle": {"target": 2000}}')
    add("--cut-rate", type=float, default=0.1, help="The share of moves that a bad link cuts.")
    add("--stall-seconds", type=float, default=10, help="A match this much overdue has stalled.")
    add("--max-p99-ms", type=float, default=250, help="Fail past this p99 for moves; 0 is never.")
    add("--max-late-ms", type=float, default=2000, help="The same, for the lateness of bots.")
    add("--max-failures", type=int, default=0, help="Fail past this many failures.")

    # Whoever can open locust's page mustn't choose what is written, or what is started.
    def add_to_command(flag: str, text: str, **details: Any) -> None:
        add(flag, help=text, include_in_web_ui=False, **details)

    add_to_command("--find-capacity", "Raise the load until it breaks.", action="store_true")
    add_to_command("--step-seconds", "How long each load is measured for.", type=float, default=8)
    add_to_command("--max-users", "The most that --find-capacity tries.", type=int, default=50_000)
    add_to_command("--out", "A JSON file for the verdict. --find-capacity puts a plot beside it.")
    add_to_command("--server-flags", "For its own server: --server-flags='--workers 2'", default="")
    add_to_command("--own-server", SUPPRESS, action="store_true")  # unless there is a --host


@dataclass(frozen=True)
class Options:
    mix: dict[str, int]
    games: list[str]  # empty for all
    think: tuple[float, float]  # seconds, as are all times here
    bot_delay: float
    bot: str
    house_rules: dict[str, Any]
    cut_rate: float
    stall: float

    @classmethod
    def read(cls, given: Namespace) -> "Options":
        """Raises a `ValueError` that names the option."""
        if not 0 <= given.cut_rate <= 1:
            raise ValueError(f"--cut-rate takes a share from 0 to 1, not {given.cut_rate}")
        _require(given, "stall_seconds", 0.1, 3600)
        _require(given, "step_seconds", 2, 3600)
        _require(given, "bot_delay_ms", 0, 10_000)
        _require(given, "max_users", 1)
        for limit in ("max_p99_ms", "max_late_ms", "max_failures"):
            _require(given, limit, 0)
        return cls(
            mix=_read_mix(given.mix),
            games=[game for game in _listed(given.games) if game != "all"],
            think=_read_range(given.think_ms),
            bot_delay=given.bot_delay_ms / 1000,
            bot=given.bot.strip().lower(),
            house_rules=_read_rules(given.house_rules),
            cut_rate=given.cut_rate,
            stall=given.stall_seconds,
        )

    @property
    def grace(self) -> float:
        """At the end: for the answers that are owed, and as long again for cleaning up."""
        return min(self.stall, LONGEST_GRACE)

    @property
    def quiet(self) -> float:
        """The longest that a sound match goes without a new version."""
        return self.think[1] + max(self.bot_delay, FILL_SECONDS)

    def table(self, game: dict[str, Any], seats: list[str]) -> dict[str, Any]:
        """The request for a match. A game that lacks the bot's level has its usual bot."""
        bot = f"bot:{self.bot}" if self.bot in game["bots"] else "bot"
        return {
            "game": game["id"],
            "seats": [bot if seat == "bot" else seat for seat in seats],
            "options": self.house_rules.get(game["id"]),
            "bot_delay_ms": round(self.bot_delay * 1000),
            "hints": True,  # from which players take the moves that must be composed
        }

    def thought(self) -> float:
        return random.uniform(*self.think)


def out_file(given: Namespace) -> Path | None:
    name = given.out or ("capacity.json" if given.find_capacity else None)
    return Path(name).expanduser() if name else None


def _require(given: Namespace, name: str, least: float, most: float = math.inf) -> None:
    value = getattr(given, name)
    if not least <= value <= most:
        span = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"--{name.replace('_', '-')} must be {span}, not {value}")


def _listed(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _read_mix(text: str) -> dict[str, int]:
    mix = dict.fromkeys(KINDS, 0)
    for pair in _listed(re.sub(r"\s*=\s*", "=", text)):
        kind, equals, weight = pair.partition("=")
        if kind not in mix or (equals and not weight.isdecimal()):
            raise ValueError(f"--mix takes KIND=WEIGHT for {', '.join(KINDS)}; not {pair!r}")
        mix[kind] = int(weight or 1)
    if not any(mix.values()):
        raise ValueError("--mix needs at least one kind of user with a weight above 0")
    return mix


def _read_range(text: str) -> tuple[float, float]:
    ends = [end.strip() for end in str(text).replace("–", "-").split("-")]
    readable = len(ends) <= 2 and all(end.isdecimal() for end in ends)
    if not readable or not int(ends[0]) <= int(ends[-1]) <= LONGEST_THOUGHT_MS:
        raise ValueError(
            f"--think-ms takes a number or a range such as 0-200, up to {LONGEST_THOUGHT_MS}; "
            f"not {text!r}"
        )
    return int(ends[0]) / 1000, int(ends[-1]) / 1000


def _read_rules(text: str) -> dict[str, Any]:
    try:
        rules = json.loads(text or "{}")
    except ValueError:
        rules = None
    if not isinstance(rules, dict) or not all(isinstance(each, dict) for each in rules.values()):
        raise ValueError(f"--house-rules takes a JSON object of options by game, not {text!r}")
    return {game.lower(): options for game, options in rules.items()}
