"""What people and bots are called at a table."""

import itertools
import unicodedata
from collections.abc import Sequence

from gamenight_protocol.errors import InvalidRequest
from gamenight_server.match.model import Seat

BOT_NAMES = (
    *("Wren", "Finch", "Robin", "Heron", "Lark", "Swift", "Magpie", "Plover"),
    *("Raven", "Tern", "Pipit", "Osprey", "Dunlin", "Siskin", "Petrel", "Avocet"),
)
UNSEEN = ("Cc", "Cf", "Zs", "Zl", "Zp", "Mn", "Me")  # Unicode's categories
BLANKS = "\u115f\u1160\u3164\uffa0\u2800"  # letters and a symbol that are drawn as nothing


def shows_something(text: str) -> bool:
    return any(unicodedata.category(each) not in UNSEEN and each not in BLANKS for each in text)


def checked(name: str | None) -> str:
    if name is None:
        raise InvalidRequest("name is missing: it must be text of 1 to 32 characters", field="name")
    if not shows_something(name):
        raise InvalidRequest(
            "name must show something: it has only spaces and invisible characters", field="name"
        )
    return name


def same(one: str | None, other: str | None) -> bool:
    return _plain(one or "") == _plain(other or "")


def for_bot(number: int, seats: Sequence[Seat]) -> str:
    """One that nobody at the table has or has had."""
    taken = {_plain(seat.name or "") for seat in seats}
    taken |= {_plain(each.name) for seat in seats for each in seat.earlier}
    first = number % len(BOT_NAMES)
    numbered = (f"Bot {count}" for count in itertools.count(1))
    names = itertools.chain(BOT_NAMES[first:], BOT_NAMES[:first], numbered)
    return next(name for name in names if _plain(name) not in taken)


def _plain(name: str) -> str:
    return "".join(filter(shows_something, unicodedata.normalize("NFKC", name))).casefold()
