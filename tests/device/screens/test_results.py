"""Reporting, the life of a result and the end of an event, on a unit."""

from random import Random

import pytest

from tanteo_device.screens.lobby import LobbyScreen
from tanteo_device.screens.parts.standing import FinalScreen
from tanteo_device.sim.bot import Bot
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.view import View, parse_view, view_from_record, view_to_record
from tanteo_hub.service.commands import events
from tanteo_hub.service.commands.play import results
from tanteo_hub.service.commands.units import free_unit
from tests.device.screens.scenes import scenes
from tests.device.screens.stage import POOL, SETUP, Stage, from_menu
from tests.support.hall import press

POINT = {"do": "score", "objective": "points", "clause": "point"}
FINAL = {"event": "Liga", "player": "Ola", "rank": 2, "players": 8, "points": 9}


def table(hall):
    return hall.event.rounds[0].tables[0]


def agreed(hall):
    a, b = hall.table()
    a.act({"do": "report", "score": [2, 0]})
    b.act({"do": "report", "score": [0, 2]})
    hall.sync(a, b)
    return a, b


def reporting():
    stage = Stage("en")
    stage.seat("plain-vp")
    stage.play("up", "up")
    from_menu(stage.unit, "report")
    return stage


def test_a_proposal_follows_the_totals_except_for_a_figure_that_the_player_changed():
    stage = reporting()
    stage.they(POINT)
    assert stage.unit.screen.values == [2, 1]
    stage.play("up")
    stage.they(POINT)
    assert stage.unit.screen.values == [3, 2]
    stage.play("right", "down")
    stage.they(POINT)
    assert stage.unit.screen.values == [3, 1]


def test_a_score_that_changes_during_the_hold_is_not_sent():
    stage = reporting()
    unit = stage.unit
    unit.contact("ok", True, unit.now + 1)
    stage.they(POINT)
    unit.tick(unit.now + 1.1)
    assert (unit.stored.seat.state.report, "just changed" in unit.notice.words) == (None, True)


def test_a_report_of_points_says_what_is_left_and_whether_the_rival_has_reported():
    stage = Stage("en")
    stage.seat("gg18", SETUP)
    stage.unit.act({"do": "choose", "schemes": list(POOL[:2])})
    from_menu(stage.unit, "report")
    left = "↶ to score what is left"
    assert stage.unit.screen._advice() == ["Rival has not reported yet", left]
    stage.they({"do": "report", "score": [7, 5]})
    assert stage.unit.screen._advice() == ["Rival sent 5–7", left]
    assert stage.unit.home._alarm() == "Rival reported"


def test_an_opponent_who_gave_up_their_counter_is_proposed_their_last_figure(hall):
    a, b = hall.table("plain-vp")
    for unit in (a, b):
        press(unit, "up", "up", "up")
    hall.sync(a, b)
    hall.do(free_unit, table(hall).seats[1])
    hall.sync(a)
    from_menu(a, "report")
    press(a, "ok!")
    assert (a.screen.values, a.screen.confirming) == ([3, 3], True)


def test_an_opponent_who_reported_before_leaving_is_not_asked_to_confirm(hall):
    a, b = hall.table("plain-vp")
    b.act({"do": "report", "score": [0, 0]})
    hall.sync(b)
    hall.do(free_unit, table(hall).seats[1])
    hall.sync(a)
    from_menu(a, "report")
    press(a, "ok!")
    hall.sync(a)
    assert table(hall).status == "agreed"


def test_a_player_asks_for_a_change_from_the_menu_and_drops_the_request(hall):
    a, b = agreed(hall)
    from_menu(b, "report")
    press(b, "up", "ok!")
    hall.sync(b, a)
    assert (table(hall).result.score, table(hall).agreement.change_asked) == ((2, 0), True)
    assert a.screen._shown().lines == ["This result stands", "Rival asks for 2–1"]
    assert b.screen._shown().lines == ["This result stands", "You ask for 1–2"]
    from_menu(b, "report")
    press(b, "ok!")
    hall.sync(b, a)
    assert (table(hall).agreement.change_asked, b.screen._shown().lines[0]) == (False, "✓ Agreed")


