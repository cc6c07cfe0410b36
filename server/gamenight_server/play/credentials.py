"""The secrets that a request is given, all derived from one root.

The root is random, or comes from the request's `Idempotency-Key`, so that a repeat is given the
same secrets on any node although none of them is stored.
"""

import base64
import hashlib
import hmac
import secrets

import msgspec

from gamenight_server.match import access
from gamenight_server.match.model import Match
from gamenight_server.store import keys


class Credentials:
    def __init__(
        self, key: str | None, route: str, body: object, address: str = "", is_test: bool = False
    ) -> None:
        self.address = address
        self.is_test = is_test  # whether the request says that it is a load test's
        self.repeatable = key is not None
        if key is None:
            self._root = secrets.token_bytes(32)
        else:
            request = msgspec.json.encode([route, body], order="sorted")
            self._root = hmac.digest(key.encode(), request, "sha256")
        self.token = self._text("token")
        self.digest = access.digest(self.token)

    @property
    def match_id(self) -> str:
        return keys.make_id(self._derive("match"))

    @property
    def receipt(self) -> bytes:
        return self._derive("receipt")[:16]

    def seat_key(self, seat: int) -> str:
        return self._text(f"seat {seat}")

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self._root, purpose.encode(), "sha256")

    def _text(self, purpose: str) -> str:
        """160 bits, in letters and digits that survive a shell, a URL and a double click."""
        return base64.b32encode(self._derive(purpose)[:20]).decode().lower()


def rematch_id(parent: Match) -> str:
    """Every node derives the same id, in the parent's partition, so there is one follow-up."""
    entropy = hashlib.sha256(f"gamenight/rematch:{parent.id}:{parent.seed}".encode()).digest()
    return keys.make_id(entropy, keys.partition_of(parent.id))
