"""However a client frames its messages, and however the network cuts them, they read the same."""

import io
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_server.api.socket.frames import Frames, header
from tests.server.api.socket.raw import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    frame,
    goodbye,
    read_frame,
)

MOST = 400
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
masks = st.binary(min_size=4, max_size=4)
# A payload that is itself a frame tempts a reader that has lost its place.
messages = (
    st.text(max_size=MOST // 4)
    | st.binary(max_size=MOST)
    | st.sampled_from([125, 126, MOST]).map(bytes)
    | st.just(frame(BINARY, b"inner"))
)


def cut(data, places):
    edges = [0, *sorted(place % (len(data) + 1) for place in places), len(data)]
    return [data[start:end] for start, end in pairwise(edges)]


@st.composite
def traffic(draw):
    """Sound messages with pings among their fragments: what is meant, and the packets."""
    sent, pings, packets = draw(st.lists(messages, max_size=5)), [], []
    cuts = st.lists(st.integers(0, MOST), max_size=2)
    for message in sent:
        is_text = isinstance(message, str)
        parts = cut(message.encode() if is_text else message, draw(cuts))
        for number, part in enumerate(parts, 1):
            opcode = CONTINUATION if number > 1 else TEXT if is_text else BINARY
            width = draw(st.sampled_from([0, 0, 0, 0, 2, 8]))
            mask = draw(st.just(bytes(4)) | masks)
            whole = frame(opcode, part, fin=number == len(parts), mask=mask, width=width)
            packets += cut(whole, draw(cuts | st.just([len(whole) - len(part)])))
            if draw(st.integers(0, 3)) == 3:
                pings.append(draw(st.binary(max_size=125)))
                packets.append(frame(PING, pings[-1]))
    return sent, pings, [b"".join(packets)] if draw(st.booleans()) else packets


def read(packets):
    """As the wire does. Gives the messages, and the frames that go back."""
    frames, received = Frames(MOST), []
    for packet in filter(None, packets):
        message = frames.whole(packet)
        received += frames.parse(packet) if message is None else [message]
    back = io.BytesIO(b"".join(frames.protocol.data_to_send()))
    return received, list(iter(lambda: read_frame(back), None))


@seeded
@given(traffic())
def test_every_message_arrives_whole_and_every_ping_is_answered(case):
    sent, pings, packets = case
    assert read(packets) == (sent, [(PONG, ping) for ping in pings])


def test_a_frame_inside_a_frame_that_has_begun_is_only_its_payload():
    inner = frame(BINARY, b"inner")
    outer = frame(BINARY, inner, mask=bytes(4))
    assert read([outer[:6], outer[6:]]) == ([inner], [])


BREACHES = {
    "no mask": ([frame(BINARY, b"12345", mask=b"")], 1002),
    "a reserved bit": ([frame(BINARY, b"x", reserved=4)], 1002),
    "an unknown opcode": ([frame(3, b"x")], 1002),
    "an unknown control frame": ([frame(11)], 1002),
    "a continuation of nothing": ([frame(CONTINUATION, b"x")], 1002),
    "a message within a message": ([frame(TEXT, b"a", fin=False), frame(TEXT, b"b")], 1002),
    "a long ping": ([frame(PING, bytes(126))], 1002),
    "a ping in fragments": ([frame(PING, fin=False)], 1002),
    "half a close code": ([frame(CLOSE, b"\x03")], 1002),
    "a close code that is reserved": ([goodbye(1005)], 1002),
    "a close code that is out of range": ([goodbye(999)], 1002),
    "a reason that isn't UTF-8": ([goodbye(1000, b"\xff")], 1007),
    "text that isn't UTF-8": ([frame(TEXT, b"caf\xe9")], 1007),
    "an encoded surrogate": ([frame(TEXT, b"\xed\xa0\x80")], 1007),
    "an overlong encoding": ([frame(TEXT, b"\xc0\xaf")], 1007),
    "half a character": ([frame(TEXT, b"\xc3", fin=False), frame(CONTINUATION)], 1007),
    "too much": ([frame(BINARY, bytes(MOST + 1))], 1009),
    "too much in all": ([frame(BINARY, bytes(MOST), fin=False), frame(CONTINUATION, b"x")], 1009),
    "goodbye": ([goodbye(4321, "tschüs".encode())], 4321),
}


@pytest.mark.parametrize(("breach", "code"), BREACHES.values(), ids=BREACHES)
@settings(seeded, max_examples=15)
@given(case=traffic())
def test_a_breach_closes_with_its_code_and_nothing_after_it_is_read(breach, code, case):
    sent, _, packets = case
    received, back = read([*packets, *breach, frame(BINARY, b"late"), frame(PING)])
    assert (received, back[-1][0], int.from_bytes(back[-1][1][:2])) == (sent, CLOSE, code)
    assert [opcode for opcode, _ in back].count(CLOSE) == 1


@seeded
@given(st.lists(st.binary(max_size=20) | st.builds(frame, st.integers(0, 15), st.binary())))
def test_the_short_way_agrees_with_the_parser_on_any_bytes(packets):
    parser = Frames(MOST)
    assert read(packets)[0] == [each for packet in packets for each in parser.parse(packet)]


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_length_is_sent_in_its_shortest_form(size):
    assert read_frame(io.BytesIO(header(size, binary=True) + bytes(size))) == (BINARY, bytes(size))
