"""Positions as people describe them when they ask for advice."""

import pytest

from tests.games.loaded_dice import field_at_fault
from tests.games.rummikub.tables import Table, melds, tiles


def test_a_position_is_read_in_any_case_and_order():
    view = Table("B7 b5 B6", "j R2 k9").view
    assert (view.table, view.rack) == (melds("b5 b6 b7"), tiles("k9 r2 J"))


def test_by_default_the_others_hold_14_and_the_rest_is_the_stock():
    view = Table("b5 b6 b7", "k1 k9", [True] * 3).view
    assert (view.rack_sizes, view.stock) == ((2, 14, 14), 73)


def test_with_only_the_stock_given_the_others_share_the_rest():
    assert Table("b5 b6 b7", "k1", [True] * 3, stock=0).view.rack_sizes == (1, 51, 51)
    assert Table("b5 b6 b7", "k1", [True] * 3, stock=1).view.rack_sizes == (1, 50, 51)


def test_with_only_the_other_racks_given_the_stock_is_the_rest():
    view = Table("b5 b6 b7", "k1", rack_sizes=[None, 40]).view
    assert (view.rack_sizes, view.stock) == ((1, 40), 62)


@pytest.mark.parametrize(
    ("position", "field"),
    [
        ({"rack": ""}, "view.rack"),
        ({"rack": "J J J"}, "view.rack"),
        ({"table": "k1 k2 k3, k1 b1 r1", "rack": "k1"}, "view.rack"),
        ({"table": "k5 k6 k7, k5 k6 k7, k5 k6 k7"}, "view.table"),
        ({"table": "k5 k6 k8"}, "view.table"),
        ({"stock": 106}, "view.stock"),
        ({"rack_sizes": [1]}, "view.rack_sizes"),
        ({"rack_sizes": [1, 60], "stock": 60}, "view.rack_sizes"),
        ({"rack_sizes": [2, 14]}, "view.rack_sizes.0"),
        ({"rack_sizes": [1, None]}, "view.rack_sizes"),
        ({"rack_sizes": [1, 0]}, "view.rack_sizes"),
        ({"rack_sizes": [1, 14], "stock": 60}, "view.rack_sizes"),
        ({"stock": 105}, "view.stock"),
        ({"passes": 1}, "view.passes"),
        ({"table": "k5 k6 k7", "opened": [False, False]}, "view.opened"),
        ({"scores": [0, 0, 0]}, "view.scores"),
        ({"passes": 2, "stock": 0}, "view.passes"),
    ],
    ids=str,
)
def test_a_position_that_the_tiles_do_not_allow_is_refused_by_field(position, field):
    assert field_at_fault(Table, **position) == field
