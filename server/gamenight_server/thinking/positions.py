"""Reads the position in a request for advice."""

from typing import Any

from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.reading import read
from gamenight_protocol.strangers import refuse_strangers
from gamenight_server.match.games import naming_the_field


def read_position(kind: type[AnyGame], view: object) -> Any:
    """A whole view will do. A key that no view has is refused, lest it be a misspelt one."""
    refuse_strangers(view, (kind.position_type, kind.view_type), at="view")
    with naming_the_field():
        position = read(kind.read_typed(view), kind.position_type, at="view")
    if not kind.min_seats <= position.seats <= kind.max_seats:
        raise InvalidRequest(
            f"view describes {position.seats} seats, "
            f"and {kind.name} takes {kind.min_seats} to {kind.max_seats}",
            field="view",
        )
    return position
