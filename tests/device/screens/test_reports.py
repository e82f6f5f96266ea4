"""A game with nothing to count, on a unit."""

from random import Random

import pytest

from tanteo_device.screens.result_at_home import OwnResultScreen
from tanteo_device.sim.bot import Bot
from tanteo_device.stored.game import OwnTerms
from tanteo_hub.service.commands import units
from tanteo_rules import Report, shipped
from tests.device.screens.stage import Stage, alone, from_menu, pick
from tests.device.screens.test_for_two import lying
from tests.support.hall import press


def result(hall):
    table = hall.event.rounds[0].tables[0]
    return table.status, table.result.score, table.result.drawn


def seated(**view):
    stage = Stage("en")
    stage.seat("any-game", **view)
    stage.play("ok")
    return stage.unit


@pytest.mark.parametrize(
    ("key", "score", "drawn"), [("up", (1, 0), 0), ("right", (0, 0), 1), ("down", (0, 1), 0)]
)
def test_one_key_and_a_hold_report_and_ok_and_a_hold_agree(hall, key, score, drawn):
    a, b = hall.table("any-game")
    press(a, key, "ok!")
    hall.sync(a, b)
    press(b, "ok", "ok!")
    hall.sync(a, b)
    assert result(hall) == ("agreed", score, drawn)


@pytest.mark.parametrize("keys", [["ok", "ok!"], ["ok!", "ok!"], ["up", "ok"], ["up", "back"]])
def test_nothing_is_sent_without_both_a_choice_and_a_hold(keys):
    unit = seated()
    press(unit, *keys)
    assert unit.stored.seat.log == []


def test_the_last_key_before_the_hold_counts():
    unit = seated()
    press(unit, "up", "down", "ok!")
    assert unit.stored.seat.state.report == Report((0, 1))


def test_a_knock_out_says_why_it_takes_no_draw():
    unit = seated(no_draws=True)
    press(unit, "right")
    assert unit.screen is unit.home
    assert "needs a winner" in unit.notice.words


def test_a_best_of_three_starts_from_two_to_nothing():
    unit = seated(best_of=3)
    press(unit, "up", "right", "up", "ok!")
    assert unit.stored.seat.state.report == Report((2, 1))


def test_a_concession_can_be_undone_and_proposes_the_loss():
    unit = seated()
    from_menu(unit, "concede")
    press(unit, "back")
    assert not unit.stored.seat.state.conceded
    from_menu(unit, "concede")
    press(unit, "ok", "ok!")
    assert unit.stored.seat.state.report == Report((0, 1))


def test_a_shared_unit_takes_a_hold_from_each_player(hall):
    unit = lying(hall, "any-game")
    press(unit, "down", "ok!", "up")
    hall.sync(unit)
    assert result(hall) == ("playing", None, 0)
    press(unit, "ok!")
    hall.sync(unit)
    assert result(hall) == ("agreed", (0, 1), 0)


def test_the_second_player_of_a_shared_unit_concedes_from_their_own_menu(hall):
    unit = lying(hall, "any-game")
    from_menu(unit, "seat:1", "concede")
    press(unit, "ok", "ok!", "ok!")
    hall.sync(unit)
    assert result(hall) == ("agreed", (1, 0), 0)


def test_ok_passes_a_chess_clock_and_the_arrows_still_report(hall):
    unit = lying(hall, "any-game", settings={"chess_minutes": 5})
    press(unit, "ok")
    pick(unit, "chess:a")
    press(unit, "ok")
    assert unit.chess.clock.running == "b"
    press(unit, "up", "ok!", "ok!")
    hall.sync(unit)
    assert result(hall) == ("agreed", (1, 0), 0)


def test_a_match_at_home_ends_on_one_hold():
    unit = alone("any-game")
    unit.stored.begin_local(shipped("any-game"), None, 2, OwnTerms(1))
    press(unit, "down", "ok!")
    assert isinstance(unit.home, OwnResultScreen)
    assert [seat.state.report.score for seat in unit.stored.game.seats] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(("seats", "asked"), [(1, "Whose result is it?"), (2, "Who was Player 1?")])
def test_a_game_begun_early_is_carried_in_without_asking_about_a_figure(hall, seats, asked):
    hall.open(2, "any-game")
    unit = hall.unit()
    hall.sync(unit)
    hall.do(units.leave_on_table, 1, unit.stored.view.code)
    unit.stored.begin_local(shipped("any-game"), None, seats)
    press(unit, "up", "ok!")
    hall.start()
    hall.sync(unit)
    assert unit.screen.item.about == asked


@pytest.mark.parametrize("best_of", [1, 3])
def test_bots_reach_every_ending(best_of):
    reports = set()
    for seed in range(30):
        unit = seated(best_of=best_of, opponent_confirms=True)
        bot = Bot(unit, Random(seed))
        for _ in range(10):
            bot.play()
        reports.add(unit.stored.seat.state.report)
    assert reports == set(unit.verdict.endings.values())
