import pytest

from gamenight_protocol.errors import InvalidRequest, NameTaken
from gamenight_server.players import codes, names


def clash(one, other):
    one, other = names.read_new(one), names.read_new(other)
    return one.folded == other.folded or one.looks == other.looks


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "ALICE"),
        ("Ada Lovelace", " ada\u00a0 lovelace"),
        ("Ada Lovelace", "AdaLovelace"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "\u0410li\u0441\u0435"),
        ("BOB", "\u0412\u041e\u0412"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Zo\u00eb", "Zoe\u0308"),
        ("Ada", "\uff21\uff44\uff41"),
        ("Stra\u00dfe", "STRASSE"),
        ("lol", "\u05d5o\u05d5"),
    ],
)
def test_names_that_differ_by_case_spacing_or_look_alikes_clash(one, other):
    assert clash(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoe", "Zoë"),
        ("Eli", "Ell"),
        ("Anna", "Ahha"),
        ("李明", "李朋"),
        ("कमल", "कमला"),
        ("a1", "a2"),
    ],
)
def test_other_names_do_not(one, other):
    assert not clash(one, other)


def test_a_name_is_tidied_but_keeps_its_case():
    assert names.read_new("  Ada \u2003 LOVELACE\n").name == "Ada LOVELACE"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ada\u200b", "U\\+200B"),
        ("A\u202eda", "U\\+202E"),
        ("A\0", "U\\+0000"),
        ("AC/DC", "slash"),
        ("..", "letter or a digit"),
        ("\ufdfa\ufdfa", "may have 32"),
    ],
)
def test_a_refused_name_is_told_why(name, cause):
    with pytest.raises(InvalidRequest, match=cause):
        names.read_new(name)


@pytest.mark.parametrize("name", ["Expert", "n0rmal", "former player"])
def test_nobody_can_pass_for_a_bot_of_the_server_or_a_player_who_has_left(name):
    with pytest.raises(NameTaken):
        names.read_new(name)


@pytest.mark.parametrize("typed", ["01ab-cdef", " OIAB CDEF\n", "ol\uff21b\u2013cdef"])
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.digest(typed, 8, "code") == codes.digest("01AB-CDEF", 8, "code")
