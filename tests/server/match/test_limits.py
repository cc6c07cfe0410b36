"""Every kind of version has a limit of its own, so none can end a match for the others."""

import pytest
from msgspec.structs import replace

from gamenight_protocol.errors import MatchFull, WrongStatus
from gamenight_server.match import playing, seating
from gamenight_server.match.limits import CHAT_LIMIT, JOIN_LIMIT, VERSION_LIMIT
from tests.server.match.tables import TOKENS, play, table, types, waiting_table


def test_a_match_ends_when_its_game_has_moved_on_too_often():
    match = table()
    almost = play(replace(match, version=match.asides + VERSION_LIMIT - 2), 0).match
    assert almost.status == "playing"
    change = play(almost, 0)
    result = change.match.result
    assert (types(change)[-1], result.reason, result.winners) == ("finished", "version_limit", ())


def test_joining_and_leaving_leaves_the_game_its_whole_length():
    match = waiting_table(players=2)
    while match.version <= VERSION_LIMIT:
        match = seating.join(match, 0, "Restless", TOKENS[3]).match
        match = seating.leave(match, 0, TOKENS[3]).match
    for seat in range(2):
        match = seating.join(match, 0, f"Player {seat}", TOKENS[seat]).match
    assert play(match, 0).match.status == "playing"


def test_joins_have_a_limit():
    last = seating.join(replace(waiting_table(), joins=JOIN_LIMIT - 1), 0, "Ada", TOKENS[0]).match
    with pytest.raises(MatchFull, match="25,000 times"):
        seating.join(last, 0, "Grace", TOKENS[1])


def test_chat_has_a_limit_and_play_goes_on_past_it():
    match = table()
    match = replace(match, version=match.asides + VERSION_LIMIT - 10)
    for _ in range(CHAT_LIMIT):
        match = playing.chat(match, 0, TOKENS[0], "again").match
    with pytest.raises(WrongStatus, match="2,000 lines"):
        playing.chat(match, 0, TOKENS[1], "more")
    assert play(match, 0).match.status == "playing"
