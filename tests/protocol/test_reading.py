"""Bytes become a typed request, or a refusal that names the field. Nothing else happens."""

import json
from contextlib import suppress

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_games import GAMES, make_game
from gamenight_protocol import reading, requests
from gamenight_protocol.codec import Encoding, Splicer, decode, encode
from gamenight_protocol.errors import ApiError, Error, InvalidRequest, Malformed, StaleDecision
from gamenight_protocol.reading import read, read_query
from gamenight_protocol.requests import AskAdvice, Follow, Frame, Hello, Join, NewMatch


def new_match(data, encoding=Encoding.JSON):
    return read(decode(data, encoding), NewMatch)


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ('"turn_seconds": true', "turn_seconds", "a whole number (0 to 604800), not true"),
        ('"turn_seconds": 1.5', "turn_seconds", "not 1.5"),
        ('"turn_seconds": "60"', "turn_seconds", 'not "60"'),
        ('"fill_after_seconds": NaN', "fill_after_seconds", "a finite number, not NaN"),
        ('"fill_after_seconds": 1e999', "fill_after_seconds", "a finite number"),
        ('"away_after": 1' + "0" * 5000, "away_after", "too large"),
        ('"options": {"target": -99999999999999999999}', "options.target", "too large"),
        ('"name": "\\ud800"', "name", "surrogate"),
        ('"name": "   "', "name", "isn't blank"),
        ('"name": "' + "é" * 33 + '"', "name", "1 to 32 characters"),
        ('"seats": ["open", 3]', "seats.1", "must be text, not 3"),
        ('"seats": ["open", null]', "seats.1", "must be text, not null"),
        ('"colour": "red"', "colour", "the fields are game, seats, name"),
        ('"a\\nb\\udc00": 1', "a\\nb\\udc00", "surrogate"),
        ('"game": "heckmeck"', "game", "given twice"),
        ('"options": ' + '{"a":' * 20 + "1" + "}" * 20, "options" + ".a" * 15, "too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_what_would_be_right(fields, field, message):
    with pytest.raises(InvalidRequest) as caught:
        new_match(f'{{"game": "farkle", {fields}}}')
    assert caught.value.field == field
    assert message in caught.value.message
    assert len(encode(caught.value.as_message(), Encoding.JSON)) < 400


@pytest.mark.parametrize(
    "data",
    [
        b'\xef\xbb\xbf{"game": "farkle", "turn_seconds": 60}',
        '\ufeff{"game": "farkle", "turn_seconds": 60}',
        b'{\r\n\t"game": "farkle",\r\n\t"turn_seconds": 60.0\r\n}\r\n',
        b'{"game": "farkle", "turn_seconds": 6e1, "name": null, "options": {"target": null}}',
        '{"game": "farkle", "turn_seconds": 60}'.encode("utf-16"),
    ],
)
def test_json_is_read_however_it_was_saved(data):
    assert new_match(data) == NewMatch("farkle", turn_seconds=60)


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (msgpack.packb({"game": b"farkle"}), InvalidRequest),
        (msgpack.packb({"game": msgpack.ExtType(5, b"x")}), InvalidRequest),
        (
            msgpack.packb({"game": "farkle", "options": {"a": msgpack.ExtType(5, b"")}}),
            InvalidRequest,
        ),
        (msgpack.packb({"game": msgpack.Timestamp(1)}), InvalidRequest),
        (msgpack.packb({1: "farkle"}), InvalidRequest),
        (b"\x91" * 60_000, InvalidRequest),
        (b"\xdd\xff\xff\xff\xff", Malformed),
        (b"\x81\xa4game\xa2\xff\xfe", Malformed),
        (msgpack.packb({"game": "farkle"}) + b"\x01", Malformed),
    ],
    ids=lambda value: str(value)[:30],
)
def test_msgpack_may_hold_only_what_json_can(data, error):
    with pytest.raises(error):
        new_match(data, Encoding.MSGPACK)


def test_endless_nesting_is_refused():
    with pytest.raises(InvalidRequest, match="too deeply"):
        new_match("[" * 60_000)


def test_a_query_gives_numbers_and_keeps_a_numeric_mark_as_text():
    pairs = [("after", "7"), ("mark", "7.123"), ("wait", "0.5"), ("until", ""), ("_", "1")]
    assert read_query(pairs, Follow) == Follow(after=7, mark="7.123", wait=0.5)


@pytest.mark.parametrize(
    "pair", [("after", "-1"), ("after", "1.5"), ("after", "x"), ("wait", "nan"), ("until", "me")]
)
def test_a_bad_query_parameter_is_named(pair):
    with pytest.raises(InvalidRequest) as caught:
        read_query([pair], Follow)
    assert caught.value.field == pair[0]


