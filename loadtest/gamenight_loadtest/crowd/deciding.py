"""A player's move, in a game that the generator may know nothing about."""

from gamenight_loadtest.crowd import habits
from gamenight_loadtest.crowd.failures import Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.judging import names


def decide(visit: Visit, state: Message, setup: Message, token: str) -> Message:
    """A move that must be composed is left to the server's coach, if it may be asked."""
    if not state["prompt"].get("compose"):
        return habits.choose(state)
    try:
        if setup["hints"]:
            path = f"/matches/{state['match']}/hint"
            advice = visit.call(names.HINT, path, token=token, patient=True)
        else:
            position = {"view": state["view"], "seat": state["seat"], "options": setup["options"]}
            advice = visit.call(names.ADVICE, f"/games/{visit.game}/advice", position, patient=True)
    except Refused as refusal:
        # The operator has switched advice off, or the decision has been overtaken.
        if refusal.code in ("forbidden", "not_your_turn", "wrong_status"):
            return habits.choose(state)
        raise
    move: Message = advice["moves"][0]["move"]
    return move


def is_overtaken(prompted: Message, code: str) -> bool:
    """Whether a refusal is fair: a call made out of turn can lose to another seat's."""
    return prompted["turn"] != prompted["seat"] and code in ("stale_decision", "wrong_status")
