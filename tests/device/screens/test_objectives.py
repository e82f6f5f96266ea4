"""The screens of a game of victory points."""

from random import Random

import pytest

from tanteo_device.screens.games.objectives.points import PointsScreen
from tanteo_device.screens.games.objectives.scoring import WalkScreen
from tanteo_device.screens.report import ReportScreen
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.unit import Unit
from tanteo_rules import parse_setup
from tests.device.screens.stage import POOL, SETUP, alone, from_menu, peeking, pick
from tests.support.hall import press

LEADER, GRAVES, SET_UP, ENTOURAGE, EVIDENCE = POOL


def playing(*schemes, setup=SETUP, turn=2):
    unit = alone("gg18", setup)
    press(unit, "ok")
    pick(unit, *schemes)
    while not isinstance(unit.screen, PointsScreen):
        press(unit, "ok")
    press(unit, *["right"] * (turn - 1))
    return unit


def scored(unit):
    return [(s.objective, s.clause, s.turn, s.vp) for s in unit.stored.seat.state.scored]


def test_the_strategy_and_a_revealed_scheme_each_score_with_two_taps():
    unit = playing(GRAVES, LEADER)
    press(unit, "up", "ok!", "right", "ok", "ok", "up", "ok")
    assert [score[0] for score in scored(unit)] == [GRAVES, "ours", GRAVES]


def test_the_strategys_list_leads_to_each_scheme():
    unit = playing(LEADER, GRAVES)
    press(unit, "ok")
    pick(unit, "scheme:2", "way:1")
    assert scored(unit) == [(GRAVES, "buried", 2, 1)]


def test_keys_whose_row_cannot_score_say_why_and_score_nothing_else():
    unit = playing(LEADER, GRAVES, turn=1)
    press(unit, "ok", "ok")
    assert (scored(unit), unit.notice.words) == ([], "Not before turn 2")
    press(unit, "right", "up", "ok!", "up", "ok")
    assert (len(scored(unit)), unit.notice.words) == (1, "It scores once a game")
    press(unit, "ok", "ok")
    assert [score[:2] for score in scored(unit)] == [(LEADER, "halved"), ("ours", "quadrants")]
    unit = playing(ENTOURAGE, GRAVES)
    press(unit, "up", "ok!")
    assert (scored(unit), unit.notice.secret) == ([], "Only at the game's end")


def test_a_cap_and_a_score_that_it_clips_are_told_in_words():
    unit = playing("vendetta", GRAVES, setup=SETUP._replace(pool=(*POOL[:4], "vendetta")))
    press(unit, "up", "ok!", "up", "up")
    assert (unit.screen.item.note, unit.screen.item.about) == ("+2", "Cut to its cap of 3 VP")
    press(unit, "ok")
    assert unit.notice.words == "+2, not +3: its cap is 3 VP"
    plain = alone("plain-vp")
    press(unit, "up", "ok")
    press(plain, *["up"] * 21)
    assert unit.notice.words == "It scores once a game"
    assert plain.notice.words == "At its cap of 20 VP"


@pytest.mark.parametrize(("answer", "points"), [("same", 1), ("another", 2)])
def test_a_second_kill_in_a_turn_asks_whether_it_was_the_same_model(answer, points):
    unit = playing(LEADER, GRAVES)
    press(unit, "down", "ok!", "up", "down", "ok!")
    pick(unit, answer)
    assert unit.stored.seat.state.vp == points


def test_a_kill_in_another_turn_asks_nothing():
    unit = playing(LEADER, GRAVES)
    press(unit, "down", "ok!", "right", "up", "down", "ok!")
    assert (unit.stored.seat.state.vp, type(unit.screen)) == (2, PointsScreen)


def test_a_forgotten_point_goes_to_its_own_turn_and_the_history_says_which():
    unit = playing(SET_UP, ENTOURAGE, turn=3)
    from_menu(unit, "earlier", "turn:2", "way:1")
    assert scored(unit) == [("ours", "quadrants", 2, 1)]
    from_menu(unit, "history")
    assert unit.screen.item.about == "Counts for turn 2"


def test_the_walk_shows_every_clause_and_then_proposes_the_total():
    unit = playing(LEADER, ENTOURAGE, turn=5)
    press(unit, "right")
    pick(unit, "end_game")
    asked = []
    while isinstance(unit.screen, WalkScreen):
        asked += [move.offer.clause for move in unit.screen.ways]
        if unit.screen.objective == ENTOURAGE:
            pick(unit, "way:1", "way:2", "way:3")
        pick(unit, "pass")
    assert asked == [
        "quadrants",
        "halved",
        "killed",
        "absent",
        "enemy_half",
        "deployment_zone",
        "healthy",
    ]
    assert (type(unit.screen), unit.screen.values) == (ReportScreen, [3, 0])


def test_reminders_come_at_the_start_after_a_turn_on_revealing_and_on_scoring():
    setup = SETUP._replace(strategy="ply_for_information", pool=("surround_them", *POOL[1:]))
    unit = alone("gg18", setup)
    rules = unit.stored.seat.ruleset

    def reminder(id, moment):
        return rules.objective(id).reminders[moment].en

    press(unit, "ok")
    pick(unit, SET_UP, EVIDENCE)
    assert unit.screen.words() == "Hold ◀ to read"
    with peeking(unit):
        assert unit.screen.words() == reminder(SET_UP, "start")
    press(unit, "ok", "ok", "right")
    assert reminder("ply_for_information", "turn_end") in unit.notice.words
    assert "Evidence" in unit.notice.secret
    assert "Evidence" not in unit.notice.words
    press(unit, "down", "ok!")
    assert unit.notice.words == reminder(EVIDENCE, "reveal")
    press(unit, "up", "ok!")
    assert unit.notice.words == reminder(SET_UP, "scored")


def test_a_setup_can_be_picked_by_hand_with_no_hub():
    unit = Unit(MemoryCard(), Random(1))
    press(unit, "ok")
    pick(unit, "gg18", "by_hand", "begin", "ours", "vendetta")
    press(unit, "back")
    pick(unit, *POOL[1:], "corner")
    seat = unit.stored.seat
    assert seat.setup == SETUP == parse_setup(seat.ruleset, seat.setup.to_json())


def test_with_nothing_to_choose_up_and_down_are_the_points():
    unit = alone("plain-vp")
    press(unit, "up", "up", "up", "down", "right", "down")
    assert (unit.stored.seat.state.vp, unit.stored.seat.state.turn) == (2, 2)


def test_a_concession_is_proposed_as_nothing_to_ten():
    unit = playing(LEADER, GRAVES)
    from_menu(unit, "concede")
    press(unit, "ok", "ok!")
    assert unit.stored.seat.state.report.score == (0, 10)
