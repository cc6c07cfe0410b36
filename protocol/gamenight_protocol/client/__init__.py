"""An async client that reconnects, catches up and resends by itself."""

from gamenight_protocol.client.client import Client
from gamenight_protocol.client.connection import Connection
from gamenight_protocol.client.match import Bot, Match
from gamenight_protocol.client.runner import BotRunner

__all__ = ["Bot", "BotRunner", "Client", "Connection", "Match"]
