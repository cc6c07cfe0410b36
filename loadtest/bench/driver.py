"""Plays tables on any target for little CPU, and checks every update on every socket."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

SEATS = 4
PATIENCE = 60  # seconds without an update, after which the target has stalled


class Broken(Exception):
    """The target has done something wrong, so its figures are worth nothing."""


class Seat(WSListener):
    """One socket. A target's subclass speaks its protocol, and calls `updated`."""

    frame_type = WSMsgType.BINARY

    def __init__(self, table: "Table", number: int | None) -> None:
        self.table = table
        self.number = number  # None for a spectator
        self.version: int | None = None
        self.awaited: int | None = None  # the version that its own move will make
        self.greeted = asyncio.get_running_loop().create_future()
        table.seats.append(self)

    def greet(self) -> None:
        """Say whatever the protocol opens with."""

    def read(self, frame: bytes) -> None:
        raise NotImplementedError

    async def connect(self, url: str) -> None:
        url = f"ws{url.removeprefix('http')}"
        await ws_connect(lambda: self, url, websocket_handshake_timeout=PATIENCE)
        await asyncio.wait_for(self.greeted, PATIENCE)

    def send(self, frame: bytes) -> None:
        self.transport.send(self.frame_type, frame)

    def updated(self, version: int, move: bytes | None) -> None:
        """Note a version, with the frame that answers it if this seat is to move."""
        table = self.table
        if self.version is None:
            table.version = version
            self.greeted.set_result(None)
        elif version != self.version + 1 or version > table.version or table.lap is None:
            raise Broken(f"version {version} came after {self.version}")
        else:
            table.lap.arrived(self, version)
        self.version = version
        if move is not None:
            table.next = self, move
            if table.lap:
                table.lap.prompted(table)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport
        self.greet()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type is self.frame_type:
            if lap := self.table.lap:
                lap.bytes += frame.payload_size
            try:
                self.read(frame.get_payload_as_bytes())
            except Exception as error:
                self._fail(error)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self.table.closed:
            self._fail(Broken("a socket was closed"))

    def _fail(self, error: Exception) -> None:
        self.table.fault = self.table.fault or error
        if not self.greeted.done():
            self.greeted.set_exception(error)
        elif self.table.lap:
            self.table.lap.end()


class Table:
    def __init__(self) -> None:
        self.seats: list[Seat] = []
        self.version = 0  # that the last move sent will make
        self.sent_at: dict[int, float] = {}  # when each version's move was sent
        self.next: tuple[Seat, bytes] | None = None  # who is to move, and with what frame
        self.lap: Lap | None = None
        self.finished = False
        self.closed = False
        self.fault: Exception | None = None

    def finish(self) -> None:
        self.finished = True
        if self.lap:
            self.lap.end()

    def close(self) -> None:
        self.closed = True
        for seat in self.seats:
            with suppress(AttributeError):  # it never connected
                seat.transport.disconnect(graceful=False)


class Lap:
    """All tables play at once, until the time is up or one of them has made its share of moves.

    So the number of tables in play never falls, and no match is set up on the clock.
    """

    def __init__(self, tables: Sequence[Table], think: float, moves_each: int) -> None:
        """Each move waits for a random time of up to `think` seconds."""
        self.moves = 0
        self.bytes = 0
        self.acks: list[float] = []  # seconds from each move to its own seat's update
        self._tables = tables
        self._think = think
        self._last_versions = {table: table.version + moves_each for table in tables}
        self._owed = 0  # updates that the moves so far must still bring
        self._loop = asyncio.get_running_loop()
        self._over = asyncio.Event()
        self._settled = asyncio.Event()

    async def run(self, seconds: float) -> None:
        for table in self._tables:
            table.lap = self
            if table.next:
                self.prompted(table)
        timer = self._loop.call_later(seconds, self.end)
        await self._over.wait()
        timer.cancel()
        await self._settle()
        for table in self._tables:
            table.lap = None

    def end(self) -> None:
        self._over.set()

    def prompted(self, table: Table) -> None:
        if table.version >= self._last_versions[table]:
            self.end()
        elif self._think:
            self._loop.call_later(random.random() * self._think, self._move, table)
        else:
            self._move(table)

    def arrived(self, seat: Seat, version: int) -> None:
        if version == seat.awaited:
            self.acks.append(time.perf_counter() - seat.table.sent_at[version])
        self._owed -= 1
        if not self._owed and self._over.is_set():
            self._settled.set()

    def _move(self, table: Table) -> None:
        if table.next and not self._over.is_set():
            (seat, frame), table.next = table.next, None
            table.version += 1
            self.moves += 1
            self._owed += len(table.seats)
            seat.awaited, table.sent_at[table.version] = table.version, time.perf_counter()
            seat.send(frame)

    async def _settle(self) -> None:
        self._raise_faults()
        if self._owed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), PATIENCE)
        self._raise_faults()
        if self._owed:
            raise Broken(f"{self._owed} updates never came")
        if any(not table.next and not table.finished for table in self._tables):
            raise Broken("a table has stalled, with nobody to move")

    def _raise_faults(self) -> None:
        for table in self._tables:
            if table.fault:
                raise table.fault
