"""Players, as a match knows them.

Where a guest has their token's hash, a player has their id after one more byte. It is longer than
any hash, so no guest can present it, and it is the same on all of the player's devices.
"""

from msgspec import Struct

HASH_BYTES = 16
_PERSON, _PROGRAM = b"p", b"b"


class Person(Struct, frozen=True):
    """A player who has signed up, as a bot or not."""

    id: str
    name: str
    bot: bool

    @property
    def digest(self) -> bytes:
        return (_PROGRAM if self.bot else _PERSON) + self.id.encode()


def player_of(token: bytes | None) -> str | None:
    """None for a guest."""
    return token[1:].decode() if token and len(token) > HASH_BYTES else None


def person_of(token: bytes | None, name: str | None) -> Person | None:
    player = player_of(token)
    return Person(player, name or "", is_program(token)) if player else None


def is_program(token: bytes | None) -> bool:
    return token is not None and len(token) > HASH_BYTES and token.startswith(_PROGRAM)
