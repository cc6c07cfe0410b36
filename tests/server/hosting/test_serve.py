"""`gamenight serve` starts with one command, says why when it can't, and leaves nothing behind."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from pathlib import Path

import psutil
import pytest

from gamenight_server.hosting.listener import listen
from gamenight_server.hosting.own_redis.program import Release
from gamenight_server.hosting.supervisor import WORKER
from tests.harness.api import Api
from tests.harness.redis_server import RedisServer, free_port
from tests.harness.server import GAMENIGHT, Server
from tests.harness.waiting import PATIENCE, eventually


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def redis_of(server):
    return next((each for each in server.descendants() if "-server" in each.name()), None)


def complaint(*flags, **env):
    done = subprocess.run(
        [GAMENIGHT, "serve", "--port", "0", *map(str, flags)],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=os.environ | env,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("stop", "workers"),
    [
        (signal.SIGINT, 1),
        (signal.SIGKILL, 1),
        pytest.param(signal.SIGTERM, 1, marks=pytest.mark.slow),
        pytest.param(signal.SIGINT, 2, marks=pytest.mark.slow),
        pytest.param(signal.SIGTERM, 2, marks=pytest.mark.slow),
        pytest.param(signal.SIGKILL, 2, marks=pytest.mark.slow),
    ],
)
def test_stopping_leaves_no_process_and_a_restart_has_the_matches(tmp_path, stop, workers):
    folder = tmp_path / ("a deep földer " * 9)
    flags = ["--data-dir", folder, "--workers", workers]
    with Server(*flags) as server, Api(server.url) as api:
        ada = api.create()
        before = ada.answer()
        ada.get("/hint")  # so that there is a bot process too
        family = server.descendants()
        assert len(family) >= 3
        # Ctrl-C goes to the whole process group.
        (os.killpg if stop == signal.SIGINT else os.kill)(server.process.pid, stop)
        assert server.process.wait(PATIENCE) == (-stop if stop == signal.SIGKILL else 0)
        server.start()
        assert ada.get()["mark"] == before["mark"]
        eventually(lambda: not any(map(is_running, family)))
        assert "Traceback" not in server.output
        assert "data folder" not in server.output


def test_its_own_redis_is_started_again_if_it_dies_and_its_folder_is_kept_to_itself(tmp_path):
    with Server("--data-dir", tmp_path) as server, Api(server.url) as api:
        ada = api.create()
        mark, first = ada.answer()["mark"], redis_of(server)
        first.kill()
        eventually(lambda: redis_of(server) not in (None, first))
        eventually(lambda: api.http.get("/readyz").is_success)
        assert ada.get()["mark"] == mark
        assert any("last_line" in line for line in server.logs)
        assert "is in use by another gamenight" in complaint("--data-dir", tmp_path)


@pytest.mark.slow
def test_workers_share_their_matches_and_metrics_and_one_that_dies_is_replaced(start_server):
    server = start_server("--workers", 2, "--no-rate-limits")
    ada, _ = server.api.table()
    workers = server.descendants()

    def sockets_of(worker):
        return sum(
            bool(each.raddr) and each.laddr.port == server.port for each in worker.net_connections()
        )

    watchers = []
    for paused in workers:  # so that the other one takes the socket
        paused.suspend()
        watchers.append(ada.spectator.connect())
        paused.resume()
    assert all(map(sockets_of, workers))
    version = ada.answer()["version"]
    assert [watcher.next_state()["version"] for watcher in watchers] == [version] * 2
    for _ in range(4):
        with Api(server.url) as api:
            assert (api.metric("gamenight_sockets"), api.metric("gamenight_moves_total")) == (2, 1)
            assert api.http.get("/metrics").text.count("process_cpu_seconds_total{pid=") == 2

    workers[0].kill()
    eventually(lambda: len(set(server.descendants()) - set(workers)) == 1)
    with Api(server.url) as api:
        assert (api.metric("gamenight_sockets"), api.metric("gamenight_moves_total")) == (1, 1)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in complaint("--port", port, "--data-dir", tmp_path)


def test_a_redis_that_cannot_be_used_is_named_without_its_password(tmp_path):
    unreachable = complaint(GAMENIGHT_REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}")
    with RedisServer(tmp_path, requirepass="other") as redis:
        wrong = complaint("--redis-url", f"redis://:hunter2@127.0.0.1:{redis.port}")
    unreadable = complaint("--redis-url", "hunter2@localhost")
    assert "can't reach Redis at 127.0.0.1:" in unreachable
    assert "password" in wrong
    assert "must start with redis://" in unreadable
    assert "hunter2" not in unreachable + wrong + unreadable


def test_a_redis_that_is_too_old_is_refused():
    def answer_as_redis_6(listener):
        wire, _ = listener.accept()
        with wire:
            while commands := wire.recv(4096):
                info = b"$22\r\nredis_version:6.2.14\r\n\r\n"
                for command in commands.split(b"*")[1:]:
                    wire.sendall(info if b"\nINFO" in command else b"+OK\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_as_redis_6, args=[listener], daemon=True).start()
        url = f"redis://127.0.0.1:{listener.getsockname()[1]}"
        assert "version 6.2.14, and 7.0 or later" in complaint("--redis-url", url)


def test_its_own_redis_starts_quietly_under_a_locale_that_is_not_installed(tmp_path):
    env = os.environ | {"LC_ALL": "xx_XX.UTF-8", "LANG": "xx_XX.UTF-8"}
    with Server("--data-dir", tmp_path, env=env) as server, Api(server.url) as api:
        assert api.create(name="Zoë").get()["seats"][0]["name"] == "Zoë"
        assert (server.stop(), server.logs) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM])
def test_its_own_redis_is_started_again_if_its_keeper_dies(tmp_path, end):
    with Server("--data-dir", tmp_path) as server, Api(server.url) as api:
        ada = api.create()
        mark, first = ada.answer(until="prompt")["mark"], redis_of(server)
        first.parent().send_signal(end)
        eventually(lambda: redis_of(server) not in (None, first) and not is_running(first))
        eventually(lambda: api.http.get("/readyz").is_success)
        assert ada.get()["mark"] == mark
        family = server.descendants()
        assert server.stop() == 0
        eventually(lambda: not any(map(is_running, family)))


@pytest.mark.slow
def test_play_and_metrics_go_on_after_a_cleaner_has_emptied_the_temporary_folder(tmp_path):
    def moves():
        with Api(server.url) as api:
            return api.metric("gamenight_moves_total")

    def workers():
        family = server.descendants()
        return {each for each in family if WORKER in (each.as_dict(["cmdline"])["cmdline"] or ())}

    flags = ["--data-dir", tmp_path, "--workers", 2]
    with (
        tempfile.TemporaryDirectory() as temporary,
        Server(*flags, env=os.environ | {"TMPDIR": temporary}) as server,
    ):
        with Api(server.url) as api:
            ada, _ = api.table()
            ada.answer()
        first, before = redis_of(server), workers()
        assert len(list(Path(temporary).iterdir())) == len(before) == 2
        for folder in Path(temporary).iterdir():
            shutil.rmtree(folder)
        eventually(lambda: moves() == 1 and redis_of(server) not in (None, first))
        assert workers() == before

        for worker in before:  # their successors need both folders
            worker.kill()
        eventually(lambda: not any(each.is_running() for each in before))
        eventually(lambda: len(workers() - before) == 2)
        with Api(server.url) as api:
            eventually(lambda: api.http.get("/readyz").is_success)
            api.table()[0].answer()
        assert moves() == 2
        assert server.output.count("a worker died") == 2
        assert (server.stop(), list(Path(temporary).iterdir())) == (0, [])


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@pytest.mark.parametrize("host", ["::", "[::]"])
def test_listening_on_every_ipv6_address_takes_ipv4_too(host):
    with listen(host, 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()
        assert listener.family == socket.AF_INET6


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--limit", "speed=3"], "limit.speed is not a known field"),
        (["--origin", "example.org"], "a scheme and a host"),
    ],
)
def test_a_bad_setting_is_explained(flags, words):
    assert words in complaint(*flags)


@pytest.mark.parametrize(
    ("reader", "writer", "can"),
    [
        (("redis-server", (8, 0)), ("redis-server", (7, 4)), True),
        (("redis-server", (7, 0)), ("redis-server", (8, 8)), False),
        (("valkey-server", (8, 1)), ("redis-server", (7, 2)), True),
        (("valkey-server", (9, 0)), ("redis-server", (7, 4)), False),
        (("redis-server", (8, 8)), ("valkey-server", (8, 1)), False),
    ],
)
def test_a_data_folder_is_given_only_a_redis_that_can_read_it(reader, writer, can):
    assert Release(*reader).can_read(Release(*writer)) == can


def test_an_older_redis_on_path_is_passed_over(tmp_path):
    old = tmp_path / "bin" / "redis-server"
    old.parent.mkdir()
    old.write_text("#!/bin/sh\necho Redis server v=6.2.14\n")
    old.chmod(0o755)
    env = os.environ | {"PATH": f"{old.parent}:{os.environ['PATH']}"}
    with Server("--data-dir", tmp_path / "data", env=env) as server, Api(server.url) as api:
        assert api.call("GET", "/readyz") == {"status": "ok"}
