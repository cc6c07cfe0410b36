"""Records made without a server, and the command run in this process."""

import hashlib
import json
from functools import cache
from random import Random

from msgspec import to_builtins
from typer.testing import CliRunner

from gamenight_cli import app
from gamenight_games import make_game
from gamenight_games.playthrough import Playthrough

SEED = "café seed"
SEED_HASH = hashlib.sha256(SEED.encode()).hexdigest()


def verify(source, *flags, stdin=None):
    return CliRunner().invoke(app, ["verify", str(source), *flags], stdin, catch_exceptions=False)


def verify_data(data, *flags):
    return verify("-", *flags, stdin=data if isinstance(data, bytes) else json.dumps(data))


def heckmeck_record(seed=SEED):
    """A whole game of random moves, to be changed at will."""
    return json.loads(_played(seed))


@cache
def _played(seed):
    play, random, moves = Playthrough(make_game("heckmeck", {}, 2), seed), Random(1), []
    while not play.outcome:
        seat = play.deciders[0]
        move = random.choice(play.choices(seat).moves)
        play.play(seat, move)
        moves.append({"seat": seat, "move": to_builtins(move)})
    return json.dumps(
        {
            "format": 1,
            "match": "k3tq9xw2lma",
            "game": "heckmeck",
            "options": {"preset": None, "first_seat": 0, "bust": "flip"},
            "seats": [{"kind": "player", "name": "Zoë"}, {"kind": "bot", "bot": "easy"}],
            "seed": seed,
            "seed_hash": hashlib.sha256(seed.encode()).hexdigest(),
            "moves": moves,
            "result": to_builtins(play.outcome) | {"reason": "completed"},
        }
    )
