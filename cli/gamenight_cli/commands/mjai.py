"""`gamenight mjai`: seat a mahjong bot that speaks mjai, or export a match as an mjai log."""

import asyncio
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NoReturn

import typer

if TYPE_CHECKING:
    from gamenight_protocol import State

JOINING, HOSTING = "To join a match", "For a new match"


def mjai(
    command: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="-- COMMAND...", help="Starts the bot. {seat} stands for its player number."
        ),
    ] = None,
    url: Annotated[str, typer.Option(help="The server.")] = "http://127.0.0.1:8000",
    name: Annotated[str, typer.Option(help="The bot's name at the table.")] = "mjai bot",
    dialect: Annotated[
        Literal["batch", "line", "quiet", "pipe"] | None,
        typer.Option(
            help="batch: a list of events on each line. line: one event, and each is answered. "
            "quiet: one event, answered only if the bot can act. "
            "pipe: akochan's, answered with a list of moves.",
            show_default="found by a trial hand",
            case_sensitive=False,
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.1, help="Seconds for each answer, and thrice that for the first.")
    ] = 10,
    export: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            allow_dash=True,
            help="Write the finished match here as an mjai log; - is standard output. "
            "With --match, it needs no bot.",
        ),
    ] = None,
    match: Annotated[str | None, typer.Option(help="Its id.", rich_help_panel=JOINING)] = None,
    seat: Annotated[
        int | None, typer.Option(help="The seat to take.", rich_help_panel=JOINING)
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="A reserved seat's key.", rich_help_panel=JOINING)
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            help="easy, normal or expert.", show_default="normal", rich_help_panel=HOSTING
        ),
    ] = None,
    length: Annotated[
        str | None,
        typer.Option(
            help="hand, east or south. Mortal needs south.",
            show_default="east",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Gives the same walls again.", rich_help_panel=HOSTING)
    ] = None,
) -> None:
    """Seat a mahjong bot that speaks mjai, or export a match as an mjai log.

    Without --match, it plays a new match against three of the server's bots.

    Exits with 1 if the bot crashed, stalled or answered illegally, and with 2 on any other error.
    """
    from gamenight_cli.mjai import visit
    from gamenight_cli.mjai.bridge import Bridge
    from gamenight_protocol import ApiError, Client

    if match is None:
        _refuse_any("needs --match", seat=seat, key=key)
    else:
        _refuse_any("is for a new match, not --match", against=against, length=length, seed=seed)
    if not command and not (match and export):
        _fail("give the bot's command after --, or --match and --export for a log")
    if command and not shutil.which(command[0]):
        _fail(f"there is no program {command[0]!r} to run; give the command word by word, after --")
    if export and not export.parent.is_dir():
        _fail(f"--export: there is no folder {export.parent}")
    bridge = Bridge(command or (), dialect, timeout, _say)

    async def run() -> None:
        async with Client(url) as client:
            if not await client.is_alive():
                _fail(f"no server answers at {url}; start one with `gamenight serve`")
            if match is None:
                seats = ["open", *[f"bot:{against or 'normal'}"] * 3]
                options = {"length": (length or "east").lower()}
                table = await client.create(
                    "mahjong", seats, name=name, options=options, bot_delay_ms=0, seed=seed
                )
            else:
                table = await visit.watch(client, match)
                if command:
                    table = await client.join(match, name, seat=seat, key=key)
            if command:
                _show(await visit.play(table, bridge, _say))
            if export:
                _write(export, await visit.fetch_log(table))

    try:
        asyncio.run(run())
    except ApiError as error:
        _fail(str(error))
    except asyncio.CancelledError:
        raise typer.Exit(143) from None  # by SIGTERM
    if bridge.stood_in:
        _say(f"A stand-in made {bridge.stood_in} of the bot's {bridge.decisions} decisions.")
        raise typer.Exit(1)


def _refuse_any(reason: str, **flags: object) -> None:
    for flag, value in flags.items():
        if value is not None:
            _fail(f"--{flag} {reason}")


def _show(state: "State") -> None:
    assert state.result
    if state.result.reason != "completed":
        _say(f"The match ended early: {state.result.reason}.")
    elif state.seat is not None:
        place, points = state.view["places"][state.seat], state.result.scores[state.seat]
        _say(f"Finished in place {place}, with {points:,} points.")


def _write(path: Path, log: str) -> None:
    if str(path) == "-":
        typer.echo(log, nl=False)
        return
    try:
        path.write_text(log, encoding="ascii")
    except OSError as error:
        _fail(f"can't write {path}: {error.strerror}; export it again with --match")


def _say(text: str) -> None:
    typer.echo(text, err=True)


def _fail(reason: str) -> NoReturn:
    _say(f"Error: {reason}")
    raise typer.Exit(2)
