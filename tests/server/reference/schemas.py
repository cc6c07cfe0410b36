"""Holds messages against the schemas in a served document."""

from jsonschema import Draft7Validator, Draft202012Validator
from jsonschema.exceptions import best_match


def nodes(value):
    """Every map within a document."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from nodes(each)


class Schemas:
    """Stricter than a client should be: a field that the document doesn't name is a fault."""

    def __init__(self, document):
        self._kind = Draft7Validator if "asyncapi" in document else Draft202012Validator
        schemas = document["components"]["schemas"]
        closed = {name: _closed(name, schema, schemas) for name, schema in schemas.items()}
        self._root = self._kind({"components": {"schemas": closed}})

    def check(self, schema, value):
        if fault := best_match(self._root.evolve(schema=schema).iter_errors(value)):
            raise AssertionError(f"{fault.json_path}: {fault.message[:500]}")


def _closed(name, schema, schemas):
    if "properties" not in schema or name.endswith(("EventStamp", "Position")):  # parts of a whole
        return schema
    stamp = dict.fromkeys(schemas["EventStamp"]["properties"], True)
    is_event = name in _members("Event", schemas)
    properties = (stamp if is_event else {}) | schema["properties"]
    return schema | {"properties": properties, "additionalProperties": False}


def _members(name, schemas):
    names = [each["$ref"].rpartition("/")[2] for each in schemas[name].get("anyOf", ())]
    return {name}.union(*(_members(each, schemas) for each in names))
