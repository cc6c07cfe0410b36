"""What a host may do, and to whom the rights pass."""

import pytest
from msgspec.structs import replace

from gamenight_protocol.errors import BadToken, Forbidden, InvalidRequest, MatchFull
from gamenight_server.match import access, chores, hosts, opening, playing, seating
from gamenight_server.match.clocks import deadline
from tests.server.match.tables import TOKENS, Auction, do_chore, play, table, types, waiting_table

ORGANISER, KEY, NEW = map(access.digest, ("organiser", "key", "new token"))


def organised(**fields):
    return replace(table(**fields), host=ORGANISER)


def test_a_pause_stops_clocks_and_bots_but_not_people_and_any_player_ends_it():
    match = table(players=2, bots=1, turn_seconds=10, options={"first_seat": 1})
    with pytest.raises(Forbidden):
        hosts.pause(match, 3, TOKENS[1])
    match = hosts.pause(match, 3, TOKENS[0]).match
    assert (deadline(match), chores.upcoming(match)) == (None, None)
    assert hosts.pause(match, 4, TOKENS[0]).match is match
    assert deadline(hosts.unpause(match, 500, TOKENS[1]).match) == 510
    while match.is_prompted(1):
        match = play(match, 1).match
    assert (match.deciders, chores.upcoming(match)) == ((2,), None)
    assert chores.upcoming(hosts.unpause(match, 500, TOKENS[0]).match).due == 500.6


def test_a_seatless_hosts_pause_is_theirs_to_end():
    match = hosts.pause(organised(), 0, ORGANISER).match
    with pytest.raises(Forbidden):
        hosts.unpause(match, 0, TOKENS[0])
    assert not hosts.unpause(match, 0, ORGANISER).match.paused


def test_a_pause_does_not_show_that_a_bot_was_asked_in_private():
    match = hosts.pause(table(2, 1, Auction(3, asked=(2,))), 0, TOKENS[0]).match
    assert types(do_chore(do_chore(match, 0).match, 5))[0] == "settled"


def test_a_host_who_plays_removes_only_somebody_who_holds_the_table_up():
    second_first = {"options": {"first_seat": 1}}
    timed, untimed = (table(3, turn_seconds=s, away_after=1, **second_first) for s in (600, 0))
    paused = hosts.pause(untimed, 0, TOKENS[0]).match
    for match, now, seat in (timed, 500, 1), (untimed, 119, 1), (untimed, 500, 2), (paused, 500, 1):
        with pytest.raises(Forbidden, match="only a player who is away"):
            hosts.remove(match, now, TOKENS[0], seat)
    for match in (untimed, do_chore(timed, 600).match):
        change = hosts.remove(match, 601, TOKENS[0], 1)
        assert (types(change), change.match.seats[1].kind) == (["removed", "left"], "bot")
        with pytest.raises(BadToken):
            access.viewer(change.match, TOKENS[1])


def test_a_seatless_host_removes_any_player_but_no_bot_and_announces():
    match = organised(bots=1)
    assert hosts.remove(match, 0, ORGANISER, 1).match.seats[1].kind == "bot"
    for seat in (2, 3):
        with pytest.raises(InvalidRequest):
            hosts.remove(match, 0, ORGANISER, seat)
    assert playing.chat(match, 0, ORGANISER, "Lunch").entries[0].events == [
        {"type": "announced", "text": "Lunch"}
    ]


def test_a_seatless_host_has_no_rights_in_a_public_match_in_play():
    match = organised(public=True)
    for command, *more in (
        (hosts.abort,),
        (hosts.pause,),
        (hosts.remove, 1),
        (hosts.invite, 1, KEY),
        (playing.chat, "hi"),
    ):
        with pytest.raises(Forbidden, match="no rights"):
            command(match, 0, ORGANISER, *more)


@pytest.mark.parametrize("going", [seating.leave, seating.resign])
def test_the_rights_pass_to_the_lowest_seat_with_a_player(going):
    change = going(table(players=3), 0, TOKENS[0])
    assert (types(change)[-1], access.host_seat(change.match)) == ("host_changed", 1)
    assert hosts.pause(change.match, 0, TOKENS[1]).match.paused


