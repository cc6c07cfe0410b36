"""What players do about faults, and what they may expect afterwards."""

from contextlib import suppress

import httpx2

from tests.harness.api import Api, Refusal, any_move, refused
from tests.harness.server import Server
from tests.harness.waiting import eventually


def start_node(stack, url, *flags, **options):
    node = stack.enter_context(Server("--redis-url", url, "--no-rate-limits", *flags, **options))
    node.api = stack.enter_context(Api(node.url))
    return node


def insisting(request):
    """Send a request again for as long as it is `unavailable`, or gets no answer."""

    def attempt():
        try:
            with suppress(httpx2.TransportError):
                return [request()]
        except Refusal as refusal:
            if refusal.error["code"] != "unavailable":
                raise

    return eventually(attempt)[0]


def is_ready(node):
    return node.api.http.get("/readyz").status_code == 200


def to_move(players):
    """The player who must decide, and their state."""
    player = players[insisting(players[0].get)["turn"]]
    return player, insisting(player.get)


def make_moves(players, count):
    """Returns the acknowledged moves, as a record lists them. It stops at the match's end."""
    made = []
    while len(made) < count and not insisting(players[0].get)["result"]:
        player, state = to_move(players)
        answer = insisting(lambda: player.answer(state, mark=state["mark"]))  # noqa: B023
        assert answer["ack"] == state["prompt"]["decision"]
        made.append({"seat": player.seat, "move": any_move(state)})
    return made


def recorded_moves(players):
    """Everyone leaves, which ends the match and gives its record.

    A player's own move is given as `make_moves` gives it. Any other still has its `by`.
    """
    for player in players:
        if not insisting(player.get)["result"]:
            player.post("/leave")
    moves = insisting(lambda: players[0].spectator.get("/record"))["moves"]
    return [dict(field for field in each.items() if field != ("by", "player")) for each in moves]


def table_of_two(node, other_node=None, **setup):
    """Heckmeck without a clock. The second player comes through `other_node`.

    The bot that takes a leaver's seat is too slow to add a move to the record.
    """
    setup = {"turn_seconds": 0, "seed": "faults", "bot_delay_ms": 10_000} | setup
    first, second = node.api.table(**setup)
    return [first, second.via((other_node or node).api)]


def assert_has_seen_everything(socket, guest):
    """Without being asked, a socket comes to have every event once, in order, with no reset."""
    history = insisting(guest.history)
    socket.until(lambda state: state["version"] >= history[-1]["version"])
    assert socket.events == history
    assert not any(state.get("reset") for state in socket.states)


def start_poll(guest, **query):
    """A long poll that is waiting. Returns its future."""
    waiting = guest.api.metric("gamenight_polls")
    poll = guest.api.threads.submit(guest.get, wait=30, **query)
    eventually(lambda: poll.done() or guest.api.metric("gamenight_polls") > waiting)
    return poll


def assert_lost_moves_are_owned_up_to(players, stop_saving, lose_the_rest):
    """Moves made between the two calls are acknowledged, and then gone."""
    sockets = [player.connect() for player in players]
    made = make_moves(players, 3)
    kept = players[0].history()
    stop_saving()
    make_moves(players, 2)
    player, lost = to_move(players)
    place = {"after": lost["version"], "mark": lost["mark"]}
    for socket in sockets:
        socket.until(lambda state: state["mark"] == lost["mark"])
    poll = start_poll(player, **place)

    lose_the_rest()
    told = [socket.until(lambda state: state.get("reset")) for socket in sockets]
    for state in (*told, poll.result()):
        assert (state["reset"], state["version"]) == (True, kept[-1]["version"])
        assert state["events"] == kept

    # The same moves bring the same version and decision back, so only the mark can tell.
    made += make_moves(players, 2)
    again = insisting(player.get)
    assert (again["version"], again["prompt"]) == (lost["version"], lost["prompt"])
    assert player.get(**place)["reset"]
    assert player.connect(**place).state["reset"]
    with refused("stale_decision"):
        player.answer(lost, mark=lost["mark"])

    made += make_moves(players, 2)
    history = players[0].history()
    for socket in sockets:
        socket.until(lambda state: state["version"] == history[-1]["version"])
        assert socket.events[-len(history) :] == history
        assert sum("reset" in state for state in socket.states) == 1
    assert recorded_moves(players) == made
