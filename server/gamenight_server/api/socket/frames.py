"""WebSocket frames, with no I/O: RFC 6455, by way of `websockets`' sans-IO protocol."""

import struct

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol
from websockets.utils import apply_mask

Message = bytes | str

FRAGMENTS = 1024  # of one message; empty ones would never reach the size limit
WHOLE_TEXT, WHOLE_BINARY = 0x81, 0x82
MASKED = 0x80
SHORT = 125  # the longest payload whose length fits in a frame's second byte

_medium_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


class Frames:
    """Turns a client's bytes into its messages. What must be sent back gathers in `protocol`."""

    def __init__(self, most_bytes: int) -> None:
        self.protocol = ServerProtocol(state=OPEN, max_size=most_bytes)
        self.parsed = 0  # frames that the parser has read
        self._shortest_way = min(SHORT, most_bytes)
        self._in_parser = 0  # bytes of a frame that has yet to end, or more
        self._fragments: list[Frame] = []

    def whole(self, data: bytes) -> Message | None:
        """The message, if the data is one short frame and no more, as a move nearly always is.

        This spares it the parser's generators. Anything else, right or wrong, is for `parse`.
        """
        size = len(data) - 6
        if not 0 <= size <= self._shortest_way or data[1] != MASKED | size:
            return None
        if self._in_parser or self._fragments or self.protocol.state is not OPEN:
            return None
        if data[0] == WHOLE_BINARY:
            return apply_mask(data[6:], data[2:6])
        if data[0] == WHOLE_TEXT and (payload := apply_mask(data[6:], data[2:6])).isascii():
            return payload.decode()
        return None

    def parse(self, data: bytes) -> list[Message]:
        messages: list[Message] = []
        self._in_parser += len(data)
        self.protocol.receive_data(data)
        for frame in self.protocol.events_received():
            assert isinstance(frame, Frame)
            self.parsed += 1
            self._in_parser -= len(header(len(frame.data), binary=True)) + 4 + len(frame.data)
            if frame.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                continue
            self._fragments.append(frame)
            if len(self._fragments) > FRAGMENTS:
                self.protocol.fail(CloseCode.MESSAGE_TOO_BIG, "too many fragments")
                break
            try:
                messages += [self._joined()] if frame.fin else []
            except UnicodeDecodeError:
                self.protocol.fail(CloseCode.INVALID_DATA, "a text message must be UTF-8")
                break
        return messages

    def _joined(self) -> Message:
        fragments, self._fragments = self._fragments, []
        payload = b"".join(fragment.data for fragment in fragments)
        return payload.decode() if fragments[0].opcode is Opcode.TEXT else payload


def header(size: int, binary: bool) -> bytes:
    """Of a whole, unmasked message: section 5.2."""
    first = WHOLE_BINARY if binary else WHOLE_TEXT
    if size <= SHORT:
        return bytes((first, size))
    return _medium_header(first, 126, size) if size < 1 << 16 else _long_header(first, 127, size)
