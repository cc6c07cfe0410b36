"""Short fault runs: the real server keeps the promise, and one with a planted fault is caught."""

import pytest

from tests.chaos import nemesis, planted
from tests.chaos.nemesis import DATABASE_FAULTS, GROUP_FAULTS, NETWORK_FAULTS, NODE_FAULTS, Lane
from tests.chaos.run import Plan, run
from tests.chaos.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def test_no_move_is_lost_under_every_kind_of_fault_and_abuse(tmp_path):
    lanes = (
        Lane(120, NODE_FAULTS),
        Lane(60, GROUP_FAULTS),
        Lane(100, NETWORK_FAULTS),
        Lane(100, DATABASE_FAULTS),
    )
    plan = Plan("short", moves=1000, tables=8, lanes=lanes, abuse=0.1)
    with Site(tmp_path, replicated=True, database="postgresql") as site:
        report = run(site, plan, tmp_path / "histories")
    assert report.breaches == {}
    assert len(report.matches) == 4
    assert min(report.faults.values()) >= 1
    assert report.harm["lost reply"]
    assert report.counts["unavailable"]
    assert report.counts["rated matches"]
    assert report.counts["steps of ratings"] >= plan.duels
    assert min(report.bouts.values()) >= 1
    assert report.answers_to_abusers[200]
    assert not report.answers_to_abusers.keys() & {400, 422, 500}


def test_the_checker_catches_a_server_that_does_not_wait_for_replicas(tmp_path):
    lanes = (Lane(30, (nemesis.isolate_primary,)),)
    plan = Plan("planted", moves=1, tables=5, lanes=lanes, patience=10)
    command = planted.command(planted.skips_the_wait)
    with Site(tmp_path, command, nodes=1, replicated=True) as site:
        report = run(site, plan, tmp_path / "histories")
    assert report.kinds & {"lost", "fork"}, report.breaches


@pytest.mark.parametrize(
    ("fault", "provocation", "breach"),
    [
        (planted.acknowledges_before_saving, nemesis.lose_commits, "fork"),
        (planted.takes_a_repeat_for_a_move, None, "unasked"),
        (planted.forgets_its_bots, None, "unfinished"),
        (planted.skips_a_version, None, "order"),
        (planted.shows_spectators_a_hand, None, "secret"),
    ],
)
def test_the_checker_catches_a_planted_fault(tmp_path, fault, provocation, breach):
    lanes = (Lane(30, (provocation,)),) if provocation else ()
    plan = Plan("planted", moves=1, tables=5, lanes=lanes, patience=5)
    with Site(tmp_path, planted.command(fault), nodes=1) as site:
        report = run(site, plan, tmp_path / "histories")
    assert breach in report.kinds, report.breaches


@pytest.mark.parametrize(
    ("fault", "breach"),
    [
        (planted.lets_a_match_go_unfiled, "unarchived"),
        (planted.files_a_match_twice, "twice"),
        (planted.archives_a_log_without_an_event, "altered"),
        (planted.rates_a_match_twice, "rating"),
        (planted.counts_a_table_twice, "standings"),
    ],
)
def test_the_checker_catches_a_fault_in_what_lasts(tmp_path, fault, breach):
    plan = Plan("planted", moves=0, tables=0, lanes=(), duels=5, tournaments=breach == "standings")
    with Site(tmp_path, planted.command(fault), nodes=1, database="sqlite") as site:
        report = run(site, plan, tmp_path / "histories")
    assert {breach} <= report.kinds <= {breach, "rating"}, report.breaches
