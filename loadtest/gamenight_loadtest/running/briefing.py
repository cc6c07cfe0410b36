"""How the leading process tells the generators which server to test.

It travels with locust's options, which reach anyone who connects as a worker. So it holds no key
of a real server: each process reads that from its own environment.
"""

import os
import secrets
from argparse import Namespace

from gamenight_loadtest.crowd.target import Target

KEY_VARIABLE = "GAMENIGHT_ADMIN_KEY"


def write(given: Namespace, host: str, is_keyed: bool, own_key: str = "") -> None:
    """As a dict, which no form on locust's page can be turned into."""
    pool = f"run {secrets.token_hex(8)}"
    given.briefing = {"host": host, "pool": pool, "is_keyed": is_keyed, "own_key": own_key}


def read(given: Namespace) -> Target:
    briefing = given.briefing
    key = briefing["own_key"] or (operators_key() if briefing["is_keyed"] else "")
    return Target(briefing["host"], briefing["pool"], key)


def operators_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ValueError(f"{KEY_VARIABLE} must be one line of ASCII")
    return key
