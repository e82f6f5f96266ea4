import json
from dataclasses import fields
from random import Random

import pytest

from tanteo_hub.problems import Problem
from tanteo_hub.tournament.files.event_file import read_event, write_event
from tanteo_hub.tournament.files.table_json import RoundInFile, TableInFile
from tanteo_hub.tournament.model import Event, Player
from tanteo_hub.tournament.settings import Settings
from tanteo_rules import flip_setup, shipped
from tests.support.api import event_file

SETUP = flip_setup(shipped("gg18"), Random(1)).to_json()
PLAYER = {
    **{"id": "a", "name": "Íñigo", "club": "Norte", "dropped": True, "faction": "Gremio"},
    **{"checked_in": True, "fixed_table": 4, "ringer": True, "penalty": 2, "byes": [1]},
    **{"member": "m-17", "mark": "2", "bonuses": [{"points": 1, "reason": "Pintura"}]},
    **{"team": "Lobos", "pod": 1, "pod_seat": 2},
}
SETTINGS = {
    **{"best_of": 5, "minutes": 90, "pairing": "random", "rounds": 4, "rotate_tables": True},
    **{"check_in": True, "sign_up": True, "setups": [None, SETUP], "show_setups": True},
    **{"chess_minutes": 25, "system": "round_robin", "tiebreaks": ["sos"], "clubs_apart": True},
    **{"card_check_in": True, "cut_best_of": 3, "cut_minutes": 0},
    **{"most_meetings": 2, "most_matches": 9},
}
TABLES = [
    {"table": 4, "a": "a", "b": "b", "score": [7, 4], "winner": "b", "status": "agreed"},
    {"table": 1, "a": "c", "b": "d", "forfeit": "both", "status": "entered", "date": "2026-03-30"},
    {"a": "e", "b": None, "status": "entered"},
]
FINAL = {"table": 2, "a": "a", "b": "b", "rematch": True, "branch": 1, "status": "playing"}
EVERYTHING = {
    **event_file(0, "gg18", settings=SETTINGS, cut=2, finished=True, redraws=1, format=3),
    "date": "2026-03-31",
    "players": [PLAYER, *({"id": id, "name": id} for id in "bcde")],
    "rounds": [
        {"setup": SETUP, "best_of": 1, "minutes": 45, "tables": TABLES},
        {"cut": True, "draft": True, "seeds": ["a", "b"], "tables": [FINAL]},
    ],
    "ranked_by": {"edition": 1, "tournament": {"tiebreaks": ["omw"], "floor": "1/4"}},
    "lot": {"level": ["b", "c"], "through": ["b"], "picked": True},
    "leavers": ["a"],
}
LEAGUE_ROUND = {"last_table": 7, "tables": TABLES[:2]}


def test_a_league_is_written_back_whole():
    league = {**EVERYTHING, "settings": {"system": "open"}, "rounds": [LEAGUE_ROUND]}
    assert json.loads(json.dumps(write_event(read_event(league)))) == league


def test_an_event_file_is_written_back_whole():
    assert json.loads(json.dumps(write_event(read_event(EVERYTHING)))) == EVERYTHING


def test_that_file_uses_every_field():
    assert {field.name for field in fields(Event)} - {"memo"} <= {
        *EVERYTHING,
        *EVERYTHING["ranked_by"],
    }
    assert set(Player.model_fields) == set(PLAYER)
    assert set(Settings.model_fields) == {*SETTINGS, "team_size", "draft_pod"}
    assert set(RoundInFile.model_fields) == {*LEAGUE_ROUND, "team_winners"}.union(
        *EVERYTHING["rounds"]
    )
    assert set(TableInFile.model_fields) - {*"cdef", "places"} == set(FINAL).union(
        *TABLES, {"drawn"}
    )


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"settings": {"setups": [None, {"strategy": "none such"}]}}, "settings.setups[1]"),
        ({"settings": {"best_of": 2}}, "settings.best_of"),
        ({"settings": {"cut_minutes": -1}}, "settings.cut_minutes"),
        ({"settings": {"tiebreaks": ["omw", "buchholz"]}}, "settings.tiebreaks[1]"),
        ({"ranked_by": {"edition": 3}}, "ranked_by.edition"),
        ({"ranked_by": {"tournament": {"floor": "2/3"}}}, "ranked_by.tournament.floor"),
        ({"finished": "yes"}, "finished"),
        ({"redraws": -1}, "redraws"),
        ({"players": [PLAYER | {"byes": [31]}]}, "players[0].byes[0]"),
    ],
)
def test_a_bad_field_is_refused_by_its_place(changes, place):
    with pytest.raises(Problem) as refused:
        read_event(EVERYTHING | changes)
    assert str(refused.value).startswith(place)


def test_a_copy_with_a_misspelt_change_is_refused():
    with pytest.raises(TypeError, match="Player has no droped"):
        Player(id="p1", name="Ana").but(droped=True)


@pytest.mark.parametrize("day", ["2026-02-30", "20260331", "2026-W14-2", "31/03/2026", 2026, ""])
def test_a_date_that_is_no_date_is_refused(day):
    with pytest.raises(Problem, match="date"):
        read_event(event_file(2, date=day))


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"system": "round_robin"}, 'system: must be inside "settings"'),
        ({"tiebreaks": ["sos"]}, 'tiebreaks: must be inside "settings"'),
        ({"best_of": 3}, 'best_of: must be inside "settings"'),
        ({"rounds": 4}, 'rounds: must be inside "settings"'),
        ({"floor": "0"}, 'floor: must be inside the "tournament" of "ruleset"'),
        ({"tournament": {"floor": "0"}}, 'tournament: must be inside "ruleset"'),
        ({"settings": {"floor": "0"}}, 'settings.floor: must be inside the "tournament" of'),
        ({"settings": {"cut": 4}}, "settings.cut: must be at the top of the file"),
    ],
)
def test_a_key_in_the_wrong_place_is_refused_with_where_it_belongs(changes, refusal):
    with pytest.raises(Problem) as refused:
        read_event(event_file(4, **changes))
    assert str(refused.value).startswith(refusal)


def test_a_key_that_means_nothing_here_is_still_ignored():
    assert read_event(event_file(4, venue="The library")).name == "Liga"
