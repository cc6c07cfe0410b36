"""The Lua scripts."""

import hashlib
from importlib.resources import files


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files("gamenight_server.store") / "lua" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


TAKE_OVERDUE = Script("take_overdue")
COMMIT = Script("commit")
FORGET = Script("forget")
READ = Script("read")
WRITABLE = Script("writable")
