"""A unit's screens through an event, against the hub's service."""

from random import Random

import pytest

from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_device.screens.news import TableScreen
from tanteo_device.screens.parts.time_called import TimeScreen
from tanteo_device.sim.bot import Bot
from tanteo_device.stored.storage import MemoryCard
from tanteo_hub.service.commands import rounds
from tanteo_hub.service.commands.play import results
from tanteo_hub.service.commands.units import free_unit
from tanteo_rules import shipped_ids
from tests.device.screens.stage import Stage, from_menu
from tests.support.api import life
from tests.support.hall import press


def table(hall):
    return hall.event.rounds[0].tables[0]


def seated():
    stage = Stage("en")
    stage.seat("crystal-force")
    return stage


def test_a_new_table_wakes_a_dark_unit_and_a_life_tap_goes_through_its_card():
    stage = Stage("en")
    stage.hear(player="Íñigo", status="waiting")
    stage.play(3600)
    assert stage.unit.contrast == 0
    stage.seat("crystal-force")
    assert (type(stage.unit.screen), stage.unit.contrast > 0) == (TableScreen, True)
    stage.play("down")
    assert stage.unit.stored.seat.state.counters["life"] == 29


def test_an_announcement_waits_for_a_pause_and_costs_no_tap():
    stage = seated()
    stage.play("down")
    stage.hear(announcement={"id": 1, "text": "Lunch"})
    assert isinstance(stage.unit.screen, LifeScreen)
    stage.play(4)
    assert stage.unit.screen.text == "Lunch"
    stage.play("down", 4)
    assert (type(stage.unit.screen), stage.unit.screen.state.counters["life"]) == (LifeScreen, 28)


def test_time_is_called_once_even_with_the_link_down():
    unit = seated().unit
    press(unit, "ok", 2711)
    assert isinstance(unit.screen, TimeScreen)
    press(unit, "ok", 10)
    assert isinstance(unit.screen, LifeScreen)


def test_a_rebooted_unit_has_the_hubs_clock(hall):
    hall.open()
    card = MemoryCard()
    before = hall.unit(hall.start().tables[0].seats[0], card).link.clock.remaining_at(hall.now)
    hall.now += 120
    again = hall.unit(card=card)
    hall.sync(again)
    assert again.link.clock.remaining_at(hall.now) == pytest.approx(before - 120, abs=2)


def test_both_units_propose_the_same_result_and_holds_agree_it(hall):
    a, b = hall.table()
    for _ in range(2):
        press(a, *["down"] * 30, "ok", "ok!")
        hall.sync(a, b)
        press(b, "ok", "ok!")
        hall.sync(b, a)
    assert (table(hall).status, table(hall).result.score) == ("agreed", (0, 2))


def test_a_report_offers_only_scores_that_fit_the_match(hall):
    a, _ = hall.table()
    from_menu(a, "report")
    press(a, *["up"] * 5, "right", *["up"] * 5, "right", "down")
    assert a.screen.values == [2, 1, 0]


def test_a_dispute_is_mended_from_the_unit(hall):
    a, b = hall.table()
    for unit in (a, b):
        from_menu(unit, "report")
        press(unit, "up", "up", "ok!")
    hall.sync(a, b)
    assert b.stored.view.status == "disputed"
    press(b, "ok", "right", "up", "up", "ok!")
    hall.sync(b)
    assert (table(hall).status, table(hall).result.score) == ("agreed", (2, 0))


def test_a_report_can_be_withdrawn_to_play_on(hall):
    a, _ = hall.table()
    press(a, "down")
    from_menu(a, "report")
    press(a, "ok!", "ok", "up", "ok!")
    from_menu(a, "withdraw")
    assert a.screen.state.counters["life"] == 29


def test_an_opponent_with_no_unit_confirms_with_a_hold_of_their_own(hall):
    a, _ = hall.table()
    hall.do(free_unit, table(hall).seats[1])
    hall.sync(a)
    from_menu(a, "report")
    press(a, "up", "up", "right", "up", "ok!", "down")
    assert a.stored.seat.state.report is None
    press(a, "ok!")
    hall.sync(a)
    assert (table(hall).status, table(hall).result.score) == ("agreed", (2, 1))


def test_a_player_calls_a_judge_cancels_and_drops_from_the_menu(hall):
    a, _ = hall.table()
    for id, called in (("call_judge", True), ("cancel_call", False), ("drop", False)):
        from_menu(a, id)
        hall.sync(a)
        assert table(hall).live.called == called
    assert hall.event.player(table(hall).seats[0]).dropped


def test_a_correction_in_mid_payment_is_not_undone_by_the_next_tap(hall):
    a, _ = hall.table()
    press(a, "ok", "ok", "ok", "left")
    hall.sync(a)
    hall.do(results.correct_seat, 1, 1, "a", life(-10))
    hall.sync(a)
    press(a, "left")
    assert (a.screen.state.counters["life"], a.screen.state.orbs) == (20, 1)


@pytest.mark.parametrize("ruleset", shipped_ids())
def test_bots_press_nothing_while_they_wait_and_finish_once_they_hear(hall, ruleset):
    units = hall.table(ruleset)
    bots = [Bot(unit, Random(n)) for n, unit in enumerate(units)]
    for _ in range(100):
        for bot in bots:
            assert not all(bot.play() for _ in range(1000))
        hall.sync(*units)
        if table(hall).decided:
            break
    assert table(hall).status == "agreed"
    assert not any(bot.play() for bot in bots)


def test_an_offline_unit_offers_a_new_game_only_once_its_match_is_reported(hall):
    def offers_a_new_game():
        unit.go_home()
        press(unit, "menu")
        return "new_game" in [item.id for item in unit.screen.items()]

    unit, _ = hall.table()
    unit.link.connected = False
    assert not offers_a_new_game()
    unit.act({"do": "report", "score": [2, 0]})
    assert offers_a_new_game()


def test_a_player_is_told_that_late_presses_have_counted(hall):
    unit, _ = hall.table()
    unit.tick(unit.now)
    unit.act(life(-1))
    hall.do(rounds.take_back, 1)
    hall.sync(unit)
    hall.do(rounds.start_round, 1)
    hall.sync(unit)
    unit.tick(unit.now)
    assert unit.notice.words == "Late presses now counted: 1"
