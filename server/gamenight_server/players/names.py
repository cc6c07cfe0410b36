"""Players' names: cleaned as PRECIS cleans a nickname, and compared by Unicode's confusables."""

import unicodedata
from functools import cache

import precis_i18n
from confusable_homoglyphs.confusables import confusables_data

from gamenight_ai import lineup
from gamenight_games import GAMES
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest, NameTaken
from gamenight_server.database.accounts import Name
from gamenight_server.match import names
from gamenight_server.match.renaming import FORGOTTEN

LONGEST = 32
DIRECTION_MARK = "\u200e"  # which the confusables have round each right-to-left letter

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")


def read_new(text: str) -> Name:
    """A name that somebody is to have."""
    try:
        name: str = _NICKNAME.enforce(text.strip())
    except UnicodeEncodeError as error:
        fault = "".join(f"U+{ord(each):04X}" for each in error.object[error.start : error.end][:1])
        raise _refusal(f"can't have the character {fault}" if fault else "is blank") from None
    if len(name) > LONGEST:
        raise _refusal(f"has {len(name)} characters when written out, and may have {LONGEST}")
    if "/" in name:
        raise _refusal("can't have a slash, since it is part of a URL")
    if not any(each.isalnum() and names.shows_something(each) for each in name):
        raise _refusal("needs a letter or a digit")
    found = compared(name)
    if any(found.folded == each.folded or found.looks == each.looks for each in _reserved()):
        raise NameTaken(f"{quote(name)} is kept for the server's own use", field="name")
    return found


def taken(name: Name) -> NameTaken:
    return NameTaken(f"{quote(name.name)} is taken, or too like a name that is", field="name")


def compared(name: str) -> Name:
    """A capital I looks like an l, but folds to an i, so there are two forms to compare."""
    shown = "".join(filter(_counts, unicodedata.normalize("NFKC", name)))
    return Name(name, _skeleton(shown.casefold()), _skeleton(_skeleton(shown).casefold()))


def _counts(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me") or names.shows_something(character)


def _skeleton(text: str) -> str:
    """As UTS #39 defines it."""
    apart = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", "".join(map(_prototype, apart)))


def _prototype(character: str) -> str:
    """The data lists each look-alike under its prototype, and the prototype under each of them."""
    key = character if character in confusables_data else character.join([DIRECTION_MARK] * 2)
    alike = confusables_data.get(key, ())
    if len(alike) != 1:
        return character
    other: str = alike[0]["c"]
    is_pair = len(confusables_data[other]) == 1
    other = other.strip(DIRECTION_MARK)
    return (
        max(character, other, key=lambda each: (len(each), each.isascii(), each))
        if is_pair
        else other
    )


@cache
def _reserved() -> list[Name]:
    """A leaderboard shows the server's bots by their levels."""
    levels = {level for game in GAMES for level in lineup(game).offered}
    return [compared(each) for each in (FORGOTTEN, *levels)]


def _refusal(fault: str) -> InvalidRequest:
    return InvalidRequest(f"name {fault}", field="name")
