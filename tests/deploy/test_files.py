"""What can be checked of deploy/ without a container engine."""

import json
import os
import re
import shlex
import shutil
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path

import kubernetes_validate
import pytest
import typer
import yaml

from gamenight_cli import app
from loadtest.programs import installed
from loadtest.release import UV
from loadtest.servers import ROOT
from tests.deploy.nginx import DEPLOY, RELEASE
from tests.harness.api import Api
from tests.harness.databases import POSTGRESQL
from tests.harness.players import sign_up
from tests.harness.programs import output_of
from tests.harness.server import Server

pytestmark = pytest.mark.slow

VARIABLES = {each.envvar for each in typer.main.get_command(app).commands["serve"].params}
MANIFESTS = [
    manifest
    for path in sorted((DEPLOY / "kubernetes").glob("*.yaml"))
    for manifest in yaml.safe_load_all(path.read_text())
]


def test_the_dockerfile_passes_hadolint():
    output_of(Path(sys.executable).with_name("hadolint"), DEPLOY / "Dockerfile")


def test_the_dockerfiles_install_steps_give_a_server_that_plays(tmp_path, own_redis, postgres):
    build_stage = (DEPLOY / "Dockerfile").read_text().split("\nFROM ")[1]
    source, target = tmp_path / "src", tmp_path / "opt"
    source.mkdir()
    for line in re.findall(r"^COPY (.*) \S+$", build_stage, re.MULTILINE):
        for name in line.split():
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / name)
    arguments = shlex.split(re.search(r"^RUN uv (.*)", build_stage, re.MULTILINE)[1])
    variables = os.environ | {"UV_PROJECT_ENVIRONMENT": str(target), "UV_PYTHON": sys.executable}
    output_of(UV, *arguments, cwd=source, env=variables)
    shutil.rmtree(source)

    command = [target / "bin" / "gamenight", "serve"]
    flags = "--redis-url", own_redis.url, "--database-url", postgres.database().url
    with Server(*flags, command=command) as server, Api(server.url) as api:
        assert sign_up(api).ratings() == {}
        assert api.http.get("/").status_code == api.http.get("/docs").status_code == 200
        assert (
            api.create(seats=["open", "bot:expert"]).play_out()["result"]["reason"] == "completed"
        )
        assert api.metric("gamenight_bot_fallbacks_total") == 0


def test_compose_reads_its_file_and_the_nodes_know_their_variables():
    compose = installed("docker-compose", "bin/docker-compose")
    services = json.loads(
        output_of(compose, "-f", DEPLOY / "compose.yaml", "config", "--format", "json")
    )
    nginx, first, second, postgres, redis = (
        each for _, each in sorted(services["services"].items())
    )
    assert first["environment"] == second["environment"]
    assert first["environment"].keys() <= VARIABLES
    assert nginx["image"].startswith(f"nginx:{RELEASE}")
    assert "ports" not in redis | postgres | first | second
    assert postgres["image"].startswith(f"postgres:{POSTGRESQL}-")
    assert postgres["networks"] == redis["networks"] == {"back": None}
    user = postgres["environment"]["POSTGRES_USER"]  # which also names its database
    assert first["environment"]["GAMENIGHT_DATABASE_URL"] == f"postgresql://{user}@postgres/{user}"
    proxy = nginx["networks"]["front"]["ipv4_address"]
    assert first["environment"]["GAMENIGHT_TRUSTED_PROXY"] == proxy
    (addresses,) = services["networks"]["front"]["ipam"]["config"]
    assert ip_address(proxy) in ip_network(addresses["subnet"])
    assert ip_address(proxy) not in ip_network(addresses["ip_range"])
    mounts = [mount for each in (nginx, redis) for mount in each["volumes"]]
    assert all(Path(mount["source"]).is_file() for mount in mounts if mount["type"] == "bind")


def test_redis_takes_its_settings_and_is_durable(own_redis):
    own_redis.kill()
    own_redis.start("--include", DEPLOY / "redis.conf")
    wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    assert own_redis.client.config_get(*wanted) == wanted


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda each: each["kind"])
def test_each_manifest_passes_the_kubernetes_schema(manifest):
    release = kubernetes_validate.latest_version()
    kubernetes_validate.validate(manifest, release, strict=True)
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(manifest | {"spec": {"misspelt": 1}}, release, strict=True)


def test_the_deployment_names_real_variables_and_probes(api):
    (deployment,) = (each for each in MANIFESTS if each["kind"] == "Deployment")
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    assert {each["name"] for each in container["env"]} - VARIABLES == {
        "REDIS_PASSWORD",
        "PGPASSWORD",
    }
    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        assert api.call("GET", container[probe]["httpGet"]["path"])


def test_the_manual_makes_every_secret_that_a_pod_asks_for():
    manual = (ROOT / "docs" / "deploying.md").read_text()
    asked = re.findall(r'"secretKeyRef": {"name": "(.*?)", "key": "(.*?)"', json.dumps(MANIFESTS))
    assert set(asked) == set(re.findall(r"secret generic (\S+) --from-literal=(\w+)=", manual))


def test_in_kubernetes_only_the_proxy_reaches_the_nodes_and_no_range_is_trusted_unasked():
    named = {(each["kind"], each["metadata"]["name"]): each["spec"] for each in MANIFESTS}
    pod, policy = named["Deployment", "gamenight"]["template"], named["NetworkPolicy", "gamenight"]
    variables = {each["name"]: each for each in pod["spec"]["containers"][0]["env"]}
    source = variables["GAMENIGHT_TRUSTED_PROXY"]["valueFrom"]["configMapKeyRef"]
    manual = (ROOT / "docs" / "deploying.md").read_text()
    assert "configmap {name} --from-literal={key}=".format(**source) in manual
    assert policy["podSelector"]["matchLabels"] == pod["metadata"]["labels"]
    (rule,) = policy["ingress"]
    label = {"matchLabels": {"gamenight-access": "true"}}
    assert rule["from"] == [{"namespaceSelector": label, "podSelector": label}]
