"""Holds messages against the schemas in a served document."""

import re

from jsonschema import Draft7Validator, Draft202012Validator
from jsonschema.exceptions import best_match

from gamenight_protocol.messages import KNOWN_VALUES


def nodes(value):
    """Every map within a document."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from nodes(each)


class Schemas:
    """Stricter than a client should be: what the document only leaves room for is a fault."""

    def __init__(self, document):
        self._kind = Draft7Validator if "asyncapi" in document else Draft202012Validator
        schemas = document["components"]["schemas"]
        closed = {name: _closed(name, schema) for name, schema in schemas.items()}
        self._root = self._kind({"components": {"schemas": closed}})

    def check(self, schema, value):
        if fault := best_match(self._root.evolve(schema=schema).iter_errors(value)):
            raise AssertionError(f"{fault.json_path}: {fault.message[:500]}")


def _closed(name, schema):
    if "anyOf" in schema:
        known = [
            each for each in schema["anyOf"] if not re.search("/(Unknown|Later)", each["$ref"])
        ]
        return schema | {"anyOf": known}
    if "properties" not in schema or name.endswith("Position"):  # which is a part of a view
        return schema
    properties = {
        field: shape | {"enum": shape[KNOWN_VALUES]} if KNOWN_VALUES in shape else shape
        for field, shape in schema["properties"].items()
    }
    return schema | {"properties": properties, "additionalProperties": False}
