"""A process that runs its parent's jobs, one at a time, and ends when its parent does."""

import os
import pickle
import queue
import struct
import sys
import threading
import traceback

LENGTH = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def _take_jobs(jobs: queue.SimpleQueue[bytes]) -> None:
    """A thread of its own sees the pipe close even while a job is stuck."""
    while header := sys.stdin.buffer.read(LENGTH.size):
        jobs.put(sys.stdin.buffer.read(*LENGTH.unpack(header)))
    os._exit(0)


def main() -> None:
    # Ctrl-C is for the server, which then ends its processes. A session of its own would see to
    # that too, but Linux may share the CPU equally between sessions, however nice they are.
    os.setpgrp()
    os.nice(int(sys.argv[1]))
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a stray print breaks nothing
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_take_jobs, args=(jobs,), daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(jobs.get())
            answer = framed((True, function(*arguments)))
        except Exception:
            answer = framed((False, traceback.format_exc()))
        try:
            answers.write(answer)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
