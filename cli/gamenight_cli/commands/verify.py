"""`gamenight verify`: check the record of a finished match."""

import re
import sys
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

if TYPE_CHECKING:
    from gamenight_protocol.messages import Record

WRONG, UNREADABLE = 1, 2


def _read_hash(text: str | None) -> str | None:
    if text is None:
        return None
    if not re.fullmatch("[0-9a-f]{64}", digits := text.strip().strip("\"'").lower()):
        raise typer.BadParameter("give the 64 hex digits of a state's setup.seed_hash")
    return digits


def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE-OR-URL",
            help="A saved record or export, a match's or record's URL, or - for standard input.",
        ),
    ],
    seed_hash: Annotated[
        str | None,
        typer.Option(help="The hash that you noted when the match began.", callback=_read_hash),
    ] = None,
    msgpack: Annotated[
        bool,
        typer.Option(
            "--msgpack", help="Read msgpack, as for a name that ends in .msgpack or .mpk."
        ),
    ] = False,
) -> None:
    """Check a finished match's record: its seed, every move, and the result.

    Exits with 1 if the record is wrong, and with 2 if it can't be read.
    """
    from gamenight_cli.records.checking import check_record
    from gamenight_cli.records.errors import Unreadable, Wrong
    from gamenight_cli.records.reading import lines_of_export, read_record
    from gamenight_cli.records.sources import load
    from gamenight_protocol.client.rest import without_login

    name = "standard input" if source == "-" else without_login(source)
    where = ""
    try:
        data, encoding = load(source, msgpack)
        export = lines_of_export(data, encoding)
        for number, part in export.items() or [(0, data)]:
            where = f"line {number}: " if export else ""
            record = read_record(part, encoding)
            check_record(record, seed_hash)
    except Unreadable as error:
        _say(f"gamenight: can't check {name}: {where}{error}", sys.stderr)
        raise typer.Exit(UNREADABLE) from None
    except Wrong as error:
        _say(f"The record is WRONG: {where}{error}", sys.stdout)
        raise typer.Exit(WRONG) from None
    all_hold = [f"All {len(export):,} records hold: their seeds, moves and results."]
    for line in all_hold if export else _findings(record, noted=seed_hash is not None):
        _say(line, sys.stdout)


def _findings(record: "Record", noted: bool) -> list[str]:
    result = record.result
    places = f"; places {list(result.places)}" if result.places else ""
    own_hash = "the record's own hash; compare it with one from the start, or use --seed-hash"
    return [
        f"The record of {record.game} match {record.match} holds.",
        f"  Seed    fits {'the hash that you noted' if noted else own_hash}",
        f"  Hash    {record.seed_hash.lower()}",
        f"  Moves   {len(record.moves)}, all legal with this seed's dice and deals",
        f"  Result  {result.reason}; winners {list(result.winners)}; scores {list(result.scores)}"
        + places,
    ]


def _say(line: str, stream: TextIO) -> None:
    """A record is a stranger's text, which must not steer the terminal or add a line."""
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    print(line.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream)
