"""The two documents and the reference are valid, whole, and true to their own examples."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import pytest

from gamenight_protocol.errors import ERRORS
from gamenight_protocol.messages import KNOWN_VALUES
from gamenight_server.api.routes import OPERATIONS
from loadtest.nodejs import node_for
from tests.server.reference.schemas import Schemas, nodes

OFFICIAL = Path(__file__).with_name("official")


@pytest.fixture(params=["openapi", "asyncapi"])
def document(request):
    return request.getfixturevalue(request.param)


@pytest.mark.slow
def test_the_openapi_document_passes_the_official_schema(openapi):
    from openapi_spec_validator import OpenAPIV31SpecValidator  # the quick tests do without

    OpenAPIV31SpecValidator(openapi).validate()


@pytest.mark.slow
def test_the_asyncapi_document_passes_the_official_schema(asyncapi):
    node_for(OFFICIAL)
    path = OFFICIAL / "node_modules/@asyncapi/specs/schemas/3.0.0-without-$id.json"
    official = jsonschema.Draft7Validator(json.loads(path.read_text()))
    official.validate(asyncapi)
    assert not official.is_valid(asyncapi | {"operations": {"send": {"action": "shout"}}})


def test_every_reference_leads_somewhere(document):
    references = {node["$ref"] for node in nodes(document) if "$ref" in node}
    assert references
    for reference in references:
        place = document
        for step in reference.removeprefix("#/").split("/"):
            assert step in place, reference
            place = place[step]


def test_every_schema_and_field_is_described(document):
    schemas = document["components"]["schemas"]
    bare = [name for name, schema in schemas.items() if not schema.get("description")]
    bare += [
        f"{name}.{field}"
        for name, schema in schemas.items()
        for field, shape in schema.get("properties", {}).items()
        if field != "type" and not shape.get("description")
    ]
    assert bare == []


def test_every_message_has_an_example_that_fits_its_schema(document):
    schemas = Schemas(document)
    for name, schema in document["components"]["schemas"].items():
        assert schema.get("examples") or "properties" not in schema, name
        for example in schema.get("examples", ()):
            schemas.check({"$ref": f"#/components/schemas/{name}"}, example)
    for message in document["components"].get("messages", {}).values():
        schemas.check(message["payload"], message["examples"][0]["payload"])


def test_every_route_and_error_is_in_the_openapi_document(openapi):
    for operation in OPERATIONS:
        assert operation.method.lower() in openapi["paths"][operation.path]
    codes = openapi["components"]["schemas"]["Error"]["properties"]["code"][KNOWN_VALUES]
    assert set(codes) == set(ERRORS)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.links, self.loads = [], set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids += [attributes["id"]] if "id" in attributes else []
        if address := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.loads).add(address)


def test_the_reference_needs_no_other_host_and_its_links_hold(api, openapi):
    response = api.http.get("/docs")
    page = Page(response.text)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert not [address for address in page.loads if re.match(r"(https?:)?//", address)]
    assert len(page.ids) == len(set(page.ids))
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.ids)
    for name in (*openapi["paths"], *ERRORS):
        assert name in response.text
