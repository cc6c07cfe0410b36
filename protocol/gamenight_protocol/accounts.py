"""Signing up and in: a player's keys, devices and recovery code."""

from typing import Annotated

from msgspec import Meta

from gamenight_protocol.messages import Message, PlayerId, Time
from gamenight_protocol.requests import Name, Request

KEY_PREFIX = "gnp_"
TICKET_PREFIX = "gnt_"  # of the token in a player's ticket
PLAYERS_PREFIXES = KEY_PREFIX, TICKET_PREFIX

Label = Annotated[
    str, Meta(max_length=64, description="What to call this device in your list of devices.")
]
Key = Annotated[str, Meta(description="This device's secret, which travels as a token does.")]
OwnName = Annotated[str, Meta(description="The player's name.")]
RecoveryCode = Annotated[
    str,
    Meta(
        max_length=100,
        description="Gives a new key when no device is left. Case, spaces and dashes don't matter.",
    ),
]
LinkCode = Annotated[
    str,
    Meta(
        max_length=100,
        description="For a signed-in device to approve. Case, spaces and dashes don't matter.",
    ),
]
LinkSecret = Annotated[
    str, Meta(max_length=100, description="Stays on the new device, which polls with it.")
]


class SignUp(Request, frozen=True):
    """Who is to be a player."""

    name: Name
    bot: Annotated[bool, Meta(description="Whether a program plays. It can't be changed.")] = False
    label: Label = ""


class Recover(Request, frozen=True):
    """A way back in."""

    recovery: RecoveryCode
    label: Label = ""


class NewLink(Request, frozen=True):
    """A device that wants to be signed in."""

    label: Label = ""


class Approve(Request, frozen=True):
    """The code that a new device shows."""

    code: LinkCode


class Collect(Request, frozen=True):
    """A new device's poll."""

    secret: LinkSecret


class SignedIn(Message, frozen=True):
    """A device's way in. The server keeps only the key's hash."""

    player: PlayerId
    name: OwnName
    key: Key


class SignedUp(SignedIn, frozen=True):
    """A new player. The server keeps only the hashes of the two secrets."""

    recovery: RecoveryCode


class Recovery(Message, frozen=True):
    """A new recovery code. The old one has stopped working."""

    recovery: RecoveryCode


class Link(Message, frozen=True):
    """A device that waits to be approved."""

    code: LinkCode
    secret: LinkSecret
    expires: Annotated[float, Meta(description="When both stop working, in Unix seconds.")]


class Collected(Message, frozen=True):
    """How far a link has come."""

    signed_in: Annotated[SignedIn | None, Meta(description="Null until the code is approved.")]


class Device(Message, frozen=True):
    """Something that holds one of your keys."""

    device: Annotated[str, Meta(description="Its id, with which to revoke it.")]
    label: Label
    created: Time
    current: Annotated[bool, Meta(description="Whether it is the one that asks.")]


class Devices(Message, frozen=True):
    """All that hold a key of yours."""

    devices: Annotated[list[Device], Meta(description="The oldest first.")]
