"""A TCP proxy on loopback that fails on request."""

import asyncio
import itertools
import threading
from collections import Counter

import uvloop

LOOPBACK = "127.0.0.1"
FRAME_STARTS = b"\x81\x82"


class Proxy:
    """Has a thread of its own. `harm` counts what it has really done.

    A trap's marker is some bytes of a request. As a client's frames are masked, it may instead be
    a number: that packet of a WebSocket, where the handshake is 1 and the hello 2.

    Callers are told apart by their loopback addresses, and it dials from `sources` in turn.
    """

    def __init__(self, target_port, sources=(LOOPBACK,)):
        self.target_port = target_port
        self.harm = Counter()
        self.pipes = set()
        self.traps = []
        self.blocked = False
        self.unheard = frozenset()
        self.sources = itertools.cycle(sources)
        self._loop = uvloop.new_event_loop()
        self._listener = self._loop.run_until_complete(
            self._loop.create_server(lambda: Pipe(self), LOOPBACK, 0, backlog=1024)
        )
        self.port = self._listener.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self):
        """Break every connection."""
        self._run(self._cut())

    def block(self):
        """Break every connection, and each new one until `unblock`."""
        self.blocked = True
        self.cut()

    def unblock(self):
        self.blocked = False

    def silence(self, callers):
        """Nothing passes to or from these, and nothing is closed, as when packets are dropped.

        What was held back for any others now arrives, as TCP would have sent it again.
        """
        self._run(self._silence(frozenset(callers)))

    def lose_request(self, marker):
        """Break the next connection that sends these bytes, before they arrive."""
        self.traps.append((marker, "lost request"))

    def lose_reply(self, marker):
        """Pass the next request with these bytes on, and break its connection at the reply."""
        self.traps.append((marker, "lost reply"))

    def swallow_reply(self, marker):
        """As `lose_reply`, but the connection stays open, and silent for good."""
        self.traps.append((marker, "swallowed reply"))

    def spring_trap(self, request, number):
        """`number` counts the packets that its connection has sent."""
        fits = (trap for trap in tuple(self.traps) if _springs(trap[0], request, number))
        trap = next(fits, None)
        if trap is None:
            return None
        self.traps.remove(trap)
        self.harm[trap[1]] += 1
        return trap[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _cut(self):
        for pipe in list(self.pipes):
            self.harm["cut connection"] += 1
            pipe.transport.abort()

    async def _silence(self, callers):
        self.unheard = callers
        for pipe in list(self.pipes):
            pipe.pass_on()

    async def _close(self):
        self._listener.close()
        self.blocked = True
        await self._silence(frozenset())
        while self.pipes or len(asyncio.all_tasks()) > 1:
            await self._cut()
            await asyncio.sleep(0.01)


def _springs(marker, request, number):
    if isinstance(marker, int):
        return marker == number and request[0] in FRAME_STARTS
    return marker in request


class Pipe(asyncio.Protocol):
    """The client's side of one connection."""

    def __init__(self, proxy):
        self.fate = None
        self._proxy = proxy
        self._onward = None
        self._packets = 0
        self._early = []  # what comes before the target has answered the call
        self._held = []  # what has yet to happen, while the caller is unheard

    def pass_on(self, *steps):
        self._held += steps
        while self._held and self._caller not in self._proxy.unheard:
            self._held.pop(0)()

    def connection_made(self, transport):
        self.transport = transport
        self._caller = (transport.get_extra_info("peername") or [None])[0]
        self._proxy.pipes.add(self)
        self.pass_on(self._start_dialling)

    def _start_dialling(self):
        self._dialling = asyncio.create_task(self._dial())

    async def _dial(self):
        try:
            if self._proxy.blocked:
                raise ConnectionRefusedError
            self._onward, _ = await asyncio.get_running_loop().create_connection(
                lambda: Replies(self),
                LOOPBACK,
                self._proxy.target_port,
                local_addr=(next(self._proxy.sources), 0),
            )
        except OSError:
            self.transport.abort()
            return
        if self.transport.is_closing():
            self._onward.abort()
        else:
            self._onward.writelines(self._early)

    def data_received(self, data):
        self.pass_on(lambda: self._forward(data))

    def connection_lost(self, error):
        self.pass_on(self._hang_up)

    def _forward(self, data):
        self._packets += 1
        self.fate = self.fate or self._proxy.spring_trap(data, self._packets)
        if self.fate == "lost request":
            self.transport.abort()
        elif self._onward is None:
            self._early.append(data)
        elif not self._onward.is_closing():
            self._onward.write(data)

    def _hang_up(self):
        self._proxy.pipes.discard(self)
        if self._onward:
            self._onward.abort()


class Replies(asyncio.Protocol):
    """The target's side."""

    def __init__(self, pipe):
        self._pipe = pipe

    def data_received(self, data):
        self._pipe.pass_on(lambda: self._forward(data))

    def connection_lost(self, error):
        self._pipe.pass_on(self._pipe.transport.close)

    def _forward(self, data):
        if self._pipe.fate == "lost reply":
            self._pipe.transport.abort()
        elif not self._pipe.fate and not self._pipe.transport.is_closing():
            self._pipe.transport.write(data)
