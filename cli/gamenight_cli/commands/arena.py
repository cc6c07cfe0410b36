"""`gamenight arena`: measure bots against each other."""

import json
import math
import os
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gamenight_ai.arena import Report

DEALS = 200


def arena(
    game: Annotated[str, typer.Argument(help="The game to play, such as heckmeck.")],
    bots: Annotated[
        list[str],
        typer.Argument(
            help="One for each seat: easy, normal, expert, an installed bot's name, "
            "or your own module:Class or module:function."
        ),
    ],
    deals: Annotated[
        int | None,
        typer.Option(
            min=1, help="Seeds to play, each once from every seat.", show_default=str(DEALS)
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="Games to play instead, rounded up to whole deals.")
    ] = None,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "arena",
    preset: Annotated[str | None, typer.Option(help="A named set of house rules.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A house rule; may be repeated.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="all cores")
    ] = None,
    max_moves: Annotated[
        int, typer.Option(min=1, help="Stop a game that is still going after this many moves.")
    ] = 20_000,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play bots against each other, with seats rotated, and print their win rates.

    Exits with 1 if a bot raised an error or made an illegal move.
    """
    # Each worker has a core to itself, so numpy's threads would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    import msgspec
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from gamenight_ai.arena import BadBot, run_arena
    from gamenight_ai.registry import load_plug_ins
    from gamenight_protocol.errors import ApiError
    from gamenight_server.match.games import read_game

    if deals and games:
        raise typer.BadParameter("give --deals or --games, not both")
    with redirect_stdout(sys.stderr):  # what a plug-in prints must not get into the report
        for fault in load_plug_ins():
            typer.echo(f"Warning: {fault}", err=True)
    deals = math.ceil(games / len(bots)) if games else deals or DEALS
    options = dict(map(_read_option, option or [])) | ({"preset": preset} if preset else {})
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    try:
        rules = read_game(game, options, len(bots))
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
            task = progress.add_task("Deals", total=deals)
            report = run_arena(
                rules,
                bots,
                deals,
                seed=seed,
                workers=workers or cores(),
                max_moves=max_moves,
                on_deal=lambda: progress.advance(task),
            )
    except (ApiError, BadBot) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(report)).decode())
    else:
        _show(report, max_moves)
    if any(standing.first_fault for standing in report.bots):
        raise typer.Exit(1)


def _read_option(text: str) -> tuple[str, object]:
    """A value is JSON, such as 500, true or [[0, 2], [1, 3]], or else a word."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise typer.BadParameter(f"write KEY=VALUE, not {text!r}", param_hint="--option")
    try:
        return key, json.loads(value.lower() if value.isalpha() else value)
    except ValueError:
        return key, value


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _show(report: "Report", max_moves: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    figures = ("Wins", "95% interval", "Mean score", "Mean ms", "Max ms")
    table = Table(
        Column("Bot", overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in figures),
        box=box.SIMPLE_HEAD,
    )
    for each in report.bots:
        low, high = each.interval
        table.add_row(
            each.bot,
            f"{each.win_rate:.1%}",
            f"{100 * low:.1f}–{high:.1%}",
            f"{each.mean_score:,.1f}",
            f"{each.mean_ms:,.2f}",
            f"{each.max_ms:,.1f}",
        )
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{report.game}: {report.games:,} games from {report.deals:,} deals")
    console.print(table)
    if report.capped:
        console.print(
            f"Capped: {report.capped:,} of the games had not ended after {max_moves:,} moves, "
            "and nobody won them.",
            soft_wrap=True,
        )
    for each in report.bots:
        if each.first_fault:
            console.print(
                f"{each.bot} failed (errors: {each.errors:,}, illegal moves: "
                f"{each.illegal_moves:,}), and the cautious move was made for it each time.\n"
                f"  The first was at {each.first_fault}",
                soft_wrap=True,
            )
