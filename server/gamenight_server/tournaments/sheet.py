"""The standings as a file for a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from gamenight_server.tournaments.rounds import Entrant
from gamenight_server.tournaments.standings import Standing

MEDIA_TYPE = "text/csv; charset=utf-8"
COLUMNS = ("place", "name", "points", "score", "played", "byes", "forfeits", "mean", "low", "high")

# Where commas are decimal points, a spreadsheet starts a cell at a semicolon, quoted or not.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])""")
# What would be read as a number, a date or a truth, so that 007 came out as 7.
_VALUE = re.compile(r"\s*(?:[$€£(.]*\d[\d\s.,:/%$€£)eE+-]*|true|false)\s*", re.IGNORECASE)


def sheet(rows: Sequence[Standing], names: Mapping[Entrant, str]) -> bytes:
    """CSV in UTF-8, with the mark at its start without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in rows:
        luck = ("", "", "") if row.mean is None else map(_figure, (row.mean, *row.interval))
        counts = row.score, row.played, row.byes, row.forfeits
        writer.writerow(
            (row.place, _as_text(names[row.entrant]), _figure(row.points), *counts, *luck)
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return f"'{name}" if _VALUE.fullmatch(name) else _FORMULA.sub("'", name)


def _figure(value: float) -> str:
    # Not three decimals: where a point parts thousands, 1.667 would be read as 1667.
    return f"{value:.4f}"
