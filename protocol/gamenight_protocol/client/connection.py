"""A socket to one match, which outlives any one TCP connection."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from gamenight_protocol.client.answers import merged, reached, read_message
from gamenight_protocol.client.backoff import PASSING, Backoff
from gamenight_protocol.client.rest import Rest
from gamenight_protocol.client.sockets import dial, type_of
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError, Error, NotYourTurn, TooLarge, Unreachable
from gamenight_protocol.messages import Move, State
from gamenight_protocol.requests import Hello, PlayFrame

UNREAD = ("malformed", "invalid_request")  # how a move may be refused with no `decision`


def decision_of(state: State) -> int:
    if state.prompt is None:
        raise NotYourTurn("this state has no prompt, so there is nothing to answer")
    return state.prompt.decision


class Connection:
    """A match's states as they come. `async for` ends after the one that has the result.

    A state is always the newest that has arrived, with all the events since the one before. With
    `reset`, its events start again from the beginning. `more` is never set.
    """

    def __init__(
        self, rest: Rest, path: str, token: str | None, after: int | None, mark: str | None
    ) -> None:
        self._rest = rest
        self._path = path
        self._hello = Hello(token, after, mark)
        self._reader: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._socket: ClientConnection | None = None  # only once it has been greeted
        self._latest: State | None = None
        self._unread: State | None = None
        self._ended = False
        self._moving = asyncio.Lock()
        self._decision: int | None = None
        self._verdict: State | ApiError | None = None

    async def __aenter__(self) -> Self:
        self._reader = asyncio.create_task(self._stay_connected())
        self._reader.add_done_callback(lambda _: self._changed.set())
        try:
            await self._until(lambda: self._latest)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        if reader := self._reader:
            self._reader = None
            reader.cancel()
            await asyncio.gather(reader, return_exceptions=True)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State:
        if self._ended:
            raise StopAsyncIteration
        return await self.receive()

    async def receive(self) -> State:
        """Wait for the next state. It goes on after the result, for chat and the rematch."""
        await self._until(lambda: self._unread and not self._unread.more)
        state, self._unread = self._unread, None
        assert state is not None
        self._ended = state.result is not None
        return state

    async def move(self, state: State, move: Move) -> None:
        """Answer a state's prompt. It returns once the move is saved, or raises the refusal."""
        decision = decision_of(state)
        frame = encode(PlayFrame(decision, move, state.mark), Encoding.MSGPACK)
        backoff = Backoff(self._rest.patience)
        async with self._moving:
            while True:
                await self._until(lambda: self._socket)
                try:
                    return await self._try(decision, frame)
                except PASSING as error:
                    await backoff.wait(error)

    async def _try(self, decision: int, frame: bytes) -> None:
        socket = self._socket
        assert socket is not None
        self._decision, self._verdict = decision, None
        with suppress(TimeoutError):
            async with asyncio.timeout(self._rest.timeout):
                with suppress(ConnectionClosed):  # the reader is about to find out why
                    await socket.send(frame)
                await self._until(lambda: self._verdict or self._socket is not socket)
        if isinstance(self._verdict, ApiError):
            raise self._verdict
        if self._verdict is None:
            if socket.close_code == CloseCode.MESSAGE_TOO_BIG:
                raise TooLarge(f"the server takes no move of {len(frame)} bytes")
            socket.transport.abort()
            raise Unreachable(f"no answer from {self._rest.url} to decision {decision}")

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self._reader is None:
                raise RuntimeError("a connection is open only inside its `async with`")
            if self._reader.done():
                self._reader.result()  # it ends only by raising
            self._changed.clear()
            await self._changed.wait()

    async def _stay_connected(self) -> None:
        backoff = Backoff(self._rest.patience)
        while True:
            try:
                await self._converse(backoff)
            except PASSING as error:
                await backoff.wait(error)

    async def _converse(self, backoff: Backoff) -> None:
        """Read one socket until it fails, and raise the reason."""
        try:
            async with dial(self._rest, self._path, self._hello) as socket:
                async with asyncio.timeout(self._rest.timeout):
                    while not self._hear(await socket.recv(decode=False)):
                        pass
                self._socket = socket
                backoff.restart()
                while True:
                    self._hear(await socket.recv(decode=False))
        finally:
            self._socket = None
            self._changed.set()

    def _hear(self, frame: bytes) -> bool:
        """Take a frame in, and say whether it was a state. Unknown types are passed over."""
        kind = type_of(frame)
        if kind == "state":
            self._take(read_message(frame, Encoding.MSGPACK, State))
        elif kind == "error":
            error = read_message(frame, Encoding.MSGPACK, Error)
            unread = error.decision is None and error.code in UNREAD and self._moving.locked()
            if error.decision is None and not unread:  # so it is about the socket itself
                raise ApiError.from_message(error)
            if unread or error.decision == self._decision:
                self._verdict = ApiError.from_message(error)
        self._changed.set()
        return kind == "state"

    def _take(self, state: State) -> None:
        before = self._latest
        if before and state.setup is None:
            state = replace(state, setup=before.setup)
        if state.ack is not None and state.ack == self._decision:
            self._verdict = state
        repeated = before and (before.mark, before.answered) == (state.mark, state.answered)
        if not repeated or state.events or state.reset or self._unread:
            self._unread = merged(self._unread, state)
        self._latest = state
        self._hello = replace(self._hello, after=reached(state), mark=state.mark)
