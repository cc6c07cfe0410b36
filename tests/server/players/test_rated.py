import pytest

from gamenight_protocol.requests import NewMatch
from gamenight_server.match import chores, clocks, closing, opening, rated, seating
from gamenight_server.match.persons import Person
from gamenight_server.players import ratings
from gamenight_server.store import keys
from tests.harness.api import refused
from tests.harness.players import sign_up
from tests.server.players.stores import as_operator

FARKLE = ("farkle", 2)
ADA = keys.make_long_id(bytes(16))


def rated_pair(ada, grace, **fields):
    host = ada.challenge(grace, rated=True, **fields)
    return host, grace.join(host.match)


def test_a_match_against_a_bot_moves_a_rating_as_its_anchor_says(api):
    ada = sign_up(api)
    seated = ada.create("heckmeck", ["open", "bot:normal"], rated=True)
    setup = seated.get()["setup"]
    assert (setup["rated"], setup["hints"], setup["options"]["first_seat"]) == (
        True,
        False,
        "random",
    )
    places = seated.play_out()["result"]["places"]
    [past] = ada.history(1)
    before = [ratings.first("heckmeck", 2), ratings.anchors("heckmeck", 2)["normal"]]
    due = ratings.rate("heckmeck", before, places, ())[0]
    own = ada.ratings()["heckmeck", 2]
    assert (own["rating"], own["deviation"], own["matches"]) == (due.rating, due.deviation, 1)
    assert (past["rated"], past["rating_change"]) == (True, due.rating - before[0].rating)
    [point] = ada.get(f"{ada.path}/ratings/heckmeck")["points"]
    assert (point["match"], point["rating"]) == (seated.match, due.rating)
    ada.create(rated=True).post("/resign")
    ada.history(2)
    assert ada.get(f"{ada.path}/matches", match=seated.match)["matches"] == [past]
    assert past["rating"] == due.rating


@pytest.mark.parametrize("way_out", ["/leave", "/resign"])
def test_going_before_the_first_move_is_a_loss(api, way_out):
    ada, grace = sign_up(api), sign_up(api)
    host, guest = rated_pair(ada, grace)
    host.post(way_out)
    assert guest.get()["result"]["winners"] == [1]
    ada.history(1)
    lost, won = ratings.rate("farkle", [ratings.first(*FARKLE)] * 2, [2, 1], ())
    assert ada.ratings()[FARKLE]["rating"] == lost.rating
    assert grace.ratings()[FARKLE]["rating"] == won.rating


def test_what_would_spoil_a_rated_match_is_refused_by_name(api):
    ada, grace = sign_up(api), sign_up(api)
    for field, wish in {
        "seed": {"seed": "mine"},
        "hints": {"hints": True},
        "away_after": {"away_after": 0},
        "options": {"options": {"target": 500}},
        "options.first_seat": {"options": {"first_seat": 0}},
        "seats": {"seats": ["open"] * 5},
        "turn_seconds": {"seats": ["open"] * 2, "turn_seconds": 0},
    }.items():
        with refused("invalid_request", field=field):
            ada.create(rated=True, **wish)
    with refused("invalid_request", field="rated"):
        api.create(rated=True)
    host = ada.create(seats=["open", "open"], rated=True)
    with refused("forbidden"):
        host.invite()
    grace.join(host.match)
    for route, body in {
        "/pause": {},
        "/abort": {},
        "/remove": {"seat": 1},
        "/invite": {"seat": 0},
    }.items():
        with refused("forbidden"):
            host.post(route, **body)


def test_matches_that_end_at_once_on_two_nodes_are_rated_one_after_another(api, other_api, club):
    ada, grace = sign_up(api), sign_up(other_api)
    pairs = [rated_pair(ada, grace) for _ in range(12)]
    list(api.threads.map(lambda each: each[1][each[0] % 3 // 2].post("/resign"), enumerate(pairs)))
    expected = [ratings.first(*FARKLE)] * 2
    for past in reversed(ada.history(12)):
        expected = ratings.rate("farkle", expected, [1, 1], past["result"]["forfeits"])
    for player, due in zip((ada, grace), expected, strict=True):
        own = player.ratings()[FARKLE]
        assert (own["rating"], own["matches"]) == (due.rating, 12)


def test_a_leaderboard_pages_through_settled_ratings_and_the_anchors(api, club):
    players = [sign_up(api, bot=number == 0) for number in range(6)]
    for number, player in enumerate(players):
        row = f"'{player.id}', 'rummikub', 3, {1500 + number // 2}, 50, 40"
        flags = f"{number != 5}, {number == 0}, FALSE"  # the last isn't settled
        club.database.rows(f"INSERT INTO ratings VALUES ({row}, {flags})")
    as_operator(api, players[4].name, "ban")

    def lines(**query):
        return api.pages(
            "/v1/games/rummikub/ratings", "ratings", **{"seats": 3, "limit": 2} | query
        )

    everybody, levels = lines(), list(ratings.anchors("rummikub", 3))
    assert everybody == sorted(everybody, key=lambda line: -line["rating"])
    assert sorted(line["name"] for line in everybody) == sorted(
        levels + [p.name for p in players[:4]]
    )
    assert {line["player"] for line in lines(bot=True)} == {None, players[0].id}
    assert {line["player"] for line in lines(bot=False)} == {each.id for each in players[1:4]}
    for query in ({"cursor": "nonsense"}, {"seats": 5}):
        with refused("invalid_request", field=next(iter(query))):
            lines(**query)


def alone_against(*bots):
    ada = Person(ADA, "Ada", bot=False)
    request = NewMatch("heckmeck", ("open", *bots), rated=True)
    made = (
        opening.from_request(
            request, 1000, match_id="00", seed=str(seed), token=ada.digest, key_for=bytes, host=ada
        ).match
        for seed in range(50)
    )
    return next(match for match in made if match.is_prompted(0))


@pytest.mark.parametrize("bots", [["bot"], ["bot", "bot:easy"]])
def test_a_day_of_standing_still_forfeits_a_rated_match_that_is_kept_until_then(bots):
    match = alone_against(*bots)
    chore = chores.upcoming(match)
    assert chore.due == 1000 + 24 * 3600 < clocks.expiry(match, 1000, clocks.Keeping(60, 60))
    ended = chores.do(match, chore.due, chore, None).match
    assert ended.result.forfeits == (0,)
    assert ended.is_worth_archiving
    assert rated.places(ended) == (1,) * len(match.seats)


def test_a_leavers_loss_is_their_own_and_not_their_stand_ins():
    match = alone_against("bot", "bot:easy")
    left = seating.leave(match, 1001, match.seats[0].token).match
    assert left.result.forfeits == (0,)
    assert list(map(rated.entrant, left.seats)) == [
        (ADA, None),
        (None, "normal"),
        (None, "easy"),
    ]


def test_a_match_that_the_operator_closes_moves_no_rating():
    assert rated.places(closing.close(alone_against("bot"), 1001).match) is None
