"""Teaches Schemathesis the API's second encoding, and what null means."""

import msgpack
import schemathesis
from schemathesis.core.failures import AcceptedNegativeData

from tests.server.reference.schemas import nodes


@schemathesis.serializer("application/msgpack")
def write(_, value):
    return msgpack.packb(value, default=float)  # for whole numbers that msgpack can't hold


@schemathesis.deserializer("application/msgpack")
def read(_, response):
    return msgpack.unpackb(response.content)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """A field that is null is absent, so it is no fault to accept one that isn't known."""
    is_unknown = isinstance(failure, AcceptedNegativeData) and "additionalProp" in failure.message
    return not (is_unknown and any(None in each.values() for each in nodes(case.body)))
