"""The benchmark really runs."""

import json
import subprocess
import sys

import pytest

from loadtest.bench.plan import TARGETS
from loadtest.bench.report import ratio
from loadtest.servers import ROOT


def test_a_ratio_is_the_median_of_each_rounds_own():
    ours, theirs = ([{"cpu": cpu} for cpu in each] for each in ([10, 60, 30], [10, 20, 20]))
    assert ratio(ours, theirs) == "1.50× (1.00–3.00)"


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_benchmark_drives_every_target(tmp_path):
    out = tmp_path / "figures.json"
    parts = ["comparison", "rest", "bots", "sockets", "spectators"]
    command = [sys.executable, "-m", "loadtest.bench", *parts, "--tiny", "--out", out]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    figures = json.loads(out.read_text())
    assert all(figures["comparison"]["flat_out"][name][0]["moves"] for name in TARGETS)
    assert all(figures[way]["release"][0]["moves"] for way in ("rest", "bots"))
    assert figures["spectators"]["most_encodings"] == 1
    assert "| colyseus |" in done.stdout
