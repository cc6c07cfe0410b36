"""Reads a Redis URL, and says how to connect to its servers."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

Server = tuple[str, int]  # a host and port, or a socket's path and 0

PATIENCE = 1.5  # seconds for an answer, which leaves time to refuse a request within two
FAILURES = (RedisError, OSError)  # OSError includes a timeout
SCHEMES = "redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
SCHEME = re.compile(r"unix|(?:redis|valkey)(?P<tls>s?)(?:\+(?P<kind>sentinel|cluster))?")


class Address:
    """Raises `ValueError` for a URL that can't be read, without repeating its password."""

    def __init__(self, url: str) -> None:
        name, separator, rest = url.strip().partition("://")
        scheme = SCHEME.fullmatch(name.lower())
        if not separator or not scheme:
            raise ValueError(f"it must start with {SCHEMES}")
        self.kind, self.service = scheme["kind"] or "", ""
        if scheme[0] == "unix":
            self._options: dict[str, Any] = dict(parse_url(f"unix://{rest}"))
            self.seeds = [(self._options.pop("path", ""), 0)]
        else:
            self._read_hosts(f"redis{scheme['tls']}", rest)
        self._class = self._options.pop("connection_class", Connection)
        self._sentinel_login = {
            name: self._options.pop(f"sentinel_{name}", None) for name in ("username", "password")
        }
        for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
            if name in self._options and not Path(self._options[name]).is_file():
                raise ValueError(f"{name} names {self._options[name]}, and there is no such file")
        try:
            self.connection(self.seeds[0])
        except (TypeError, RedisError) as error:
            raise ValueError(f"one of its parameters is wrong: {error}") from None

    def _read_hosts(self, transport: str, rest: str) -> None:
        location, _, query = rest.partition("?")
        login, at, place = location.rpartition("@")
        if re.search(r"[/#\[\]]", login) or re.match(r"[^=]*@", query) or "#" in query:
            raise ValueError("a password must be percent-encoded, as in %2F for /")
        hosts, _, path = place.partition("/")
        database = path.strip("/")
        if self.kind == "sentinel":
            self.service, _, database = database.partition("/")
            if not self.service:
                raise ValueError("it must name the service, as in redis+sentinel://HOST/SERVICE")
        if not re.fullmatch(r"[0-9]*", database):
            raise ValueError("its path must end with a database's number, or with nothing")
        usual_port = 26379 if self.kind == "sentinel" else 6379
        self.seeds = [_read_host(host.strip(), usual_port) for host in hosts.split(",")]
        if len(self.seeds) > 1 and not self.kind:
            raise ValueError("several hosts need redis+sentinel:// or redis+cluster://")
        self._options = dict(parse_url(f"{transport}://{login}{at}/{database}?{query}"))

    def __str__(self) -> str:
        return ",".join(map(name_of, self.seeds))

    def connection(self, server: Server, **overrides: Any) -> AbstractConnection:
        """Not yet connected. It never retries, since a script whose reply was lost has run."""
        host, port = server
        place = {"host": host, "port": port, "socket_keepalive": True} if port else {"path": host}
        fixed = {
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
            "socket_timeout": None,
            "decode_responses": False,
            "health_check_interval": 0,
        }
        connection: AbstractConnection = self._class(**self._options | place | fixed | overrides)
        return connection

    def seed_connection(self, seed: Server) -> AbstractConnection:
        if self.kind == "sentinel":
            return self.connection(seed, db=0, **self._sentinel_login)
        return self.connection(seed)


def name_of(server: Server) -> str:
    host, port = server
    return f"{host}:{port}" if port else host


def _read_host(text: str, usual_port: int) -> Server:
    try:
        parts = urlsplit(f"//{text}")
        return parts.hostname or "localhost", parts.port or usual_port
    except ValueError:
        raise ValueError("a port must be a number, and a password percent-encoded") from None
