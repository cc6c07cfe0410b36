"""Schemas and examples in a form for people. Types and bounds are Markdown."""

import json
import textwrap

from gamenight_protocol.messages import KNOWN_VALUES
from gamenight_server.reference.schemas import Schema, name_in, without_null

WIDTH = 54  # of an example
RANGES = {
    ("minimum", "maximum"): "",
    ("minLength", "maxLength"): " characters",
    ("minItems", "maxItems"): " items",
}


def type_of(schema: Schema) -> str:
    if "default" in schema:  # null is then only a way to leave it out
        schema = without_null(schema)
    if "$ref" in schema:
        return f"[{name_in(schema)}](#{name_in(schema)})"
    if "anyOf" in schema:
        return " or ".join(map(type_of, schema["anyOf"]))
    if values := schema.get("enum") or schema.get(KNOWN_VALUES):
        return " or ".join(f"`{json.dumps(value)}`" for value in values)
    if "prefixItems" in schema:
        return f"\\[{', '.join(map(type_of, schema['prefixItems']))}\\]"
    if "items" in schema:
        items = type_of(schema["items"])
        return f"list of ({items})" if " or " in items else f"list of {items}"
    return str(schema.get("type", "any value"))


def bounds(schema: Schema) -> str:
    """What a value must meet beyond its type, and its default."""
    notes = [note for kind in schema.get("anyOf", [schema]) for note in _limits(kind)]
    if "default" in schema:
        notes.append(f"default `{json.dumps(schema['default'])}`")
    return "; ".join(notes)


def _limits(schema: Schema) -> list[str]:
    notes = []
    for keywords, unit in RANGES.items():
        match [schema.get(keyword) for keyword in keywords]:
            case [None, None]:
                pass
            case [least, None]:
                notes.append(f"{least} or more{unit}")
            case [None, most]:
                notes.append(f"at most {most}{unit}")
            case [least, most]:
                notes.append(f"{least}{unit}" if least == most else f"{least} to {most}{unit}")
    if "exclusiveMaximum" in schema:
        notes.append(f"under {schema['exclusiveMaximum']}")
    if "multipleOf" in schema:
        notes.append(f"a multiple of {schema['multipleOf']}")
    if isinstance(items := schema.get("items"), dict):
        notes += [f"each {note}" for note in _limits(items) if not note.startswith("each")]
    return notes


def as_json(value: object, indent: str = "", taken: int = 0) -> str:
    """Whatever fits on one line is left on one, and a list of plain values fills its lines."""
    flat = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if len(indent) + taken + len(flat) <= WIDTH:
        return flat
    if isinstance(value, dict):
        lines = [f'"{name}": {as_json(item, inner, len(name) + 4)}' for name, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        lines = [as_json(item, inner) for item in value]
    elif isinstance(value, list):
        rows = textwrap.wrap(flat[1:-1], WIDTH - len(inner), break_long_words=False)
        return f"[\n{inner}" + f"\n{inner}".join(rows) + f"\n{indent}]"
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"
