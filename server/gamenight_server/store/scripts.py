"""The Lua scripts."""

import hashlib
from importlib.resources import files

SOURCES: dict[object, bytes] = {}  # by SHA-1, for a Redis that has forgotten one


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files("gamenight_server.store") / "lua" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()
        SOURCES[self.sha] = self.source


BEAT = Script("beat")
COMMIT = Script("commit")
DESK = Script("desk")
DEVICE = Script("device")
FORGET = Script("forget")
ORDER = Script("order")
POSTPONE = Script("postpone")
READ = Script("read")
REVISIONS = Script("revisions")
RING = Script("ring")
RIGHTS = Script("rights")
SHARE = Script("share")
STAMP = Script("stamp")
STIR = Script("stir")
TAKE_OVERDUE = Script("take_overdue")
WRITABLE = Script("writable")
