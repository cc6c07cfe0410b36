"""A user's bots, for `gamenight bot`."""

import os
import sys
import time
from pathlib import Path

FAULTS = [lambda: os._exit(3), lambda: time.sleep(3600), lambda: 1 / 0, sys.exit, dict]


def banker(state):
    return state.prompt.moves[-1 if state.view["turn_points"] else 0]


def moody(state):
    """Has each fault once, after its trial. Files remember, as its process may not last."""
    for number, fault in enumerate(FAULTS):
        if state.setup.options["target"] == 9000 and not (had := Path(f"fault{number}")).exists():
            had.touch()
            return fault()
    return banker(state)
