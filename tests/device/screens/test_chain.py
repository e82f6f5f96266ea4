"""A game of chained schemes on a unit's keys, and what an onlooker sees of it."""

from random import Random

import pytest

from tanteo_device.drawing.canvas import RIGHT, Canvas
from tanteo_device.screens.games.chain.schemes import ChoiceScreen
from tanteo_device.screens.report import ReportScreen
from tanteo_rules import shipped
from tanteo_rules.words import LANGUAGES
from tests.device.screens.scenes_points import CHAIN_SETUP, SEASON, SEASON_SETUP, choose
from tests.device.screens.stage import Stage, alone, from_menu, peeking, pick
from tests.device.screens.test_secrets import watched
from tests.support.hall import press

M4E = shipped("m4e-gg0")
TOUR = (
    "up down ok down ok up up right ok ok back",  # the scheme's list and its page
    "ok ok down ok ok back",  # the strategy, and the opponent's schemes
    "right menu ok down down ok ok ok",  # a forgotten point
    "menu down down down ok ok ok ok back",  # the objectives
    "menu down down down down down ok down",  # the history
    "menu down ok! ok down ok up ok",  # the end
)


def state(unit):
    return unit.stored.seat.state


def holding(id, rules=M4E, setup=CHAIN_SETUP):
    unit = alone(rules, setup)
    choose(unit, id)
    return unit


def test_a_schemes_point_takes_two_presses_and_its_bonus_three():
    unit = holding("ensnare")
    press(unit, "up", "ok!")
    assert state(unit).vp == 1
    press(unit, "up", "down", "ok")
    assert (state(unit).vp, unit.screen) == (2, unit.home)


@pytest.mark.parametrize(
    ("clause", "keys"), [("meet", "up ok!"), ("wound", "up down ok!"), ("win", "up up ok!")]
)
def test_each_of_a_schemes_own_three_clauses_takes_at_most_three_presses(clause, keys):
    unit = holding("duel", SEASON, SEASON_SETUP)
    press(unit, *keys.split())
    assert [score.clause for score in state(unit).scored] == [clause]


def test_no_tap_shows_a_scheme():
    unit = holding("ensnare")
    press(unit, "up", "ok", "back", "menu", "ok")
    assert state(unit).holds_a_secret
    press(unit, "ok!")
    assert state(unit).shown == (("ensnare", 1, True),)


def test_a_choice_among_the_followers_is_due_next_turn_and_undo_takes_that_turn_back():
    unit = holding("ensnare")
    press(unit, "up", "ok!", "right", "ok!")
    assert tuple(item.id for item in unit.screen.items()) == M4E.schemes["ensnare"].next
    press(unit, "back", "up", "down", "ok")
    assert (state(unit).turn, state(unit).vp) == (1, 2)


def test_a_forgotten_point_and_the_last_points_reach_the_report():
    unit = holding("ensnare")
    press(unit, "right", "right", "right")
    from_menu(unit, "earlier", "turn:2", "way:1")
    press(unit, "right", "ok!")
    pick(unit, "way:2", "pass", "way:1", "way:2", "pass")
    assert [score.turn for score in state(unit).scored] == [2, 4, 4, 4]
    assert (type(unit.screen), unit.screen.values) == (ReportScreen, [4, 0])


def test_a_clipped_point_says_so():
    unit = holding("raid", SEASON, SEASON_SETUP)
    press(unit, "up", "ok!")
    assert unit.notice.words == "+2, not +3: its cap is 2 VP"


def test_the_opponents_list_has_what_they_may_hold_and_then_what_they_have_shown():
    stage = Stage("en")
    stage.seat("m4e-gg0", CHAIN_SETUP)
    choose(stage.unit, "ensnare")
    stage.they({"do": "choose", "schemes": ["assassinate"]}, {"do": "abandon"}, {"do": "next_turn"})
    stage.they({"do": "choose", "schemes": ["runic_binding"]})
    stage.play("down")
    assert [(item.id, item.note) for item in stage.unit.screen.items()] == [
        *((id, "?") for id in M4E.schemes["assassinate"].next),
        ("assassinate", "×"),
    ]


def at_the_start(id):
    return holding(id)


def in_mid_game(id):
    unit = holding("ensnare")
    press(unit, "up", "ok!", "right", "ok!")
    choose(unit, id)
    return unit


def with_own_clauses(id):
    return holding(id, SEASON, SEASON_SETUP)


@pytest.mark.parametrize(
    ("begin", "options"),
    [
        (at_the_start, CHAIN_SETUP.pool),
        (in_mid_game, M4E.schemes["ensnare"].next),
        (with_own_clauses, SEASON_SETUP.pool),
    ],
)
def test_from_the_choice_on_a_game_looks_the_same_whichever_scheme_is_secret(begin, options):
    seen, peeked = set(), set()
    for id in options:
        unit = begin(id)
        seen.add(watched(unit, *TOUR))
        assert (state(unit).holds_a_secret, type(unit.screen)) == (True, ReportScreen)
        unit.go_home()
        with peeking(unit):
            peeked.add(unit.draw().picture)
    assert (len(seen), len(peeked)) == (1, 3)
    assert len(set(seen.pop())) > 20


def test_a_refused_row_of_a_secret_scheme_looks_the_same_and_a_peek_says_why():
    seen, reasons = set(), set()
    for id in ("raid", "spy"):
        unit = with_own_clauses(id)
        seen.add(watched(unit, "up down ok!"))
        with peeking(unit):
            reasons.add(unit.draw().picture)
    assert (len(seen), len(reasons)) == (1, 2)


def test_the_same_presses_may_choose_any_scheme():
    unit = alone(M4E, CHAIN_SETUP)
    unit.random = Random(0)
    assert {ChoiceScreen(unit).item.id for _ in range(20)} == set(CHAIN_SETUP.pool)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_short_name_fits_beside_the_total(language):
    canvas = Canvas()
    for objective in (*M4E.strategies.values(), *M4E.schemes.values()):
        canvas.text(0, 3, objective.short.say(language), room=RIGHT - 66)
    assert canvas.cut == []
