"""`make run` and `make test` need no compiler, on any machine that we support."""

import sys

import pytest

from loadtest.release import UV
from loadtest.servers import ROOT
from tests.harness.programs import output_of

pytestmark = pytest.mark.slow

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = ["apple-darwin", "unknown-linux-gnu", "unknown-linux-musl"]
PLATFORMS = [f"{processor}-{system}" for system in SYSTEMS for processor in ("x86_64", "aarch64")]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_serving_and_the_quick_tests_install_from_wheels(platform, tmp_path):
    # `uv sync` would need each interpreter, but `uv pip` can plan for one that isn't here.
    locked = tmp_path / "pylock.toml"
    groups = ["--no-default-groups", "--group", "test", "--no-emit-project"]
    output_of(UV, "export", "--frozen", *groups, "--output-file", locked, cwd=ROOT)
    for python in PYTHONS:
        machine = ["--python-platform", platform, "--python-version", python]
        plan = ["--dry-run", "--no-build", "--python", sys.executable, "--target", tmp_path / "to"]
        output_of(UV, "pip", "install", *plan, *machine, "--requirements", locked)
