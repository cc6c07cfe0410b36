"""`gamenight bot`: keep a bot online as a player."""

import asyncio
import logging
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from gamenight_cli.commands.arena import cores


def bot(
    bot: Annotated[
        str,
        typer.Argument(
            help="Your own module:Class or module:function, an installed bot's name, "
            "or easy, normal or expert."
        ),
    ],
    url: Annotated[
        str, typer.Option(envvar="GAMENIGHT_URL", help="The server.")
    ] = "http://127.0.0.1:8000",
    name: Annotated[
        str | None, typer.Option(help="To sign up under.", show_default="the class's or function's")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(help="What it plays; may be repeated.", show_default="found by a trial"),
    ] = None,
    tournament: Annotated[
        str | None,
        typer.Option(help="Enter the one with this id or link, and stop when it has ended."),
    ] = None,
    seek: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Ask for rated quick matches while it plays fewer than this.",
            show_default="1, or 0 in a tournament",
        ),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(min=2, max=4, help="Seats in those.", show_default="the game's fewest"),
    ] = None,
    at_once: Annotated[
        int, typer.Option(min=1, help="Decline challenges while it plays this many matches.")
    ] = 20,
    think_seconds: Annotated[
        float, typer.Option(min=0.1, help="For one decision; then the cautious move is made.")
    ] = 20,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="The most processes to think in.", show_default="all cores"),
    ] = None,
    key_file: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            help="Where its key and recovery code are kept.",
            show_default="in your configuration folder",
        ),
    ] = None,
    recover: Annotated[
        bool, typer.Option("--recover", help="Replace a revoked key, with the recovery code.")
    ] = False,
) -> None:
    """Keep a bot online as a player: it takes challenges, and looks for rated matches.

    Ctrl-C lets its matches end first. After any other stop, it takes them up at its next start.
    """
    from gamenight_ai.arena import BadBot
    from gamenight_ai.registry import load_plug_ins
    from gamenight_cli.bot import shift
    from gamenight_cli.bot.mind import Mind
    from gamenight_games import InvalidValue, find_game
    from gamenight_protocol import ApiError, BotRunner, Client
    from gamenight_protocol.client.key_file import BadKeyFile

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    shift.log.setLevel(logging.INFO)
    with redirect_stdout(sys.stderr):
        for fault in load_plug_ins():
            shift.log.warning(fault)
    try:
        asked = [find_game(each).id for each in game or ()]
        client = Client(url)
        contest = None if tournament is None else client.tournament(shift.id_in(tournament))
    except (InvalidValue, ValueError, ApiError) as error:
        _fail(str(error))
    _, colon, own_name = bot.strip().rpartition(":")
    name = name or (own_name if colon else f"{own_name} bot")  # the levels' names are reserved
    path = key_file or shift.usual_key_file(client.url, name)
    mind = Mind(bot, workers or cores(), think_seconds)

    async def run() -> None:
        try:
            if contest:
                asked.append((await contest.state(last_rounds=0)).game)
            games = await mind.games(asked)  # before a name is taken for a bot that can't play
            offered = [each.id for each in await client.games()]
            games = (
                list(dict.fromkeys(asked)) or [each for each in games if each in offered] or games
            )
            me = await client.account.sign_in(path, name, bot=True, recover=recover)
            if not me.bot:
                raise BadKeyFile(f"{path} is the key of a person, {me.name!r}, and not of a bot")
            runner = BotRunner(
                client,
                mind.decide,
                games,
                tournament=contest.id if contest else None,
                seek=seek,
                size=size,
                at_once=at_once,
                think_seconds=float("inf"),  # the pool counts it, without the wait for a process
            )
            await shift.play(
                runner, f"Playing {', '.join(games)} as {me.name!r}. Its key is in {path}"
            )
            if contest:
                print(shift.standing(await contest.state(last_rounds=0)))
        finally:
            await mind.close()
            await client.close()

    try:
        asyncio.run(run())
    except (BadBot, BadKeyFile) as error:
        _fail(str(error))
    except ApiError as error:
        _fail(shift.explain(error, path))
    except asyncio.CancelledError:
        shift.log.info("Stopped. Start it again to go on with its matches.")


def _fail(reason: str) -> NoReturn:
    typer.echo(f"Error: {reason}", err=True)
    raise typer.Exit(2)