def test_an_error_is_raised_again_as_its_own_class_or_else_the_base():
    known = ApiError.from_message(StaleDecision("late").as_message())
    unknown = ApiError.from_message(Error("new_code", "from a later server"))
    assert (type(known), known.message) == (StaleDecision, "late")
    assert (type(unknown), unknown.code) == (ApiError, "new_code")


SHAPES = [NewMatch, Join, AskAdvice, Hello, Frame]
for game in GAMES.values():
    SHAPES += [game.options_type, game.move_type, game.position_type]


def words_of(shape):
    schema = msgspec.json.schema(shape)
    return {word for word in json.dumps(schema).split('"') if word.isidentifier()}


def values(shape):
    """Anything at all, but mostly in the shape's own words, so as to get past its first checks."""
    words = st.sampled_from(sorted(words_of(shape))) | st.text(st.characters(), max_size=3)
    leaves = st.none() | st.booleans() | st.integers() | st.integers(0, 6) | st.floats() | words
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=4),
    )


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: str(shape)[-40:])
def test_any_value_is_read_or_refused_in_words_that_can_be_sent(shape):
    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(values(shape))
    def check(value):
        try:
            message = read(decode(json.dumps(value), Encoding.JSON), shape)
        except InvalidRequest as error:
            message = error.as_message()
        assert decode(encode(message, Encoding.MSGPACK), Encoding.MSGPACK) is not None

    check()


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(Encoding), st.integers(0, 60), st.integers(0, 4), st.binary(max_size=8))
def test_damaged_bytes_raise_nothing_but_a_refusal(encoding, place, cut, junk):
    whole = encode(NewMatch("farkle", ("open", "bot"), "Ada", {"target": 500}), encoding)
    with suppress(Malformed, InvalidRequest):
        assert isinstance(
            new_match(whole[:place] + junk + whole[place + cut :], encoding), NewMatch
        )


@pytest.mark.parametrize("encoding", Encoding)
@pytest.mark.parametrize(("shared", "own"), [(1, 1), (14, 1), (15, 1), (16, 3), (3, 16)])
def test_spliced_fields_are_encoded_as_one_map(encoding, shared, own):
    first, second = (
        {f"{name}{n}": [n] for n in range(size)} for name, size in (("a", shared), ("b", own))
    )
    assert Splicer(first, encoding).with_fields(second) == encode(first | second, encoding)


@pytest.mark.parametrize("unset", ["", msgpack.ExtType(0, b"\0"), msgpack.ExtType(0, b"")])
@pytest.mark.parametrize(
    ("shape", "given", "others"),
    [
        (NewMatch, {"game": "farkle"}, ["seed"]),
        (Join, {"name": "Ada"}, ["key"]),
        (AskAdvice, {"view": {}}, ["bot"]),
        (Hello, {"type": "hello"}, ["token", "mark"]),
        (Frame, {"type": "move", "decision": 1, "move": {"type": "roll"}}, ["mark"]),
    ],
)
def test_optional_text_that_is_empty_or_undefined_is_absent(shape, given, others, unset):
    data = msgpack.packb(given | dict.fromkeys(others, unset))
    assert read(decode(data, Encoding.MSGPACK), shape) == read(given, shape)


def test_no_request_keeps_an_empty_string_in_an_optional_field():
    for shape in vars(requests).values():
        if isinstance(shape, type) and issubclass(shape, requests.Request):
            optional = {each.name for each in msgspec.structs.fields(shape) if not each.required}
            texts = optional & {"seed", "key", "mark", "cursor", "title", "pool"}
            assert texts <= reading._absent_if_empty(shape), shape


def test_undefined_is_absent_at_any_depth_and_no_other_extension_is():
    def with_target(target):
        body = {"game": "farkle", "options": {"target": target}}
        return new_match(msgpack.packb(body), Encoding.MSGPACK)

    assert with_target(msgpack.ExtType(0, b"\0")) == NewMatch("farkle")
    for other in (msgpack.ExtType(0, bytes(8)), msgpack.ExtType(1, b"\0")):
        with pytest.raises(InvalidRequest, match=r"options\.target can't be binary data"):
            with_target(other)


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_preset_is_absent(game):
    assert make_game(game, {"preset": ""}, 4).options == make_game(game, {}, 4).options


def test_a_seed_has_at_most_256_characters():
    assert read({"game": "farkle", "seed": "é" * 256}, NewMatch).seed == "é" * 256
    with pytest.raises(InvalidRequest, match="seed must be text of at most 256 characters"):
        read({"game": "farkle", "seed": "é" * 257}, NewMatch)
