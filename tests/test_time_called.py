"""When a table's time runs out, its counters say so, and count the turns that follow."""

from tanteo_device.screens.parts.time_called import TimeScreen, extra_turns
from tanteo_hub.service.commands.play import floor
from tests.hub.web.desk.test_floor_pages import organiser
from tests.support.counters import seated
from tests.support.hall import press
from tests.support.phones import one_table
from tests.support.served import Player

NEXT = "menu", "up", "ok"


def table(hall):
    return hall.event.rounds[0].tables[0]


def out_of_time(hall):
    a, b = hall.table("magic")
    for unit in (a, b):
        press(unit, hall.now, "ok")
    hall.do(floor.change_clock, floor.ClockChange(do="adjust", by_s=-3000))
    hall.sync(a, b)
    for unit in (a, b):
        press(unit, 4)
        assert isinstance(unit.screen, TimeScreen)
    return a, b


def test_two_units_that_count_the_same_turn_count_it_once(hall):
    a, b = out_of_time(hall)
    for unit in (a, b):
        press(unit, *NEXT)
    hall.sync(a, b)
    press(a, *NEXT, *NEXT)
    assert extra_turns(a) == (3, 5)
    hall.sync(a, b)
    hall.restart_hub()
    press(b, 1)
    assert b.notice.words == "Extra turn 3 is counted"
    press(b, 5)
    assert (table(hall).live.extra_turn, extra_turns(b)) == (3, (3, 5))
    press(b, "menu", "up", "up", "ok")
    hall.sync(b)
    assert table(hall).live.extra_turn == 2


def test_the_count_stops_at_the_last_turn_and_more_time_hides_it(hall):
    a, _ = out_of_time(hall)
    press(a, *NEXT * 7)
    hall.sync(a)
    assert (table(hall).live.extra_turn, a.stored.seat.log) == (5, [])
    hall.do(floor.add_time, 1, 1, 300)
    hall.sync(a)
    assert extra_turns(a) is None


def test_the_hub_ignores_a_turn_that_the_game_does_not_have(hall):
    a, _ = seated(hall, "magic")
    wrong = ({"do": "extra_turn", "turn": turn} for turn in (6, -1, True, "3", None))
    assert a.send({"do": "extra_turn", "turn": 2}, *wrong)["extra_turn"] == 2


def test_a_phone_counts_them_and_the_floor_shows_it(server, api):
    event = one_table(api, "flesh-and-blood")
    phone = Player(server, api, event, "p1")
    api.ok("POST", f"{event}/clock", {"do": "adjust", "by_s": -3600})
    assert "Begin extra turn 1" in phone.panel()
    assert "Still playing at time" in organiser(server, event).read()
    phone.act({"do": "extra_turn", "turn": 1})
    assert "This is the last turn" in phone.panel()
    assert "In extra turn 1 of 1" in organiser(server, event).read()
