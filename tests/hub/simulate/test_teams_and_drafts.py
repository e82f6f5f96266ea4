"""`tanteo simulate` with teams, a draft or a cut."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from tanteo_hub.cli import main
from tanteo_hub.simulate.event import simulate
from tanteo_hub.simulate.organiser import Organiser, in_teams, made_up_players
from tanteo_hub.simulate.plan import Plan
from tanteo_hub.simulate.team_audit import misranked_teams
from tanteo_rules import shipped


def run(options):
    return CliRunner().invoke(main, ["simulate", *options.split()], catch_exceptions=False)


def test_bots_play_a_team_event_with_a_reserve_a_bye_and_a_cut():
    done = run("--ruleset any-game --players 7 --teams 2 --rounds 2 --cut 2")
    assert done.exit_code == 0
    assert "Linces" in done.output
    assert "The standings of all 3 teams follow from their boards." in done.output
    assert "0 lost, 0 doubled" in done.output


def test_bots_play_a_draft_within_its_pods(server, api):
    plan = Plan(shipped("any-game"), players=7, rounds=2, draft_pod=4)
    report = simulate(plan, (server.url, server.key))
    file = api.ok("GET", f"/events/{report['event_id']}")
    pod = {player["id"]: player["pod"] for player in file["players"]}
    tables = [table for round in file["rounds"] for table in round["tables"] if table["b"]]
    assert [pod[table["a"]] == pod[table["b"]] for table in tables] == [True] * 6
    assert (report["lost"], report["duplicated"], "team_standings" in report) == (0, 0, False)


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "units"), [("magic", "player"), ("plain-vp", "table")])
def test_a_team_event_loses_nothing_through_faults(ruleset, units):
    plan = Plan(shipped(ruleset), 9, 1, link="mixed", faults=True, units=units, team_size=2, cut=4)
    report = simulate(plan)
    assert (report["lost"], report["duplicated"], report["misranked"]) == (0, 0, [])


@pytest.fixture
def level_final(server):
    """Two pairs, of which the first wins round 1. The second has the higher total in the final."""
    with closing(Organiser(server.url, server.key)) as organiser:
        organiser.make_event("Pairs", "plain-vp", 4, 1, {"team_size": 2})
        for number, scores in enumerate([([5, 0], [5, 0]), ([5, 4], [0, 9])], 1):
            if number == 2:
                organiser.call("POST", "/cut", {"size": 2})
            organiser.start_round(number)
            tables = organiser.call("GET", "")["rounds"][-1]["tables"]
            for table, score in zip(tables, scores, strict=True):
                result = {"score": score if table["a"] in ("p1", "p3") else score[::-1]}
                organiser.call("PUT", f"/rounds/{number}/tables/{table['table']}/result", result)
        yield organiser


def test_a_level_match_goes_to_the_higher_total(level_final):
    assert (level_final.name_winners(), level_final.name_winners()) == (1, 0)
    assert level_final.call("GET", "/team-standings")[0]["team"] == "Ravens"


def test_the_audit_notices_a_teams_wrong_points_or_place_and_a_missing_team(level_final):
    level_final.name_winners()
    file, (first, second) = level_final.call("GET", ""), level_final.call("GET", "/team-standings")

    def misranked(*rows):
        return misranked_teams(file, rows, shipped("plain-vp").tournament)

    assert misranked(first, second) == []
    assert misranked(first, {**second, "points": 1}) == ["Lobos"]
    assert misranked(second, first) == ["Ravens"]
    assert misranked(first) == ["Lobos"]


def test_any_number_of_teams_have_names_of_their_own():
    assert len({player["team"] for player in in_teams(made_up_players(61), 30)}) == 30


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--teams 3 --draft 8", "--teams and --draft cannot be used together"),
        ("--draft 8 --league", "--draft and --league cannot be used together"),
        ("--teams 3 --ruleset commander", "--teams is for games of two seats"),
        ("--teams 3 --players 5", "Two teams of 3 need --players 6 or more"),
        ("--teams 9", "2<=x<=8"),
        ("--cut 4 --league", "cannot be used with --league"),
        ("--cut 0", "--cut must be one of: 2, 4, 8, 16, 32"),
        ("--teams 3 --cut 8", "--cut 8 needs 8 teams, and there are 5"),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, words):
    done = run(options)
    assert (done.exit_code, words in done.output) == (2, True)
