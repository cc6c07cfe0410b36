"""The messages, errors and encodings of the API, and a client for it."""

from importlib import import_module
from typing import TYPE_CHECKING

from gamenight_protocol.errors import ApiError
from gamenight_protocol.messages import Move, State

if TYPE_CHECKING:
    from gamenight_protocol.client import Bot, BotRunner, Client, Connection, Match

__all__ = ["ApiError", "Bot", "BotRunner", "Client", "Connection", "Match", "Move", "State"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # The server's processes need the messages, and shouldn't pay for an HTTP client.
        if name in __all__:
            return getattr(import_module("gamenight_protocol.client"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
