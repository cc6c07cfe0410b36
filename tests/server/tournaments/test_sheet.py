"""The standings open in a spreadsheet with every name as text."""

import codecs
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_server.tournaments.rounds import Result, Round, Table
from gamenight_server.tournaments.sheet import sheet
from gamenight_server.tournaments.standings import standings

ROWS = standings("abc", [Round((Table(("a", "b"), result=Result.of_scores([12, -12])),))])


def cells(name, delimiter=","):
    data = sheet(ROWS, {"a": name, "b": "Second", "c": "Late"})
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_figures_stay_numbers_and_one_who_has_not_played_has_no_mean():
    head, _, late, second = cells("First")
    assert head[:5] == ["place", "name", "points", "score", "played"]
    assert second[:8] == ["3", "Second", "0.0000", "-12", "1", "0", "0", "0.0000"]
    assert late == ["2", "Late", "0.0000", "0", "0", "0", "0", "", "", ""]


@pytest.mark.parametrize("name", ["Zoë", "東風", 'A "B", C', "Anne-Marie", "4 Winds", "🎲", "a;b"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert cells(name)[1][1] == name


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-x", "@SUM(1)", " =1", "＝1", "007", "1/2", "TRUE"]
)
def test_what_would_be_computed_is_marked_as_text(name):
    assert cells(name)[1][1] == f"'{name}"


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text('=+@;,"\t\r\n a', min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_no_cell_starts_a_formula_whatever_parts_the_columns(name, delimiter):
    for row in cells(name, delimiter):
        assert not any(cell.lstrip().startswith(("=", "+", "@")) for cell in row)
