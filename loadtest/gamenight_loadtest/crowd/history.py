"""Checks that one client is told of every version once, and in order."""

from itertools import groupby
from typing import Any

from gamenight_loadtest.crowd.failures import Failure

Message = dict[str, Any]


class History:
    def __init__(self) -> None:
        self.version = 0
        self.mark: str | None = None

    def take(self, state: Message) -> bool:
        """Check the next state, and say whether it has brought a new version."""
        if state.get("reset"):
            raise Failure("lost history", "the server no longer has versions that it had shown")
        before = self.version
        for version, _ in groupby(event["version"] for event in state["events"]):
            if version <= self.version:
                raise Failure("repeated version", "a version's events came twice")
            if version > self.version + 1:
                raise Failure("skipped version", "a version's events never came")
            self.version = version
        if state["version"] < self.version:
            raise Failure("repeated version", "a state was older than the one before it")
        if state["version"] > self.version and not state.get("more"):
            raise Failure("skipped version", "a state came without its events")
        self.mark = state["mark"]
        return self.version > before
