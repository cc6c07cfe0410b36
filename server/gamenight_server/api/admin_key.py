"""The operator's key. The server keeps only its hash."""

import hmac
import logging

from gamenight_protocol.errors import BadToken
from gamenight_server.api.call import Call
from gamenight_server.api.limits import Rate
from gamenight_server.match.access import digest

LEAST_LENGTH, LEAST_VARIETY = 32, 8

log = logging.getLogger(__name__)


def read_key(text: str) -> bytes:
    """The hash of a key that is fit to guard a server. No message repeats any of it."""
    key = text.strip()
    if not (key.isascii() and key.isprintable()):
        fault = "must be one line of ASCII"
    elif len(key) < LEAST_LENGTH:
        fault = f"needs at least {LEAST_LENGTH} characters, not {len(key)}"
    elif len(set(key)) < LEAST_VARIETY or key[:LEAST_VARIETY] in key[1:]:
        fault = "repeats itself, and so could be guessed"
    else:
        return digest(key)
    raise ValueError(f"the operator's key {fault}: make one with `openssl rand -hex 24`")


def require_operator(call: Call) -> None:
    if not (key := call.secret):
        raise BadToken("this needs the operator's key, as `Authorization: Bearer KEY`")
    check_key(digest(key), call.node.settings.admin_digest, call.limiter.guesses, call.address)


def check_key(given: bytes, expected: bytes | None, guesses: Rate, address: str) -> None:
    """A guess is paid for before it is looked at, so past the limit not even a right one tells."""
    guesses.spend(address)
    if not (expected and hmac.compare_digest(given, expected)):
        log.warning("a wrong operator's key was tried", extra={"address": address})
        raise BadToken("this is not the operator's key")
    guesses.spend(address, -1)
