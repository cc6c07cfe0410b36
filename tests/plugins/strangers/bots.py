import time

from gamenight_ai import BOTS


class Sleeper(BOTS["heckmeck"]["easy"]):
    """Claims to be quick."""

    quick = True

    def choose(self, *_):
        time.sleep(600)


def babbler(state):
    return "keep them all"


def first(state):
    return state.prompt.moves[0]
