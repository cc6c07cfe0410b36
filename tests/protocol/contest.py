"""A contest between bots over the API, whose standings are checked against its records.

python -m tests.protocol.contest [BOTS [ROUNDS [TARGET]]] runs one on a server of its own.
"""

import asyncio
import secrets
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

from gamenight_protocol import BotRunner, Client
from tests.harness.programs import output_of
from tests.harness.server import GAMENIGHT, Server


def banker(enough):
    """Keeps all that it can, and banks so many points."""

    def bot(state):
        moves = state.prompt.moves
        if state.view["rolled"]:
            return max(moves, key=lambda move: len(move["dice"]))
        wanted = {"type": "bank" if state.view["turn_points"] >= enough else "roll"}
        return wanted if wanted in moves else moves[0]

    return bot


async def hold(url, bots, rounds, target):
    """Returns the finished tournament, its records, and how many matches each bot saw end."""
    async with AsyncExitStack() as stack:
        teacher, *clients = [await stack.enter_async_context(Client(url)) for _ in range(bots + 1)]
        tag = secrets.token_hex(3)
        await teacher.account.sign_up(f"Teacher {tag}")
        setup = {"options": {"target": target}, "duplicate": True, "auto": True, "bot_delay_ms": 0}
        contest = await teacher.create_tournament(
            "Contest", "farkle", rounds=rounds, table_size=2, **setup
        )

        async def compete(client, enough):
            await client.account.sign_up(f"Banks {enough} {tag}", bot=True)
            runner = BotRunner(client, banker(enough), "farkle", tournament=contest.id)
            return len([state async for state in runner])

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(compete(it, 50 * n)) for n, it in enumerate(clients, 1)]
            state = await contest.state()
            while len(state.entrants) < bots:
                state = await contest.state(mark=state.mark, wait=30)
            await contest.next_round()
        records = [record async for record in contest.records()]
        return await contest.state(), records, [task.result() for task in tasks]


def check(tournament, records):
    """Works the standings out again from the records alone."""
    points, scores, played = Counter(), Counter(), Counter()
    for record in records:
        assert (record.result.reason, record.result.forfeits) == ("completed", ())
        assert {move.by for move in record.moves} == {"player"}
        places = record.result.places
        for seat, place, score in zip(record.seats, places, record.result.scores, strict=True):
            halves = sum(2 * (other > place) + (other == place) for other in places) - 1
            points[seat.name] += Fraction(halves, 2 * (len(places) - 1))
            scores[seat.name] += score
            played[seat.name] += 1
    totals = {name: (points[name], scores[name]) for name in played}
    assert [line.name for line in tournament.standings if line.name not in totals] == []
    assert len(tournament.standings) == len(totals)
    for line in tournament.standings:
        assert line.points == pytest.approx(float(points[line.name]))
        assert (line.score, line.played) == (scores[line.name], tournament.setup.rounds)
        assert line.played == played[line.name]
        assert line.place == 1 + sum(other > totals[line.name] for other in totals.values())

    seed_of, rounds_of = {record.match: record.seed for record in records}, defaultdict(set)
    for each in tournament.rounds:
        (seed,) = {seed_of[table.match] for table in each.tables}
        rounds_of[seed].add(each.round)
    assert len(rounds_of) == tournament.setup.rounds


def main(bots=32, rounds=100, target=1000):
    with tempfile.TemporaryDirectory() as folder, Server("--data-dir", folder) as server:
        began = time.monotonic()
        tournament, records, seen = asyncio.run(hold(server.url, bots, rounds, target))
        print(f"{len(records)} tables, {sum(len(each.moves) for each in records)} moves")
        print(f"{time.monotonic() - began:.0f} s; the bots' CPU: {time.process_time():.0f} s")
        for line in tournament.standings:
            interval = f"{line.mean:.2f} ({line.low:.2f} to {line.high:.2f})"
            print(line.place, line.name, line.points, interval, "clear" * line.clear_lead)
        check(tournament, records)
        assert seen == [rounds] * bots
        print("The standings agree with the records.")
        export = Path(folder) / "records.ndjson"
        export.write_bytes(msgspec.json.Encoder().encode_lines(records))
        print(output_of(GAMENIGHT, "verify", export, timeout=600))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
