"""The `gamenight` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from gamenight_cli.commands.admin import admin
from gamenight_cli.commands.arena import arena
from gamenight_cli.commands.bot import bot
from gamenight_cli.commands.loadtest import SETTINGS, loadtest
from gamenight_cli.commands.mjai import mjai
from gamenight_cli.commands.serve import serve
from gamenight_cli.commands.verify import verify
from gamenight_server.settings import CannotStart

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(arena)
app.command()(bot)
app.command()(verify)
app.command()(mjai)
app.command(context_settings=SETTINGS)(loadtest)
app.add_typer(admin, name="admin")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gamenight {version('gamenight')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """A game server, with bots and an open API."""


def main() -> None:
    try:
        app()
    except CannotStart as error:
        sys.exit(f"gamenight: {error}")
