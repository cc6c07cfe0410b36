"""Teaches Schemathesis the API's second encoding."""

import msgpack
import schemathesis


@schemathesis.serializer("application/msgpack")
def write(_, value):
    return msgpack.packb(value, default=float)  # for whole numbers that msgpack can't hold


@schemathesis.deserializer("application/msgpack")
def read(_, response):
    return msgpack.unpackb(response.content)
