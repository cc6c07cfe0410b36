"""A real Redis on loopback, found or installed as `gamenight serve` would."""

import random
import socket
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import redis

from gamenight_server.hosting.own_redis import program
from tests.harness.waiting import eventually

# Below those that the kernel hands out, so that a server that is down keeps its port.
_PORTS = list(range(12_000, 32_000))
DURABLE = {"appendonly": "yes", "appendfsync": "always"}


@cache
def redis_program():
    with tempfile.TemporaryDirectory() as folder:
        return program.choose(Path(folder))


def free_port():
    while True:
        port = _PORTS.pop(random.SystemRandom().randrange(len(_PORTS)))
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class RedisServer:
    """`settings` are Redis's own, with underscores for dashes. It restarts on the same files."""

    def __init__(self, folder, executable=None, **settings):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        usual = {"port": self.port, "bind": "127.0.0.1", "dir": folder, "logfile": "redis.log"}
        self._command = [executable or redis_program(), "--save", ""]
        for name, value in (usual | DURABLE | settings).items():
            self._command += [f"--{name.replace('_', '-')}", str(value)]
        self.client = redis.Redis.from_url(self.url, password=settings.get("requirepass"))
        self.start()

    def start(self, *flags):
        self.process = subprocess.Popen([*self._command, *flags])
        eventually(self._answers)

    def follow(self, primary):
        """Become its replica, and wait until that confirms a write."""
        self.client.replicaof("127.0.0.1", primary.port)
        with primary.client.client() as connection:
            connection.set("followed", 1, px=1)
            eventually(lambda: self.client.info("replication")["master_link_status"] == "up")
            eventually(lambda: connection.wait(1, 100))

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return self.client.ping()
        except (redis.ConnectionError, redis.TimeoutError):
            return False
