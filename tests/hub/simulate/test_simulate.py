from random import Random

import pytest

from tanteo_device.sim.bot import Bot
from tanteo_hub.service.queries import live
from tanteo_hub.simulate.audit import audit
from tanteo_hub.simulate.event import simulate
from tanteo_hub.simulate.plan import Plan
from tanteo_rules import shipped, shipped_ids
from tests.support.hall import press


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "link"), [("crystal-force", "http"), ("gg18", "serial")])
def test_an_event_over_real_links_loses_and_doubles_nothing(ruleset, link):
    report = simulate(Plan(shipped(ruleset), players=5, rounds=2, link=link))
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert report["entries"] > 50
    assert {row["wins"] + row["draws"] + row["losses"] for row in report["standings"]} == {2}


def test_a_unit_for_each_table_loses_and_doubles_nothing_over_both_links():
    report = simulate(Plan(shipped("m4e-gg0"), 5, rounds=2, link="mixed", units="table"))
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert {row["wins"] + row["draws"] + row["losses"] for row in report["standings"]} == {2}


def test_an_event_with_faults_on_another_hub_loses_and_doubles_nothing(server):
    plan = Plan(shipped("gg18"), players=6, rounds=1, link="mixed", faults=True)
    report = simulate(plan, (server.url, server.key))
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert sum(report["faults"].values()) > 0


@pytest.mark.parametrize(
    ("ruleset", "units"),
    [
        ("any-game", "player"),
        ("m4e-gg0", "table"),
        pytest.param("crystal-force", "player", marks=pytest.mark.slow),
        pytest.param("commander", "player", marks=pytest.mark.slow),
        pytest.param("board-game", "table", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_league_is_played_out_through_faults_and_loses_and_doubles_nothing(ruleset, units):
    plan = Plan(shipped(ruleset), 6, rounds=2, link="mixed", faults=True, units=units, league=True)
    report = simulate(plan)
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert {row["wins"] + row["draws"] + row["losses"] for row in report["standings"]} == {2}


@pytest.mark.slow
def test_a_leagues_audit_covers_the_matches_that_a_unit_has_forgotten():
    report = simulate(Plan(shipped("any-game"), 2, rounds=45, league=True))
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert report["entries"] >= 2 * 45


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", shipped_ids())
def test_bots_play_every_ruleset_to_an_agreed_result(hall, ruleset):
    bots = [Bot(unit, Random(n)) for n, unit in enumerate(hall.table(ruleset))]
    for _ in range(3000):
        for bot in bots:
            bot.play()
            hall.sync(bot.unit)
        if hall.event.rounds[0].tables[0].decided:
            break
    assert hall.event.rounds[0].tables[0].status == "agreed"


def test_the_audit_notices_a_lost_entry_and_a_doubled_one(hall):
    a, _ = hall.table()
    press(a, "down", "down", "down")
    hall.sync(a)
    logs = hall.do(live.logs)
    assert audit([a.stored], logs) == (3, 0, 0)
    logs["seats"][0]["log"][0] = logs["seats"][0]["log"][1]
    assert audit([a.stored], logs) == (3, 1, 1)
