"""`gamenight serve`."""

import ipaddress
import os
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.reading import read
from gamenight_server.settings import NINETY_DAYS, WEEK, CannotStart, Limits, Risks, Settings

MOST_BOT_PROCESSES = 4  # by default, for each worker


def _flag(name: str, text: str, **details: Any) -> Any:
    variable = "GAMENIGHT_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", help=text, envvar=variable, **details)


def serve(
    host: Annotated[str, _flag("host", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "The port; 0 takes a free one.", min=0, max=65535)] = 8000,
    redis_url: Annotated[
        str | None, _flag("redis-url", "The Redis to use. Without one, the server runs its own.")
    ] = None,
    database_url: Annotated[
        str | None,
        _flag("database-url", "The PostgreSQL for players and the archive. Prefer the variable."),
    ] = None,
    archive_days: Annotated[
        float | None,
        _flag(
            "archive-days", "How long the archive keeps a match. By default, for good.", min=1e-6
        ),
    ] = None,
    data_dir: Annotated[
        Path, _flag("data-dir", "Where the server's own Redis and database keep their files.")
    ] = platformdirs.user_data_path("gamenight"),  # noqa: B008
    redis_memory_mb: Annotated[
        int, _flag("redis-memory-mb", "The most memory for the server's own Redis.", min=4)
    ] = 1024,
    salvage: Annotated[
        bool, _flag("salvage", "Go on with what is left of a damaged data folder.")
    ] = False,
    workers: Annotated[int, _flag("workers", "How many processes serve.", min=1, max=256)] = 1,
    bot_processes: Annotated[
        int | None,
        _flag("bot-processes", "For each worker. By default, its share of the cores.", min=1),
    ] = None,
    keep_seconds: Annotated[
        int,
        _flag("keep-seconds", "How long a match is kept after its last change.", min=1, max=10**9),
    ] = WEEK,
    keep_unfinished_seconds: Annotated[
        int,
        _flag(
            "keep-unfinished-seconds",
            "The same, if somebody has moved and it isn't over.",
            min=1,
            max=10**9,
        ),
    ] = NINETY_DAYS,
    origin: Annotated[
        list[str] | None,
        _flag("origin", "A site whose pages may call the API; repeatable. By default, any may."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _flag("trusted-proxy", "An address or network whose X-Forwarded-For counts; repeatable."),
    ] = None,
    admin_key: Annotated[
        str | None,
        _flag("admin-key", "A secret that lets `gamenight admin` in. Prefer the variable."),
    ] = None,
    drain_seconds: Annotated[
        int, _flag("drain-seconds", "How long to serve on, not ready, after SIGTERM.", min=0, max=5)
    ] = 0,
    limit: Annotated[
        list[str] | None,
        _flag(
            "limit",
            f"Change a limit; repeatable. The names: {', '.join(Limits.__struct_fields__)}.",
            metavar="NAME=VALUE",
        ),
    ] = None,
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", "Lift the limits per address and socket, for load tests.")
    ] = False,
    allow_lone_primary: Annotated[
        bool, _flag("allow-lone-primary", "Play on when a Redis has lost all of its replicas.")
    ] = False,
    allow_data_loss: Annotated[
        bool, _flag("allow-data-loss", "Serve on a Redis that may forget, for throwaway use.")
    ] = False,
) -> None:
    """Run the server."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy starts a thread for each core
    from gamenight_server.api.admin_key import read_key
    from gamenight_server.api.gate import read_origin
    from gamenight_server.hosting import serving
    from gamenight_server.hosting.own_redis.running import local_redis

    try:
        origins = _listed(origin)
        settings = Settings(
            redis_url=redis_url or "",
            archive_seconds=archive_days and archive_days * 24 * 3600,
            keep_seconds=keep_seconds,
            keep_unfinished_seconds=keep_unfinished_seconds,
            origins=() if "*" in origins else tuple(map(read_origin, origins)),
            proxies=tuple(str(ipaddress.ip_network(each)) for each in _listed(trusted_proxy)),
            admin_digest=read_key(admin_key) if admin_key else None,
            drain_seconds=drain_seconds,
            bot_processes=bot_processes or _share_of_cores(workers),
            rate_limits=not no_rate_limits,
            limits=_read_limits(_listed(limit)),
            risks=Risks(data_loss=allow_data_loss, lone_primary=allow_lone_primary),
        )
    except (ValueError, InvalidRequest) as error:
        raise CannotStart(str(error)) from None
    own_redis = local_redis(data_dir, redis_memory_mb, salvage)
    redis = nullcontext(redis_url) if redis_url else own_redis
    database = partial(
        _database, (database_url or "").strip(), None if redis_url else data_dir, salvage
    )
    serving.serve(settings, host, port, workers, redis, database)


def _database(url: str, data_dir: Path | None, salvage: bool) -> str | None:
    """A node that shares a Redis has no file of its own, since other nodes couldn't see it."""
    if not url and not data_dir:
        return None
    from gamenight_server.hosting import databases

    if data_dir and not url:
        return databases.own_database(data_dir, salvage)
    databases.prepare(url)
    return url


def _listed(values: list[str] | None) -> list[str]:
    """A flag may be repeated, or list its values with commas or spaces."""
    return " ".join(values or ()).replace(",", " ").split()


def _share_of_cores(workers: int) -> int:
    return max(1, min(MOST_BOT_PROCESSES, (os.cpu_count() or 1) // workers))


def _read_limits(pairs: list[str]) -> Limits:
    values = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        try:
            values[name.lower().replace("-", "_")] = float(value)
        except ValueError:
            raise ValueError(f"--limit takes NAME=NUMBER, not {pair}") from None
    return read(values, Limits, at="limit")
