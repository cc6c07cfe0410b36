"""Finds a bot's dialect, by dealing it a made-up hand in each and seeing which it plays.

Nothing less will do: a bot that can't read a line may still answer it with `none`.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from tempfile import TemporaryFile

from gamenight_cli.mjai.dialects import Dialect, ask
from gamenight_cli.mjai.messages import Message
from gamenight_cli.mjai.program import BotFault, Program, excerpt
from gamenight_games.mahjong.table import SEATS, STARTING_SCORES
from gamenight_games.mahjong.tiles import HIDDEN

_HAND = ["2m", "4m", "7m", "8m", "2p", "3p", "6p", "9p", "3s", "3s", "7s", "W", "C"]
_LAST_WORDS = 3  # lines of its standard error to show


async def find_dialect(command: Sequence[str], start_game: Message, seconds: float) -> Dialect:
    """Both trials run at once, so that a bot which ignores one of them costs no wait."""
    events = [start_game, *_first_draw(start_game["id"])]
    trials = [asyncio.create_task(each(command, events, seconds)) for each in (_batches, _lines)]
    try:
        for trial in asyncio.as_completed(trials):
            try:
                return await trial
            except BotFault:
                continue
    finally:
        for task in trials:
            task.cancel()
        in_batches, in_lines = await asyncio.gather(*trials, return_exceptions=True)
    raise BotFault(
        "did not play a trial hand.\n"
        f"  Sent batches of events, it {in_batches}\n"
        f"  Sent one event a line, it {in_lines}\n"
        f"  It is player {start_game['id']}. To pass that on, write {{seat}} in its command."
    )


async def _batches(command: Sequence[str], events: list[Message], seconds: float) -> Dialect:
    async with _on_trial(command, seconds) as program:
        if _is_discard(*await ask(program, "batch", events)):
            return "batch"
        raise BotFault("did not discard")


async def _lines(command: Sequence[str], events: list[Message], seconds: float) -> Dialect:
    async with _on_trial(command, seconds) as program, program.on_the_clock():
        for event in events:
            program.send(event)
        for answers in range(1, len(events) + 1):
            answer = await program.read_moves()
            if isinstance(answer, list):
                if _is_discard(answer[0]):
                    return "pipe"
            elif _is_discard(answer):
                return "line" if answers == len(events) else "quiet"
        raise BotFault("did not discard")


@asynccontextmanager
async def _on_trial(command: Sequence[str], seconds: float) -> AsyncIterator[Program]:
    """What a bot says about the wrong dialect is shown only if it fails in both."""
    with TemporaryFile() as errors:
        program = await Program.start(command, seconds, errors)
        try:
            yield program
        except BotFault as fault:
            errors.seek(max(errors.tell() - 4096, 0))
            said = errors.read(4096).decode(errors="replace").strip().splitlines()[-_LAST_WORDS:]
            raise BotFault("\n    ".join([str(fault), *map(excerpt, said)])) from None
        finally:
            await asyncio.shield(program.stop())


def _is_discard(answer: Message) -> bool:
    return answer.get("type") == "dahai"  # the only move that the trial hand allows


def _first_draw(dealer: int) -> list[Message]:
    start = {
        "type": "start_kyoku",
        "bakaze": "E",
        "kyoku": dealer + 1,
        "oya": dealer,
        "honba": 0,
        "kyotaku": 0,
        "scores": STARTING_SCORES,
        "dora_marker": "1s",
        "tehais": [_HAND if seat == dealer else [HIDDEN] * len(_HAND) for seat in range(SEATS)],
    }
    return [start, {"type": "tsumo", "actor": dealer, "pai": "N"}]
