"""`gamenight admin`: an operator's hand on a running server."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from operator import methodcaller
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import msgspec
import typer

from gamenight_protocol import admin as wire
from gamenight_protocol.errors import ApiError, NotFound
from gamenight_protocol.messages import Status

if TYPE_CHECKING:
    from gamenight_protocol.client.admin import Admin

T = TypeVar("T")
Address = Annotated[str, typer.Argument(help="An address, or a network as in 192.0.2.0/24.")]
Player = Annotated[str, typer.Argument(help="A player's name.")]
Url = Annotated[str, typer.Option(envvar="GAMENIGHT_URL", help="Any node of the server.")]
Key = Annotated[
    str,
    typer.Option(
        "--admin-key",
        envvar="GAMENIGHT_ADMIN_KEY",
        help="The key that the server was given. The variable keeps it out of `ps`.",
    ),
]

HERE = "http://127.0.0.1:8000"
TIMEOUT_SECONDS, PATIENCE_SECONDS = 15, 3

admin = typer.Typer(
    no_args_is_help=True,
    help="Close matches, block addresses, ban and rename players, switch advice off.",
)


@admin.command()
def matches(
    key: Key,
    status: Annotated[Status | None, typer.Option(help="Only those with this status.")] = None,
    creator: Annotated[str | None, typer.Option(help="Only this address's or network's.")] = None,
    name: Annotated[
        str | None, typer.Option(help="Only those with this in a name or title.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    url: Url = HERE,
) -> None:
    """List the matches, unlisted ones too, newest first."""

    async def survey(server: "Admin") -> dict[str, wire.Surveyed]:
        matches = server.matches(status=status, creator=creator, name=name)
        return {each.match: each async for each in matches}

    found = _ask(url, key, survey)
    for match in sorted(found.values(), key=lambda each: -each.created):
        print(msgspec.json.encode(match).decode() if json else _line(match))
    if not found:
        print("no matches", file=sys.stderr)


@admin.command()
def close(
    ids: Annotated[list[str], typer.Argument(metavar="MATCH...", help="The matches' ids.")],
    key: Key,
    url: Url = HERE,
) -> None:
    """End matches, and take them out of the lobby, finished or not."""
    missing = []
    for match in ids:
        try:
            print(_line(_send(url, key, methodcaller("close", match))))
        except NotFound as error:
            missing.append(f"gamenight: {match}: {_explain(error)}")
        except (ApiError, ValueError) as error:
            sys.exit("\n".join([*missing, f"gamenight: {match}: {error}"]))
    if missing:
        sys.exit("\n".join(missing))


@admin.command()
def block(
    address: Address,
    key: Key,
    note: Annotated[str, typer.Option(help="Why, for whoever reads the list later.")] = "",
    url: Url = HERE,
) -> None:
    """Turn an address or a network away, and close its sockets."""
    _show(_ask(url, key, lambda server: server.block(address, note)))


@admin.command()
def unblock(address: Address, key: Key, url: Url = HERE) -> None:
    """Lift a block."""
    _show(_ask(url, key, lambda server: server.unblock(address)))


@admin.command()
def ban(name: Player, key: Key, url: Url = HERE) -> None:
    """Refuse a player's keys, and hide their profile and ratings."""
    _show_player(_ask(url, key, lambda server: server.ban(name)))


@admin.command()
def unban(name: Player, key: Key, url: Url = HERE) -> None:
    """Let a banned player in again."""
    _show_player(_ask(url, key, lambda server: server.ban(name, banned=False)))


@admin.command()
def rename(
    name: Player,
    new_name: Annotated[str, typer.Argument(help="What they are to be called.")],
    key: Key,
    url: Url = HERE,
) -> None:
    """Give a player another name, in the archive too."""
    _show_player(_ask(url, key, lambda server: server.rename(name, new_name)))


@admin.command()
def advice(
    switch: Annotated[Literal["on", "off"], typer.Argument(case_sensitive=False)],
    key: Key,
    url: Url = HERE,
) -> None:
    """Switch advice on positions off or on. Hints go by each match's own setting."""
    _show(_ask(url, key, lambda server: server.switch_advice(switch == "on")))


@admin.command()
def orders(key: Key, url: Url = HERE) -> None:
    """Show who is blocked, and whether advice is on."""
    _show(_ask(url, key, lambda server: server.orders()))


def _show_player(standing: wire.Standing) -> None:
    print(
        f"{standing.player}  {standing.name!r} is {'banned' if standing.banned else 'not banned'}"
    )


def _ask(url: str, key: str, order: Callable[["Admin"], Awaitable[T]]) -> T:
    try:
        return _send(url, key, order)
    except (ApiError, ValueError) as error:
        sys.exit(f"gamenight: {_explain(error)}")


def _send(url: str, key: str, order: Callable[["Admin"], Awaitable[T]]) -> T:
    from gamenight_protocol import Client

    async def give() -> T:
        async with Client(url, timeout=TIMEOUT_SECONDS, patience=PATIENCE_SECONDS) as client:
            return await order(client.admin(key))

    return asyncio.run(give())


def _explain(error: Exception) -> str:
    if isinstance(error, NotFound) and "route" in error.message:
        return "this server has no operator's routes: start it with GAMENIGHT_ADMIN_KEY set"
    return str(error)


def _line(match: wire.Surveyed) -> str:
    """Names are quoted and escaped, so that none can steer the terminal or forge a line."""
    names = ", ".join(repr(seat.name) for seat in match.seats if seat.name and seat.kind != "bot")
    title = f"{match.title!r}: " if match.title else ""
    listed = "public" if match.public else "unlisted"
    return (
        f"{match.match}  {_when(match.created)}  {match.game:9} {match.status:9} {listed:9} "
        f"{match.creator or '-':15}  {title}{names}"
    ).rstrip()


def _show(given: wire.Orders) -> None:
    print(f"advice on positions is {'on' if given.advice else 'off'}")
    for each in given.blocks:
        why = f": {each.note!r}" if each.note else ""
        print(f"blocked {each.network} since {_when(each.since)}{why}")
    if not given.blocks:
        print("nobody is blocked")


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%MZ}"
