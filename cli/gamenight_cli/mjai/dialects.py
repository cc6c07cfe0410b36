"""The three ways in which mjai bots take events and answer them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gamenight_cli.mjai.messages import Message
from gamenight_cli.mjai.program import Program

# batch: a line is a list of events, and gets one answer.
# line:  a line is one event, and gets one answer.
# quiet: a line is one event, and gets an answer only if the bot can act on it.
Dialect = Literal["batch", "line", "quiet"]

_ENDS_A_BATCH = ("start_game", "end_kyoku")


async def ask(program: Program, dialect: Dialect, events: Sequence[Message]) -> Message:
    """The answer to the last of the events. Any others are too late to matter."""
    if dialect == "quiet":
        tell(program, dialect, events[:-1])
        program.send(events[-1])
        async with program.on_the_clock():
            while _is_stray(answer := await program.read(), events[-1]):
                pass
        return answer
    for line in _lines(dialect, events):
        program.send(line)
        async with program.on_the_clock():
            answer = await program.read()
    return answer


def tell(program: Program, dialect: Dialect, events: Sequence[Message]) -> None:
    """Send events that need no answer."""
    for line in _lines(dialect, events):
        program.send(line)


def _lines(dialect: Dialect, events: Sequence[Message]) -> Iterator[Message | Sequence[Message]]:
    if dialect == "line":
        yield from events
    elif dialect == "quiet":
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
