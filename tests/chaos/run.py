"""One fault run: play under faults, let the matches end, then check every history."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field

import uvloop

from tests.chaos import checker
from tests.chaos.abusers import Mob
from tests.chaos.history import History
from tests.chaos.nemesis import Nemesis
from tests.chaos.tables import ask_the_server, play_match


@dataclass(frozen=True)
class Plan:
    """Matches start until there are `moves`, `strikes` of each fault and a bout of each abuse."""

    seed: str
    moves: int  # acknowledged to clients
    tables: int  # matches at once
    lanes: tuple
    strikes: int = 1
    abuse: float = 0  # the size of abusers' bouts, as a share of the full one
    patience: float = 120  # seconds without a new version, after which a match has hung
    most_seconds: float = 3600  # after which no match starts, whatever is still lacking


@dataclass
class Report:
    breaches: dict = field(default_factory=dict)  # by match
    matches: Counter = field(default_factory=Counter)  # by game
    counts: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    harm: Counter = field(default_factory=Counter)
    bouts: Counter = field(default_factory=Counter)  # by abuse
    answers_to_abusers: Counter = field(default_factory=Counter)  # by status
    longest_stall: float = 0
    seconds: float = 0

    @property
    def kinds(self):
        return {breach.kind for breaches in self.breaches.values() for breach in breaches}

    def add(self, history):
        if breaches := checker.check(history):
            self.breaches[history.match] = breaches
        self.matches[history.setup["game"]] += 1
        self.counts["recorded moves"] += len(history.record["moves"]) if history.record else 0
        self.counts["acknowledged moves"] += _acknowledged(history)
        self.counts["timeouts"] += sum(event["type"] == "timed_out" for event in history.events)
        for witness in history.witnesses:
            seen = witness.seen
            self.counts["states checked"] += len(witness.states)
            self.counts[f"{witness.transport} clients"] += 1
            self.counts["hints"] += sum(message["type"] == "hint" for message in seen)
            self.counts.update(message["code"] for message in seen if message["type"] == "error")
        times = [event["time"] for event in history.events if event["type"] != "joined"]
        stalls = (later - earlier for earlier, later in itertools.pairwise(times))
        self.longest_stall = max(self.longest_stall, max(stalls, default=0))


def run(site, plan, folder, tell=lambda moves: None):
    """The histories, and when each fault struck, are left in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    began, mob = time.monotonic(), Mob(site.nginx.port, plan.abuse)
    with Nemesis(site, plan.seed, plan.lanes) as nemesis:
        matches = uvloop.run(_play(site.url, plan, nemesis, mob, folder, tell))
    (folder / "faults.json").write_text(json.dumps(nemesis.diary))
    report = Report(faults=nemesis.struck, seconds=time.monotonic() - began)
    report.bouts, report.answers_to_abusers = mob.bouts, mob.answers
    report.harm = sum((proxy.harm for proxy in (site.front, *site.all_redis_proxies)), Counter())
    for proxy in site.all_redis_proxies:
        proxy.traps = []
    for match in matches:
        history = History.load(folder / f"{match}.history")
        asyncio.run(asyncio.wait_for(ask_the_server(site.nginx.url, history), 120))
        history.save(folder)
        report.add(history)
    return report


async def _play(url, plan, nemesis, mob, folder, tell):
    numbers, matches, moves = itertools.count(), [], 0
    closing_time = time.monotonic() + plan.most_seconds

    async def keep_a_table():
        nonlocal moves
        while time.monotonic() < closing_time:
            number = next(numbers)
            history = await play_match(url, plan.seed, number, plan.patience, nemesis.count_move)
            history.save(folder)
            matches.append(history.match)
            moves += _acknowledged(history)
            tell(moves)
            if nemesis.has_struck(plan.strikes) and all(mob.bouts.values()) and moves >= plan.moves:
                return

    async with asyncio.TaskGroup() as group:
        abuse = group.create_task(mob.run())
        await asyncio.wait([group.create_task(keep_a_table()) for _ in range(plan.tables)])
        abuse.cancel()
    return matches


def _acknowledged(history):
    return sum(len(dict(witness.acknowledged)) for witness in history.witnesses)
