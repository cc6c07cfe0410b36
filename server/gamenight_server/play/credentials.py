"""The secrets that a request is given, all derived from one root.

The root is random, or comes from the request's `Idempotency-Key`, so that a repeat is given the
same secrets on any node although none of them is stored.
"""

import base64
import hashlib
import hmac
import secrets
from typing import Protocol

import msgspec

from gamenight_server.match import access
from gamenight_server.match.model import Match
from gamenight_server.match.persons import Person
from gamenight_server.store import keys


class Bearer(Protocol):
    """A player, on one of their devices."""

    @property
    def person(self) -> Person: ...

    def token_for(self, match_id: str) -> str: ...


class Credentials:
    def __init__(
        self,
        key: str | None,
        route: str,
        body: object,
        address: str = "",
        bearer: Bearer | None = None,
        is_test: bool = False,
    ) -> None:
        self.address = address
        self.person = bearer.person if bearer else None
        self._bearer = bearer
        self.is_test = is_test  # whether the request says that it is a load test's
        self.repeatable = key is not None
        if key is None:
            self._root = secrets.token_bytes(32)
        else:
            player = [self.person.id] if self.person else []
            request = msgspec.json.encode([route, body, *player], order="sorted")
            self._root = hmac.digest(key.encode(), request, "sha256")
        self.token = self.text("token")
        self.digest = self.person.digest if self.person else access.digest(self.token)

    def token_for(self, match_id: str) -> str:
        return self._bearer.token_for(match_id) if self._bearer else self.token

    @property
    def match_id(self) -> str:
        return keys.make_id(self.derive("match"))

    @property
    def receipt(self) -> bytes:
        return self.derive("receipt")[:16]

    def seat_key(self, seat: int) -> str:
        return self.text(f"seat {seat}")

    def derive(self, purpose: str) -> bytes:
        return hmac.digest(self._root, purpose.encode(), "sha256")

    def text(self, purpose: str) -> str:
        """160 bits, in letters and digits that survive a shell, a URL and a double click."""
        return base64.b32encode(self.derive(purpose)[:20]).decode().lower()


def rematch_id(parent: Match) -> str:
    """Every node derives the same id, in the parent's partition, so there is one follow-up."""
    entropy = hashlib.sha256(f"gamenight/rematch:{parent.id}:{parent.seed}".encode()).digest()
    return keys.make_id(entropy, keys.partition_of(parent.id))
