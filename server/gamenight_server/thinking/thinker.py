"""The parent's end of a process that runs jobs."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any, Self

from gamenight_server.thinking import jobs, process

Job = tuple[object, tuple[object, ...], float]  # a function, its arguments and its seconds

WARM_UP: Job = jobs.warm_up, (), 30  # for imports, which no other job's budget should pay for
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class JobFailed(Exception):
    """`cause` is `error`, `overran`, `waited` or `died`."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(detail or cause)
        self.cause = cause


class Thinker:
    def __init__(self, child: Process) -> None:
        self.address = ""  # whose job it ran last, and so whose tables it has built
        self._child = child

    @classmethod
    async def start(cls, niceness: int, first_job: Job) -> Self:
        try:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", process.__name__, str(niceness)),
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | ONE_THREAD,
            )
        except OSError as error:
            raise JobFailed("died", f"a process could not be started: {error}") from None
        thinker = cls(child)
        await thinker._exchange(*first_job)
        return thinker

    @property
    def is_alive(self) -> bool:
        return self._child.returncode is None

    async def run(self, function: object, arguments: object, seconds: float) -> Any:
        succeeded, value = await self._exchange(function, arguments, seconds)
        if not succeeded:
            raise JobFailed("error", value)
        return value

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self._child.kill()
        await self._child.wait()

    async def _exchange(self, function: object, arguments: object, seconds: float) -> Any:
        """A process that is left in the middle of a job is of no more use, and is ended."""
        questions, answers = self._child.stdin, self._child.stdout
        assert questions and answers  # noqa: PT018
        try:
            async with asyncio.timeout(seconds):
                questions.write(process.framed((function, arguments)))
                (length,) = process.LENGTH.unpack(await answers.readexactly(process.LENGTH.size))
                return pickle.loads(await answers.readexactly(length))
        except BaseException as error:
            await self.end()
            if isinstance(error, TimeoutError):
                raise JobFailed("overran") from None
            if isinstance(error, EOFError | OSError | RuntimeError):  # uvloop's, for a closed pipe
                raise JobFailed("died") from None
            raise
