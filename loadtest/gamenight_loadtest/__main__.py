"""Locust, with our users and our defaults. `gamenight loadtest` runs this."""

import os
import sys
from pathlib import Path

from locust.main import main

import gamenight_loadtest.users  # noqa: F401 - locust answers `--help` before it reads any file

os.environ.setdefault("LOCUST_LOCUSTFILE", str(Path(__file__).with_name("locustfile.py")))
# Whoever reaches the page can aim the test anywhere, and workers on this machine need no more.
os.environ.setdefault("LOCUST_WEB_HOST", "127.0.0.1")
if "--master" not in sys.argv and any(each.startswith("--processes") for each in sys.argv):
    os.environ.setdefault("LOCUST_MASTER_BIND_HOST", "127.0.0.1")
sys.argv.insert(1, "--own-server")
main()  # type: ignore[no-untyped-call]
