"""Schemas in the part of JSON Schema that client generators read rightly.

Whatever fitted a schema still does. The slow tests run the generators that are named here.
"""

import json

from gamenight_protocol.messages import KNOWN_VALUES
from gamenight_server.reference.schemas import NULL, Schema, rewritten


def portable(schema: Schema) -> Schema:
    changed: Schema = rewritten(schema, _portable)
    return changed


def _portable(schema: Schema) -> Schema:
    # openapi-typescript requires a field that has a default, and the others send it, which would
    # override a preset.
    if "default" in schema:
        _note(schema, f"Default: `{json.dumps(schema.pop('default'))}`.")
    if known := schema.get(KNOWN_VALUES):
        _note(schema, f"So far one of {', '.join(f'`{value}`' for value in known)}.")
    # A tuple stops openapi-python-client, and openapi-fetch's answers don't fit its type.
    if members := schema.pop("prefixItems", None):
        kinds = [each for index, each in enumerate(members) if each not in members[:index]]
        schema["items"] = _portable({"anyOf": kinds})
    if (values := schema.get("enum")) and all(isinstance(value, str) for value in values):
        schema["type"] = "string"
    # A tag is a literal in Python this way. Within a union, `const` would refuse the other members.
    for field in schema.get("properties", {}).values():
        if len(field.get("enum", ())) == 1:
            field["const"] = field.pop("enum")[0]
    if schema.get("type") == "object":  # or Java's client refuses a field that is added later
        schema.setdefault("additionalProperties", True)
    if schema.get("title", "").lower() in schema.get("properties", ()):
        schema["title"] += "Message"  # or Python's client has one variable for it and its field
    return _plain_union(schema) if "anyOf" in schema else schema


def _plain_union(schema: Schema) -> Schema:
    kinds = schema.pop("anyOf")
    lists = [kind for kind in kinds if kind.get("type") == "array"]
    others = [kind for kind in kinds if kind not in lists]
    if len(kinds) == 1:
        return {**kinds[0], **schema}
    if len(lists) == 1 and (others != [NULL] or "if" in lists[0].get("items", ())):
        # Java's class for "a list or text" takes neither text nor an empty list. Said this way,
        # generators allow any value, and validators are as strict as ever. A list of those that may
        # be null goes the same way, or Python's client has a cast that mypy calls redundant.
        return schema | {"if": {"type": "array"}, "then": lists[0], "else": {"anyOf": others}}
    return schema | {"anyOf": kinds}


def _note(schema: Schema, sentence: str) -> None:
    schema["description"] = f"{schema.get('description', '')} {sentence}".lstrip()
