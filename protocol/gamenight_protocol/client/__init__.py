"""An async client that reconnects, catches up and resends by itself."""

from gamenight_protocol.client.client import Client
from gamenight_protocol.client.connection import Connection
from gamenight_protocol.client.match import Bot, Match

__all__ = ["Bot", "Client", "Connection", "Match"]
