"""The Python client can be installed alone, and beside the whole project."""

import sys
import tomllib
import zipfile

import pytest

from loadtest.release import UV
from loadtest.servers import ROOT
from tests.harness.programs import output_of

MOST_BYTES = 20_000_000
WHERE = "import gamenight_protocol.client as client; print(client.__file__)"


def project_in(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def new_venv(folder):
    """Its Python, and a function that runs `uv pip` on it."""
    output_of(UV, "venv", "--quiet", "--python", sys.executable, folder)
    python = folder / "bin/python"
    return python, lambda *words: output_of(UV, "pip", *words, "--quiet", "--python", python)


def test_the_two_distributions_agree_on_versions():
    whole, client = project_in(ROOT), project_in(ROOT / "protocol")
    assert set(client["dependencies"]) <= set(whole["dependencies"])
    for field in ("version", "requires-python"):
        assert client[field] == whole[field]
    assert (
        f'"version": "{whole["version"]}"'
        in (ROOT / "protocol/javascript/package.json").read_text()
    )


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_client_alone_is_small_and_plays_a_match(server, tmp_path):
    python, pip = new_venv(tmp_path / "venv")
    pip("install", "--compile-bytecode", f"git+{ROOT.as_uri()}#subdirectory=protocol")
    files = [path for path in (tmp_path / "venv/lib").rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= MOST_BYTES
    assert "reason='completed'" in output_of(python, ROOT / "examples/bot.py", server.url)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_either_can_be_removed_from_beside_the_other(tmp_path):
    for source in (ROOT, ROOT / "protocol"):
        output_of(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, source)
    (whole,), (client,) = tmp_path.glob("gamenight-*.whl"), tmp_path.glob("gamenight_client-*.whl")
    with zipfile.ZipFile(whole) as one, zipfile.ZipFile(client) as other:
        assert set(one.namelist()).isdisjoint(other.namelist())
        assert "gamenight_server/web/transport/socket.js" in one.namelist()

    python, pip = new_venv(tmp_path / "venv")
    pip("install", client)
    pip("install", "--no-deps", whole)
    assert "gamenight-client" not in output_of(python, "-c", WHERE)
    pip("uninstall", "gamenight")
    assert "gamenight-client" in output_of(python, "-c", WHERE)
    pip("install", "--no-deps", whole)
    pip("uninstall", "gamenight-client")
    assert "gamenight-client" not in output_of(python, "-c", WHERE)
