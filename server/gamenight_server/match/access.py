"""Who a token stands for."""

import hashlib

from gamenight_protocol.errors import BadToken, Forbidden
from gamenight_server.match.model import Digest, Match
from gamenight_server.match.persons import HASH_BYTES, player_of

NOBODY = bytes(HASH_BYTES)  # in place of a token or a key, it opens nothing


def digest(secret: str) -> Digest:
    return hashlib.sha256(secret.encode()).digest()[:HASH_BYTES]


def viewer(match: Match, token: Digest | None) -> int | None:
    """The token's seat, or None for a spectator, as any other player is, or a seatless host."""
    if token is not None:
        for number, seat in enumerate(match.seats):
            if seat.token == token:
                return number
        if token != match.host and not player_of(token):
            raise BadToken("this token is not one of this match's, or its player has left")
    if match.sealed:
        raise Forbidden("in a duplicate tournament, nobody may watch a table until its round ends")
    return None


def member(match: Match, token: Digest | None) -> int | None:
    """As `viewer`, where a token is needed."""
    if token is None:
        raise missing_token()
    seat = viewer(match, token)
    if seat is None and token != match.host:
        raise Forbidden("you have no seat in this match, or have left it")
    return seat


def missing_token() -> BadToken:
    return BadToken("this needs a token, in `Authorization: Bearer` or a socket's hello")


def player(match: Match, token: Digest | None) -> int:
    seat = member(match, token)
    if seat is None:
        raise Forbidden("this needs a seat, and your token has only the host's rights")
    return seat


def host(match: Match, token: Digest | None) -> int | None:
    """The host's seat, if they have one."""
    seat = member(match, token)
    if token != match.host:
        raise Forbidden("only the match's host may do this")
    if seat is None and match.settings.public and match.state is not None:
        # Nobody can tell whether they have also joined it, under another token.
        raise Forbidden("once a public match is in play, a host without a seat has no rights in it")
    return seat


def seat_of(match: Match, token: Digest | None) -> int | None:
    """As `viewer`, but refuses nobody."""
    if token is not None:
        for number, seat in enumerate(match.seats):
            if seat.token == token:
                return number
    return None


def host_seat(match: Match) -> int | None:
    return seat_of(match, match.host)


def host_is_seatless(match: Match) -> bool:
    """One for whom a rematch is keeping a seat is not."""
    return match.host is not None and all(
        match.host not in (seat.token, seat.kept_for) for seat in match.seats
    )


def forbid_in_tournament(match: Match, what: str) -> None:
    if match.settings.fixture:
        raise Forbidden(f"this is a tournament's table, so {what}")
