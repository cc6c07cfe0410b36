"""One fault run: play under faults, let the matches end, then check every history."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import uvloop

from tests.chaos import archive, checker, duels, tournaments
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
    duels: int = 10  # at least, where there is a database
    tournaments: int = 1  # likewise
    abuse: float = 0  # the size of abusers' bouts, as a share of the full one
    patience: float = 120  # seconds without a new version, after which a match has hung
    most_seconds: float = 3600  # after which no match starts, whatever is still lacking


@dataclass
class Report:
    breaches: dict = field(default_factory=dict)  # by match, player or tournament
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
        self.counts["rated matches"] += "rated" in history.setup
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
    players = uvloop.run(duels.sign_up(site.url)) if site.database else []
    with Nemesis(site, plan.seed, plan.lanes) as nemesis:
        evening = Evening(site.url, plan, players, nemesis, mob, folder, tell)
        uvloop.run(evening.play())
    (folder / "faults.json").write_text(json.dumps(nemesis.diary))
    report = Report(faults=nemesis.struck, seconds=time.monotonic() - began)
    report.bouts, report.answers_to_abusers = mob.bouts, mob.answers
    for proxy in (site.front, *site.all_redis_proxies, *site.database_proxies):
        report.harm += proxy.harm
        proxy.traps = []
    tokens = dict.fromkeys(evening.duels)
    for match in evening.matches:
        history = History.load(folder / f"{match}.history")
        asyncio.run(asyncio.wait_for(ask_the_server(site.nginx.url, history), 120))
        history.save(folder)
        report.add(history)
        if history.record:
            tokens[match] = history.witnesses[0].token
    if site.database:
        _check_what_lasts(site, evening, tokens, plan.patience, report)
    return report


def _check_what_lasts(site, evening, tokens, patience, report):
    for subject, breach in archive.check(site, tokens, patience):
        report.breaches.setdefault(subject, []).append(breach)
    for held in evening.tournaments:
        if breaches := asyncio.run(tournaments.check(site.nginx.url, held)):
            report.breaches[f"tournament {held.id}"] = breaches
    [(steps,)] = site.database.rows("SELECT count(rating) FROM parts")
    report.counts["rated matches given up at once"] = len(evening.duels)
    report.counts["matches read from the archive"] = len(tokens)
    report.counts["steps of ratings"] = steps
    report.counts["tournaments"] = len(evening.tournaments)


class Evening:
    """All the play. Duels and tournaments go on for as long as any table does."""

    def __init__(self, url, plan, players, nemesis, mob, folder, tell):
        self.matches, self.duels, self.tournaments = [], [], []
        self._url, self._plan, self._players = url, plan, players
        self._nemesis, self._mob, self._folder, self._tell = nemesis, mob, folder, tell
        self._numbers, self._moves, self._tables = itertools.count(), 0, []
        self._closing_time = time.monotonic() + plan.most_seconds

    async def play(self):
        async with asyncio.TaskGroup() as group:
            abuse = group.create_task(self._mob.run())
            self._tables = [
                group.create_task(self._keep_a_table()) for _ in range(self._plan.tables)
            ]
            club = [self._duel(0), self._duel(1), self._hold_tournaments()] if self._players else []
            await asyncio.wait([*self._tables, *map(group.create_task, club)])
            abuse.cancel()

    async def _keep_a_table(self):
        plan, nemesis = self._plan, self._nemesis
        while time.monotonic() < self._closing_time:
            self._note(await play_match(*self._terms(next(self._numbers))))
            all_have_come = nemesis.has_struck(plan.strikes) and all(self._mob.bouts.values())
            if all_have_come and self._moves >= plan.moves:
                return

    async def _duel(self, number):
        random = Random(f"{self._plan.seed}/duels {number}")
        while self._is_on() or len(self.duels) < self._plan.duels:
            self.duels.append(await duels.duel(self._url, self._players, random))

    async def _hold_tournaments(self):
        while self._is_on() or len(self.tournaments) < self._plan.tournaments:
            terms = self._terms(len(self.tournaments))
            self.tournaments.append(await tournaments.hold(*terms, self._note))

    def _terms(self, number):
        plan = self._plan
        return self._url, plan.seed, number, self._players, plan.patience, self._nemesis.count_move

    def _is_on(self):
        return not all(table.done() for table in self._tables)

    def _note(self, history):
        history.save(self._folder)
        self.matches.append(history.match)
        self._moves += _acknowledged(history)
        self._tell(self._moves)


def _acknowledged(history):
    return sum(len(dict(witness.acknowledged)) for witness in history.witnesses)
