"""`gamenight loadtest`: locust, with our users."""

import os
import sys
from importlib.util import find_spec

import typer

# Every argument is locust's to read, `--help` too.
SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def loadtest(context: typer.Context) -> None:
    """Test a server under load, or find its capacity. Takes locust's flags."""
    if not (find_spec("locust") and find_spec("matplotlib")):
        print("gamenight: install gamenight with its extra `loadtest` for this", file=sys.stderr)
        raise typer.Exit(2)
    # A new program, since locust must patch Python before anything else is imported.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "gamenight_loadtest", *context.args])
