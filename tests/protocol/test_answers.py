"""The client reads what a later server may say, and the specs list what this one does."""

from typing import get_args

import pytest

from gamenight_protocol.client.answers import read_message
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.messages import KNOWN_VALUES, Lobby, Reason, SeatKind, State, Status

LATER = {"status": "paused", "seats": [{"kind": "ghost"}], "venue": "pub"}


@pytest.mark.parametrize("encoding", Encoding)
def test_an_unknown_status_seat_kind_and_reason_are_read_as_they_came(api, encoding):
    sent = api.create().get() | LATER
    sent["result"] = {"winners": [], "scores": [0], "reason": "rain"}
    state = read_message(encode(sent, encoding), encoding, State)
    assert (state.status, state.seats[0].kind, state.result.reason) == ("paused", "ghost", "rain")

    page = {"matches": [sent | {"created": 0}], "cursor": None}
    [listing] = read_message(encode(page, encoding), encoding, Lobby).matches
    assert (listing.status, listing.seats[0].kind) == ("paused", "ghost")


@pytest.mark.parametrize(
    ("name", "field", "known"),
    [
        ("FarkleListing", "status", Status),
        ("SeatInfo", "kind", SeatKind),
        ("Result", "reason", Reason),
    ],
)
def test_the_specs_list_the_known_values(api, name, field, known):
    schemas = api.call("GET", "/openapi.json")["components"]["schemas"]
    assert set(schemas[name]["properties"][field][KNOWN_VALUES]) == set(get_args(known))
