"""Requests made up from the OpenAPI document, valid and not, get the answers that it promises."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.databases import Sqlite
from tests.harness.matches import SHORT
from tests.harness.players import sign_up
from tests.harness.tournaments import Event
from tests.server.reference.schemas import nodes

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
# A schema can't say what is legal in a game, so it is no fault to refuse a request that fits.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,negative_data_rejection,"
    "unsupported_method"
)


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_schemathesis_finds_no_fault(start_server, tmp_path):
    """Every route gets a real match or tournament and its player's key, to reach past the door.

    Leaving is left out, since it would end the seat or the key.
    """
    flags = "--no-rate-limits", "--limit", "advice_queue=1000"
    node = start_server(*flags, "--database-url", Sqlite(tmp_path).url)
    ada = sign_up(node.api, "Ada")
    match = ada.create(options=SHORT["farkle"]).match
    (tmp_path / "schemathesis.toml").write_text(
        f'hooks = "{Path(__file__).with_name("schemathesis_hooks.py")}"\n'
        f'headers = {{ Authorization = "Bearer {ada.key}" }}\n'
        f'[parameters]\n"path.match" = "{match}"\n"path.name" = "Ada"\n'
        f'"path.tournament" = "{Event(ada).id}"\n'
    )
    document = node.api.call("GET", "/openapi.json")
    for body in (each["requestBody"] for each in nodes(document) if "requestBody" in each):
        body["content"]["application/msgpack"] = body["content"]["application/json"]  # as it says
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    command = [SCHEMATHESIS, "run", "openapi.json", "--url", node.url, "--checks", CHECKS]
    command += ["--phases", "examples,fuzzing", "--max-examples", "25", "--seed", "1"]
    command += [
        "--exclude-operation-id-regex",
        "leave_match|delete_me|revoke_device",
        "--request-timeout",
        "40",
        "--no-color",
    ]
    command += ["--suppress-health-check", "all"]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}  # for the hooks' import
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    assert node.api.metric("gamenight_refusals_total", code="invalid_request") > 50
    assert node.api.metric("gamenight_matches_total") > 1
