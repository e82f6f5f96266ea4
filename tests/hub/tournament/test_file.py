import json
from dataclasses import fields
from random import Random

import pytest

from tanteo_hub.problems import Problem
from tanteo_hub.tournament.file import read_event, write_event
from tanteo_hub.tournament.model import BOOKKEEPING, Event, Player, Round, Settings, Table
from tanteo_rules import flip_setup, shipped
from tests.support.api import event_file

SETUP = flip_setup(shipped("gg18"), Random(1)).to_json()
PLAYER = {
    **{"id": "a", "name": "Íñigo", "club": "Norte", "dropped": True, "faction": "Gremio"},
    **{"checked_in": True, "fixed_table": 4, "ringer": True, "penalty": 2, "byes": [1]},
    **{"left_as_winner": True, "member": "m-17"},
}
SETTINGS = {
    **{"best_of": 5, "minutes": 90, "pairing": "random", "rounds": 4, "rotate_tables": True},
    **{"check_in": True, "sign_up": True, "setups": [None, SETUP], "show_setups": True},
    **{"chess_minutes": 25, "system": "round_robin", "tiebreaks": ["sos"], "clubs_apart": True},
    "card_check_in": True,
}
TABLES = [
    {"table": 4, "a": "a", "b": "b", "score": [7, 4], "winner": "b", "status": "agreed"},
    {"table": 1, "a": "c", "b": "d", "forfeit": "both", "status": "entered"},
    {"a": "e", "b": None, "status": "entered"},
]
FINAL = {"table": 2, "a": "a", "b": "b", "rematch": True, "branch": 1, "status": "playing"}
EVERYTHING = {
    **event_file(0, "gg18", settings=SETTINGS, cut=2, finished=True, redraws=1, format=2),
    "date": "2026-03-31",
    "players": [PLAYER, *({"id": id, "name": id} for id in "bcde")],
    "rounds": [{"setup": SETUP, "tables": TABLES}, {"cut": True, "draft": True, "tables": [FINAL]}],
}


def test_an_event_file_is_written_back_whole():
    assert json.loads(json.dumps(write_event(read_event(EVERYTHING)))) == EVERYTHING


def test_that_file_uses_every_field():
    assert {field.name for field in fields(Event)} <= set(EVERYTHING)
    assert set(Player.model_fields) == set(PLAYER)
    assert set(Settings.model_fields) == set(SETTINGS)
    assert set(Round.model_fields) - {"paired_on"} == set().union(*EVERYTHING["rounds"])
    assert set(Table.model_fields) - BOOKKEEPING == set(FINAL).union(*TABLES, {"drawn"})


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"settings": {"setups": [None, {"strategy": "none such"}]}}, "settings.setups[1]"),
        ({"settings": {"best_of": 2}}, "settings.best_of"),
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
    ("settings", "format"),
    [({"system": "round_robin"}, 2), ({"tiebreaks": []}, 2), ({"clubs_apart": True}, 1)],
)
def test_only_what_an_older_hub_would_misread_needs_the_later_format(settings, format):
    assert write_event(read_event(event_file(2, settings=settings, format=1)))["format"] == format
