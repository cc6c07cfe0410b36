"""`gamenight loadtest`: locust, with our users."""

import os
import sys
from importlib.resources import files
from importlib.util import find_spec

import typer

# Every argument is locust's to read, `--help` too.
SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def loadtest(context: typer.Context) -> None:
    """Test a server under load, or find its capacity. Takes locust's flags."""
    if not (find_spec("locust") and find_spec("matplotlib")):
        print("gamenight: install gamenight with its extra `loadtest` for this", file=sys.stderr)
        raise typer.Exit(2)
    defaults = {
        "LOCUST_LOCUSTFILE": str(files("gamenight_loadtest") / "locustfile.py"),
        "LOCUST_WEB_HOST": "127.0.0.1",  # whoever can open the page can aim the test anywhere
    }
    if "--master" not in context.args and any("--processes" in each for each in context.args):
        defaults["LOCUST_MASTER_BIND_HOST"] = "127.0.0.1"
    # A process of its own, since locust must patch Python before anything else is imported.
    command = [sys.executable, "-P", "-m", "locust", "--own-server", *context.args]
    os.execve(sys.executable, command, defaults | os.environ)