def test_a_table_that_all_have_left_waits_unlisted_for_its_next_host():
    match = waiting_table(public=True, fill_after_seconds=50)
    match = seating.leave(seating.join(match, 0, "Ada", TOKENS[0]).match, 0, TOKENS[0]).match
    assert (match.is_listed, chores.upcoming(match)) == (False, None)
    match = seating.join(match, 0, "Grace", TOKENS[1], seat=1).match
    assert (match.is_listed, access.host_seat(match), chores.upcoming(match).due) == (True, 1, 50)


def test_nobody_is_invited_to_a_seat_that_is_somebody_elses():
    match = table(players=3, bots=1)
    resigned = seating.resign(match, 0, TOKENS[2]).match
    for at, token, seat in (
        (match, TOKENS[0], 1),
        (match, TOKENS[0], 3),
        (organised(), ORGANISER, 1),
        (resigned, TOKENS[0], 2),
        (resigned, TOKENS[2], 2),
        (seating.leave(match, 0, TOKENS[2]).match, TOKENS[1], 2),
    ):
        with pytest.raises(Forbidden):
            hosts.invite(at, 0, token, seat, KEY)


def test_an_invitation_lapses_when_its_seat_passes_to_somebody_else():
    invited = hosts.invite(table(players=3), 0, TOKENS[1], 1, KEY)
    assert invited.entries == ()
    with pytest.raises(Forbidden):
        seating.join(seating.leave(invited.match, 0, TOKENS[1]).match, 0, "Eve", NEW, key=KEY)


def rematch_of(**fields):
    over = replace(table(**fields), status="finished")
    return opening.follow_up(over, 1000, match_id="next", seed="other").match


@pytest.mark.parametrize(("turn_seconds", "kept"), [(0, 60), (10, 60), (3600, 3600)])
def test_a_rematch_keeps_seats_for_a_minute_or_a_turn(turn_seconds, kept):
    assert rematch_of(turn_seconds=turn_seconds).fill_at == 1000 + kept


def test_a_host_who_had_a_seat_is_never_seatless_in_the_rematch():
    match = seating.rejoin(rematch_of(), 0, TOKENS[1], 1, None).match
    for command, *more in (playing.chat, "hi"), (hosts.invite, 1, KEY):
        with pytest.raises(Forbidden):
            command(match, 0, TOKENS[0], *more)
    filled = seating.fill(match, 0).match
    assert access.host_seat(filled) == 1
    with pytest.raises(BadToken):
        hosts.abort(filled, 0, TOKENS[0])


def test_whoever_leaves_a_rematch_may_come_back_unless_they_were_removed():
    match = rematch_of(players=3)
    for seat in (0, 1):
        match = seating.rejoin(match, 0, TOKENS[seat], seat, None).match
    left = seating.leave(match, 0, TOKENS[1]).match
    assert seating.rejoin(left, 0, TOKENS[1], 1, "Player 1").match.seats[1].kind == "player"
    for gone in (hosts.remove(match, 0, TOKENS[0], 1), seating.join(left, 0, "Eve", NEW)):
        with pytest.raises(MatchFull):
            seating.rejoin(gone.match, 0, TOKENS[1], 1, "Player 1")


def test_whoever_joins_a_deserted_table_late_is_not_rushed_by_its_bots():
    match = waiting_table(fill_after_seconds=50)
    match = seating.leave(seating.join(match, 0, "Ada", TOKENS[0]).match, 0, TOKENS[0]).match
    assert chores.upcoming(seating.join(match, 99, "Grace", TOKENS[1]).match) is None


def test_a_seatless_host_can_still_rescue_a_reserved_seat_in_the_rematch():
    over = replace(organised(), status="finished")
    over = replace(over, seats=(replace(over.seats[0], key=KEY), over.seats[1]))
    match = opening.follow_up(over, 0, match_id="next", seed="other").match
    with pytest.raises(Forbidden):
        seating.join(match, 0, "Eve", NEW, key=KEY)
    for seat in (0, 1):
        match = seating.rejoin(match, 0, TOKENS[seat], seat, None).match
    assert hosts.invite(match, 0, ORGANISER, 0, KEY).match.seats[0].invite == KEY
    with pytest.raises(Forbidden):
        hosts.invite(match, 0, ORGANISER, 1, KEY)
