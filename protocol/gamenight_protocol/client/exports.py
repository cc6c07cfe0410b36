"""Records, read as they come."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from gamenight_protocol.client.answers import read_message
from gamenight_protocol.client.backoff import PASSING, Backoff
from gamenight_protocol.client.rest import Request, Rest
from gamenight_protocol.codec import Encoding
from gamenight_protocol.errors import Unavailable
from gamenight_protocol.messages import Record


async def records(rest: Rest, request: Request) -> AsyncGenerator[Record, None]:
    """An export that is cut is asked for again, and goes on after the last record given."""
    backoff, last = Backoff(rest.patience), None
    while True:
        caught_up = last is None
        try:
            async with aclosing(rest.lines(request)) as lines:
                async for line in lines:
                    record = read_message(line, Encoding.JSON, Record)
                    if caught_up:
                        yield record
                        last = record.match
                        backoff.restart()
                    caught_up = record.match == last or caught_up
        except PASSING as error:
            await backoff.wait(error)
        else:
            if not caught_up:
                raise Unavailable("the export was cut, and has changed since: start it again")
            return
