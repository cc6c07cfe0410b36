"""The four ways in which mjai bots take events and answer them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gamenight_cli.mjai.messages import Message
from gamenight_cli.mjai.program import Program

# batch: a line is a list of events, and gets one answer.
# line:  a line is one event, and gets one answer.
# quiet: a line is one event, and gets an answer only if the bot can act on it.
# pipe:  akochan's. As quiet, but only its own draws and others' discards are answered, and with a
#        list: a riichi or a call comes with its discard.
Dialect = Literal["batch", "line", "quiet", "pipe"]

_ENDS_A_BATCH = ("start_game", "end_kyoku")


async def ask(program: Program, dialect: Dialect, events: Sequence[Message]) -> list[Message]:
    """The answer to the last of the events, and any moves that are to follow it.

    Answers to the other events are too late to matter.
    """
    if dialect in ("quiet", "pipe"):
        tell(program, dialect, events[:-1])
        program.send(events[-1])
        async with program.on_the_clock():
            while True:
                given = await (program.read_moves() if dialect == "pipe" else program.read())
                moves = given if isinstance(given, list) else [given]
                if not _is_stray(moves[0], events[-1]):
                    return moves
    for line in _lines(dialect, events):
        program.send(line)
        async with program.on_the_clock():
            answer = await program.read()
    return [answer]


def is_answered(dialect: Dialect, event: Message) -> bool:
    """Whether a bot speaks up at an event that leaves it a decision."""
    return dialect != "pipe" or event["type"] in ("tsumo", "dahai")


def tell(program: Program, dialect: Dialect, events: Sequence[Message]) -> None:
    """Send events that need no answer."""
    for line in _lines(dialect, events):
        program.send(line)


def _lines(dialect: Dialect, events: Sequence[Message]) -> Iterator[Message | Sequence[Message]]:
    if dialect == "line":
        yield from events
    elif dialect in ("quiet", "pipe"):
        yield from (event | {"can_act": False} for event in events)
    else:
        start = 0
        for end, event in enumerate(events, start=1):
            if event["type"] in _ENDS_A_BATCH or end == len(events):
                yield events[start:end]
                start = end


def _is_stray(answer: Message, event: Message) -> bool:
    """A quiet bot that ignores `can_act` may answer a tile that was settled without it."""
    kind, target = answer.get("type"), answer.get("target")
    is_call = kind in ("chi", "pon", "daiminkan", "hora") and target != answer.get("actor")
    if event["type"] not in ("dahai", "kakan"):
        return kind == "none" or is_call
    offered = event["actor"], event["pai"]
    return is_call and (answer.get("target", offered[0]), answer.get("pai", offered[1])) != offered
