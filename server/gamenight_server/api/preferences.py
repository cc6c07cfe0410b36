"""Reads `Accept` and `Accept-Encoding`: RFC 9110, section 12."""

import re
from functools import lru_cache

from gamenight_protocol.codec import Encoding

_WEIGHT = re.compile(r";\s*q\s*=\s*([01]?(?:\.\d+)?)(?<=\d)")


@lru_cache(maxsize=256)
def encoding_for(accept: bytes) -> Encoding:
    """msgpack under any of its media types, unless JSON is liked better. Otherwise JSON."""
    weights = _weights(accept)
    msgpack = max((weight for name, weight in weights.items() if "msgpack" in name), default=0)
    liked = msgpack > 0 and msgpack >= weights.get(Encoding.JSON.value, 0)
    return Encoding.MSGPACK if liked else Encoding.JSON


def takes_gzip(accept_encoding: bytes) -> bool:
    weights = _weights(accept_encoding)
    return weights.get("gzip", weights.get("*", 0)) > 0


def _weights(header: bytes) -> dict[str, float]:
    return {
        part.partition(";")[0].strip(): float(found[1]) if (found := _WEIGHT.search(part)) else 1
        for part in header.decode("latin-1").lower().split(",")
    }
