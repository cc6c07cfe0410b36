"""Answers that are files, sent as they are made and no faster than they are read."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass

from starlette.types import Send

from gamenight_protocol.errors import ApiError
from gamenight_server.api.answers import HEADERS
from gamenight_server.api.call import Call


@dataclass(frozen=True)
class Download:
    name: str  # never a user's text
    parts: AsyncGenerator[bytes, None]

    async def send(self, call: Call, media_type: str, send: Send) -> None:
        """A failure before the first part is a refusal as usual.

        After it the connection is cut, so that a short file can't pass for a whole one.
        """
        async with aclosing(self.parts) as parts:
            with call.limiter.watching(call.address):
                part = await anext(parts, None)
                headers = [
                    *HEADERS,
                    (b"content-type", media_type.encode()),
                    (b"content-disposition", f'attachment; filename="{self.name}"'.encode()),
                ]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                gone = asyncio.create_task(call.hung_up())
                try:
                    with suppress(ApiError, asyncio.CancelledError):
                        while part is not None and not gone.done():
                            await send(
                                {"type": "http.response.body", "body": part, "more_body": True}
                            )
                            part = await anext(parts, None)
                        await send({"type": "http.response.body"})
                finally:
                    gone.cancel()
