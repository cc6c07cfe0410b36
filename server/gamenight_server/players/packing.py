"""Archived matches as bytes: Redis's own formats, so that one reader serves both, and deflated."""

import zlib
from collections.abc import Sequence

from msgspec import msgpack
from msgspec.structs import replace

from gamenight_protocol.players import PastMatch
from gamenight_server.database.archive import Page
from gamenight_server.match import present, rated
from gamenight_server.match.model import Entry, Match
from gamenight_server.store import formats
from gamenight_server.store.news import Saved


def pack_state(match: Match) -> bytes:
    """Without its creator's address, which only the limits needed."""
    kept = replace(match, creator="", expires=0, archived=match.version)
    head = formats.write_head(Saved(kept, bytes(formats.REVISION_BYTES)))
    return zlib.compress(msgpack.encode((head, formats.write_table(kept))))


def unpack_state(packed: bytes) -> Match:
    head, table = msgpack.decode(zlib.decompress(packed))
    return formats.read_match(head, table, 0).match


def pack_page(entries: Sequence[Entry]) -> Page:
    packed = zlib.compress(msgpack.encode(list(map(formats.write_entry, entries))))
    return Page(entries[0].version, entries[-1].version, packed)


def unpack_page(page: Page, match: Match) -> list[Entry]:
    return [
        formats.read_entry(each, match) for each in msgpack.decode(zlib.decompress(page.entries))
    ]


def pack_summary(match: Match, finished: float) -> bytes:
    seats, counted = present.seats(match), rated.places(match) is not None
    return msgpack.encode(
        PastMatch(match.id, match.game.id, finished, seats, present.result(match), counted)
    )


def unpack_summary(packed: bytes) -> PastMatch:
    return msgpack.decode(packed, type=PastMatch)
