"""Who is in a tournament: pure commands to enter, withdraw and be given a new key."""

import itertools
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import BadToken, InvalidRequest, MatchFull, NotFound
from gamenight_protocol.tournaments import Skipped
from gamenight_server.match import names
from gamenight_server.match.games import read_level
from gamenight_server.match.persons import Person
from gamenight_server.tournaments.model import Entrant, Tournament
from gamenight_server.tournaments.running import require_unfinished

MOST_ENTRANTS = 2000
MOST_SEATS = 50_000  # entrants times rounds
LONGEST_NAME = 32
EDGES = " \ufeff\u200b\u200e\u200f"  # what pasting leaves round a name


def find(tournament: Tournament, entrant: str) -> Entrant:
    for each in tournament.entrants:
        if each.id == entrant:
            return each
    raise NotFound("this tournament has no such entrant")


def as_player(tournament: Tournament, person: Person) -> Entrant | None:
    own = (each for each in tournament.entrants if each.player and each.player.id == person.id)
    return next(own, None)


def as_guest(tournament: Tournament, key: bytes) -> Entrant:
    for each in tournament.entrants:
        if each.key == key and not each.bot:
            return each
    raise BadToken("this is no key of this tournament's: ask its organiser for a new one")


def enter_player(tournament: Tournament, person: Person) -> Tournament:
    own = as_player(tournament, person)
    if own is None:
        return _add(tournament, [{"name": person.name, "player": person}])
    return _update(require_unfinished(tournament), own, withdrawn=False)


def enter_bot(tournament: Tournament, level: str, key: bytes) -> Tournament:
    """The `key` opens nothing. It lets a repeated request find its bot."""
    level = read_level(tournament.game, level, "bot")
    if any(each.key == key for each in tournament.entrants):
        return tournament
    taken = {each.name for each in tournament.entrants}
    birds = itertools.chain(names.BOT_NAMES, (f"Bot {number}" for number in itertools.count(1)))
    called = (f"{bird} ({level})"[:LONGEST_NAME] for bird in birds)
    name = next(each for each in called if each not in taken)
    return _add(tournament, [{"name": name, "bot": level, "key": key}])


def read_guests(pasted: Sequence[str]) -> list[str]:
    """Each as it would be shown, or empty."""
    if len(pasted) > 2 * MOST_ENTRANTS:
        raise InvalidRequest(f"names may have {2 * MOST_ENTRANTS:,} rows", field="names")
    found = []
    for index, text in enumerate(pasted):
        printable = (" " if unicodedata.category(each) == "Cc" else each for each in text)
        name = unicodedata.normalize("NFC", " ".join("".join(printable).split())).strip(EDGES)
        if len(name) > LONGEST_NAME:
            message = (
                f"{quote(name)} has {len(name)} characters, and a name may have {LONGEST_NAME}"
            )
            raise InvalidRequest(message, field=f"names.{index}")
        found.append(name if names.shows_something(name) else "")
    return found


def enter_guests(
    tournament: Tournament, guests: Sequence[str], key_for: Callable[[int], bytes]
) -> Tournament:
    taken = {_compared(each.name) for each in tournament.entrants}
    new = []
    for index, name in enumerate(guests):
        if name and _compared(name) not in taken:
            taken.add(_compared(name))
            new.append({"name": name, "key": key_for(index)})
    return _add(tournament, new)


def skipped(index: int, name: str) -> Skipped:
    return Skipped(index, name, "repeated" if name else "blank")


def renew_key(tournament: Tournament, entrant: str, key: bytes) -> Tournament:
    """It also brings a guest back who has withdrawn."""
    guest = find(tournament, entrant)
    if guest.player or guest.bot:
        raise InvalidRequest(f"{quote(guest.name)} is no guest, and needs no key from you")
    return _update(tournament, guest, key=key, renewals=guest.renewals + 1, withdrawn=False)


def withdraw(tournament: Tournament, entrant: str) -> Tournament:
    """One who has been in no round leaves no trace, so that a misspelt name can be taken back."""
    leaver = find(require_unfinished(tournament), entrant)
    for each in tournament.rounds:
        if entrant == each.bye or any(entrant in table.entrants for table in each.tables):
            return _update(tournament, leaver, withdrawn=True)
    others = tuple(each for each in tournament.entrants if each is not leaver)
    return replace(tournament, entrants=others)


def _compared(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _add(tournament: Tournament, new: Sequence[dict[str, Any]]) -> Tournament:
    require_unfinished(tournament)
    rounds = tournament.setup.rounds
    most = min(MOST_ENTRANTS, MOST_SEATS // rounds)
    if len(tournament.entrants) + len(new) > most:
        raise MatchFull(f"a tournament of {rounds} rounds takes {most:,} entrants")
    added = (Entrant(f"e{n}", **fields) for n, fields in enumerate(new, tournament.entered + 1))
    entrants, entered = (*tournament.entrants, *added), tournament.entered + len(new)
    return replace(tournament, entrants=entrants, entered=entered)


def _update(tournament: Tournament, entrant: Entrant, **fields: Any) -> Tournament:
    entrants = (
        replace(each, **fields) if each is entrant else each for each in tournament.entrants
    )
    return replace(tournament, entrants=tuple(entrants))
