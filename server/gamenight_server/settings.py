"""What an operator can set."""

from typing import Annotated

from msgspec import Meta, Struct

from gamenight_protocol.reading import MAX_DEPTH

Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(ge=0.001)]

WEEK = 7 * 24 * 3600
NINETY_DAYS = 90 * 24 * 3600


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Each holds in one worker process. `docs/limits.md` explains them."""

    body_bytes: Count = 64 * 1024
    nesting: Annotated[int, Meta(ge=4, le=100)] = MAX_DEPTH
    request_seconds: Amount = 10
    hello_seconds: Amount = 10
    stall_seconds: Amount = 5
    bot_seconds: Amount = 5
    advice_queue: Count = 512
    watchers_per_match: Count = 2000
    watchers_per_node: Count = 20_000

    # `--no-rate-limits` lifts the rest.
    watchers_per_address: Count = 1000
    connections_per_address: Count = 3000
    requests_per_second: Amount = 300
    frames_per_second: Amount = 200
    matches_per_minute: Amount = 600
    advice_per_minute: Amount = 1200
    chats_per_minute: Amount = 30
    bot_only_moves_per_second: Amount = 200
    joins_per_minute: Amount = 120
    sign_ups_per_hour: Amount = 120
    codes_per_minute: Amount = 20
    reads_per_address: Count = 1000
    unread_mb_per_address: Amount = 16
    store_percent_per_address: Annotated[float, Meta(ge=0.001, le=100)] = 5


class Risks(Struct, frozen=True):
    """The ways of losing an acknowledged move that the operator has chosen to allow."""

    data_loss: bool = False  # a Redis that evicts, or that forgets in a crash
    lone_primary: bool = False  # playing on when a primary has lost its replicas


class Settings(Struct, frozen=True):
    """All that one worker process needs to know."""

    redis_url: str
    database_url: str | None = None  # without one there are no players, and no archive
    archive_seconds: float | None = None  # None is for good
    keep_seconds: float = WEEK
    keep_unfinished_seconds: float = NINETY_DAYS
    origins: tuple[str, ...] = ()  # empty allows any
    proxies: tuple[str, ...] = ()  # whose forwarded addresses are believed
    admin_digest: bytes | None = None  # of the operator's key; without one, no admin routes
    drain_seconds: float = 0
    bot_processes: int = 1
    rate_limits: bool = True
    limits: Limits = Limits()
    risks: Risks = Risks()


class CannotStart(Exception):
    """Trouble that is the operator's to mend. Its one line says what is wrong, and what to do."""
