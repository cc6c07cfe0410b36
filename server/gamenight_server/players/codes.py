"""Codes that people copy by eye, in Crockford's base 32, which has no letters to mix up."""

import hashlib
import unicodedata

from gamenight_protocol.errors import InvalidRequest

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LINK_LENGTH, RECOVERY_LENGTH = 8, 24
GROUP = 4

_MISREAD = str.maketrans("OIL", "011")


def make(entropy: bytes, length: int) -> str:
    code = "".join(ALPHABET[byte % len(ALPHABET)] for byte in entropy[:length])
    return "-".join(code[start : start + GROUP] for start in range(0, length, GROUP))


def digest(typed: str, length: int, field: str) -> bytes:
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    code = "".join(filter(str.isalnum, plain))
    if len(code) != length:
        message = f"{field} must have {length} letters and digits, not {len(code)}"
        raise InvalidRequest(message, field=field)
    return hashlib.sha256(code.encode()).digest()
