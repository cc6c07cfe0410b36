"""A bot's process: lines of JSON go in and come out, and nothing that it does can hold us up."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import IO, Any, Self

from gamenight_cli.mjai.messages import Message

LONGEST_LINE = 1 << 20
SLOW_START = 3  # how many times longer the first answer may take, as a model may have to load
PARTING_SECONDS = 2


class BotFault(Exception):
    """What the bot did wrong, worded to follow "the bot"."""


def excerpt(text: str) -> str:
    """A bot's output, made short and safe for a terminal."""
    shown = "".join(each if each.isprintable() else "?" for each in text[:200])
    return shown + "..." * (len(text) > len(shown))


class Program:
    def __init__(self, process: asyncio.subprocess.Process, seconds: float) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self._seconds = seconds  # for each answer
        self._has_answered = False
        self._banner = ""  # the last line that it printed before any answer

    @classmethod
    async def start(
        cls, command: Sequence[str], seconds: float, errors: IO[bytes] | None = None
    ) -> Self:
        """Its standard error is ours, unless `errors` is given."""
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                limit=LONGEST_LINE,
                start_new_session=True,  # so that its children can be stopped with it
            )
        except OSError as error:
            raise BotFault(f"could not be started: {error.strerror}") from None
        return cls(process, seconds)

    def send(self, message: Message | Sequence[Message]) -> None:
        """Never waits. A bot that doesn't read is found out when it doesn't answer."""
        if not self._input.is_closing():
            self._input.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")

    @asynccontextmanager
    async def on_the_clock(self) -> AsyncIterator[None]:
        seconds = self._seconds * (1 if self._has_answered else SLOW_START)
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise BotFault(f"gave no answer in {seconds:g} s{self._after_banner()}") from None

    async def read(self) -> Message:
        answer: Message = await self._read(lambda value: isinstance(value, dict))
        return answer

    async def read_moves(self) -> Message | list[Message]:
        """One move, or a list of them."""
        answer: Message | list[Message] = await self._read(_is_moves)
        return answer

    async def _read(self, is_answer: Callable[[object], bool]) -> Any:
        while True:
            line = await self._line()
            with suppress(ValueError, RecursionError):
                if is_answer(answer := json.loads(line)):
                    self._has_answered = True
                    return answer
            text = line.decode(errors="backslashreplace").strip()  # shows a byte that isn't UTF-8
            if text and self._has_answered:
                raise BotFault(f"printed a line that is no JSON object: {excerpt(text)}")
            self._banner = text or self._banner
            await asyncio.sleep(0)  # reading a flood never pauses by itself, to let the clock run

    async def stop(self, gently: bool = False) -> None:
        """`gently` gives it a moment to finish, once its input has ended."""
        try:
            self._input.close()
            if gently:
                await self._see_out()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            await self._see_out()

    async def _line(self) -> bytes:
        try:
            line = await self._output.readline()
        except ValueError:
            raise BotFault(f"printed a line of more than {LONGEST_LINE:,} bytes") from None
        if not line:
            await self._see_out()
            raise BotFault(_ending(self._process.returncode) + self._after_banner())
        return line

    async def _see_out(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                while await self._output.read(LONGEST_LINE):
                    pass
                await self._process.wait()

    def _after_banner(self) -> str:
        unheard = self._banner and not self._has_answered
        return f", after a line that is no JSON object: {excerpt(self._banner)}" if unheard else ""


def _is_moves(value: object) -> bool:
    return all(isinstance(each, dict) for each in (isinstance(value, list) and value) or [value])


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its standard output"
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