@pytest.mark.parametrize("notice", ["reopened", "confirm_here"])
def test_a_bot_reports_again_when_it_is_told_to(hall, notice):
    if notice == "reopened":
        a, b = agreed(hall)
        hall.do(results.correct_seat, 1, 1, "b", {"do": "reopen"})
        hall.sync(a, b)
        b.act({"do": "report", "score": [0, 0]})
    else:
        a, b = hall.table()
        a.act({"do": "report", "score": [0, 0]})
        hall.sync(a)
        hall.do(free_unit, table(hall).seats[1])
    hall.sync(b, a)
    assert (a.stored.view.notice, table(hall).status) == (notice, "playing")
    bot = Bot(a, Random(0))
    assert not all(bot.play() for _ in range(20))
    hall.sync(a)
    assert table(hall).status == "agreed"


def test_a_call_that_a_judge_took_says_so_and_one_that_the_player_cancelled_does_not(hall):
    a, _ = hall.table()
    press(a, 1, "ok")
    for id in ("call_judge", "cancel_call", "call_judge"):
        from_menu(a, id)
        hall.sync(a)
        press(a, 4)
        assert a.screen is a.home
    hall.do(results.answer_call, 1, 1)
    hall.sync(a)
    press(a, 4)
    assert "A judge has taken your call" in a.screen.text


def test_a_call_that_the_opponent_cancels_promises_no_judge(hall):
    a, b = hall.table()
    for unit, id in ((a, "call_judge"), (b, "cancel_call")):
        press(unit, 1, "ok")
        from_menu(unit, id)
        hall.sync(a, b)
    press(a, 4)
    assert (a.screen, a.stored.view.judge_called) == (a.home, False)


@pytest.mark.parametrize("pressed", [False, True])
def test_the_final_rank_waits_for_a_key_and_does_not_come_back_after_a_restart(hall, pressed):
    hall.open()
    card, seated = MemoryCard(), hall.start().tables[0]
    unit = hall.unit(seated.seats[0], card)
    press(unit, 1)
    hall.do(events.finish_event)
    hall.sync(unit)
    press(unit, 1, 500)
    assert isinstance(unit.screen, FinalScreen)
    if pressed:
        press(unit, "ok")
        assert isinstance(unit.screen, LobbyScreen)
    again = hall.unit(card=card)
    hall.sync(again)
    press(again, 1)
    assert (type(again.screen), again.stored.view.final.players) == (LobbyScreen, 2)


def test_the_final_rank_goes_when_the_unit_is_handed_out():
    stage = Stage("en")
    stage.hear(final=FINAL)
    stage.hear(final=None, player="Mei", status="waiting")
    assert isinstance(stage.unit.screen, LobbyScreen)


def test_journals_of_the_first_release_say_who_confirms():
    for state, confirms in ((None, True), ({}, False)):
        opponent = {"name": "Mei", "state": state}
        view = parse_view({"ticket": "t", "opponent": opponent, "opponent_confirms": confirms})
        record = view_to_record(view)
        for field in View._fields[View._fields.index("opponent_confirms") :]:
            del record[field]
        assert (view.opponent_confirms, view_from_record(record)) == (confirms, view)


def test_every_scene_has_a_picture_of_its_own():
    pictures = [unit.draw().picture for _, unit in scenes("en")]
    assert len(set(pictures)) == len(pictures)


def test_going_back_to_the_game_does_not_agree_a_report_that_was_replaced(hall):
    a, b = hall.table("plain-vp")
    press(a, 1, "ok")
    from_menu(a, "report")
    press(a, "ok!", "ok", "up", "ok!")
    b.act({"do": "report", "score": [0, 0]})
    hall.sync(a)
    hall.sync(b, a)
    assert table(hall).status == "disputed"
    from_menu(a, "withdraw")
    hall.sync(a)
    assert (table(hall).status, a.stored.seat.state.report) == ("playing", None)


def test_a_player_who_has_reported_sees_the_opponent_score_on(hall):
    a, b = hall.table("plain-vp")
    a.act({"do": "report", "score": [0, 0]})
    b.act(POINT)
    hall.sync(a, b)
    assert a.home._shown().lines == ["Sent", "Counted: 0–1"]
