"""The floor: what the web stack alone costs for gamenight's traffic."""

import asyncio
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from loadtest import servers
from loadtest.bench.driver import SEATS, Seat, Table
from loadtest.bench.targets.target import Target

MOVE = bytes(60)  # about the size of one of gamenight's
MOVES_IN_A_TURN = 7


class FloorSeat(Seat):
    def read(self, frame: bytes) -> None:
        version = int.from_bytes(frame[:4])
        self.updated(version, MOVE if version // MOVES_IN_A_TURN % SEATS == self.number else None)


class Floor(Target):
    frame_bytes = 500  # until gamenight's have been measured

    async def seat(self, table: Table) -> None:
        url = f"{self.url}/{uuid.uuid4()}/{self.frame_bytes}"
        await asyncio.gather(*(FloorSeat(table, number).connect(url) for number in range(SEATS)))


@contextmanager
def floor() -> Iterator[Floor]:
    with servers.serving([sys.executable, "-m", "loadtest.bench.relay"]) as served:
        yield Floor(served)
