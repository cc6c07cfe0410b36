"""WebSocket frames written and read by hand, from RFC 6455, with no library to put them right."""

import socket
import struct
from contextlib import contextmanager
from itertools import cycle

from tests.harness.waiting import PATIENCE

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
HANDSHAKE = {
    "Host": "test",
    "Connection": "keep-alive, Upgrade",
    "Upgrade": "WebSocket",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def frame(opcode, payload=b"", fin=True, reserved=0, mask=b"mask", width=0):
    """`width` makes the length take at least so many further bytes."""
    size, masked = len(payload), 0x80 if mask else 0
    if size < 126 and not width:
        length = bytes([masked | size])
    elif size < 1 << 16 and width <= 2:
        length = struct.pack("!BH", masked | 126, size)
    else:
        length = struct.pack("!BQ", masked | 127, size)
    hidden = bytes(byte ^ key for byte, key in zip(payload, cycle(mask or b"\0")))
    return bytes([fin << 7 | reserved << 4 | opcode]) + length + mask + hidden


def goodbye(code, reason=b""):
    return frame(CLOSE, code.to_bytes(2) + reason)


def read_frame(file):
    """An opcode and a payload, or None at the end. A server's are whole, unmasked and shortest."""
    head = file.read(2)
    if not head:
        return None
    assert (head[0] >> 4, head[1] >> 7) == (8, 0)
    size = head[1]
    if size >= 126:
        size = int.from_bytes(file.read(2 if size == 126 else 8))
        assert size >= (126 if head[1] == 126 else 1 << 16)
    return head[0] & 15, file.read(size)


@contextmanager
def dialled(server, match, early=b"", **headers):
    """Gives the connection, a file that reads it, and the head of the server's answer."""
    lines = (f"{name.replace('_', '-')}: {value}" for name, value in (HANDSHAKE | headers).items())
    request = "\r\n".join([f"GET /v1/matches/{match}/ws HTTP/1.1", *lines, "", ""])
    with (
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as wire,
        wire.makefile("rb") as file,
    ):
        wire.sendall(request.encode() + early)
        yield wire, file, b"".join(iter(file.readline, b"\r\n")).decode()
