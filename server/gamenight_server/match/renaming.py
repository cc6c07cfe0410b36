"""Rewrites a finished match for players who have been renamed, or have asked to be forgotten."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from msgspec.structs import replace

from gamenight_protocol.messages import Earlier
from gamenight_server.match import access
from gamenight_server.match.model import Entry, Match, Seat
from gamenight_server.match.persons import player_of

FORGOTTEN = "Former player"
ERASED = "[deleted]"

Event = dict[str, Any]


def _host_of(match: Match) -> bytes | None:
    return match.settings.organiser or match.host


def players_in(match: Match) -> set[str]:
    """Those whom the match names. Its log may name more."""
    found = {player_of(_host_of(match)), match.settings.inviting_player}
    for seat in match.seats:
        found |= {seat.player, *(each.player for each in seat.earlier)}
    return set(filter(None, found))


def players_named_by(entries: Iterable[Entry]) -> set[str]:
    return {event["player"] for entry in entries for event in entry.events if "player" in event}


class Renaming:
    """`names` has each player's present name, or None for one who is to be forgotten.

    A log is given to `entries` in order, since only a `joined` says whose chat follows.
    """

    def __init__(self, match: Match, names: Mapping[str, str | None]) -> None:
        self._match = match
        self._names = names
        self._forgotten = {player for player, name in names.items() if name is None}
        self._silenced: set[int] = set()
        self._host_is_forgotten = player_of(_host_of(match)) in self._forgotten

    def match(self) -> Match:
        match, settings = self._match, self._match.settings
        inviter, inviting = self._now(settings.inviter, settings.inviting_player)
        # The host's rights may have passed on, and nothing says who wrote the title.
        title = None if self._forgotten else settings.title
        settings = replace(settings, inviter=inviter, inviting_player=inviting, title=title)
        return replace(match, settings=settings, seats=tuple(map(self._seat, match.seats)))

    def entries(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            silenced = set(self._silenced)
            for events in chain(entry.secrets.values(), [entry.events]):
                self._silenced = set(silenced)
                events[:] = map(self._event, events)
            yield entry

    def _now(self, name: str | None, player: str | None) -> tuple[str | None, str | None]:
        if player in self._forgotten:
            return FORGOTTEN, None
        return self._names.get(player or "", name), player

    def _seat(self, seat: Seat) -> Seat:
        name, player = self._now(seat.name, seat.player)
        seat = replace(seat, name=name, earlier=tuple(map(self._earlier, seat.earlier)))
        if seat.player and not player:
            return replace(seat, token=seat.token and access.NOBODY, kept_for=None)
        return seat

    def _earlier(self, earlier: Earlier) -> Earlier:
        name, player = self._now(earlier.name, earlier.player)
        return replace(earlier, name=name, player=player)

    def _event(self, event: Event) -> Event:
        player = event.get("player")
        is_forgotten = player in self._forgotten
        anonymous = {field: value for field, value in event.items() if field != "player"}
        match event["type"]:
            case "joined" if is_forgotten:
                self._silenced.add(event["seat"])
                return anonymous | {"name": FORGOTTEN}
            case "joined":
                self._silenced.discard(event["seat"])
                return event | {"name": self._now(event["name"], player)[0]}
            case "declined" if is_forgotten:
                return anonymous | {"reason": None}
            case "chat" if event["seat"] in self._silenced:
                return event | {"text": ERASED}
            case "announced" if self._host_is_forgotten:
                return event | {"text": ERASED}
        return event
