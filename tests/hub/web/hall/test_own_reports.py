"""Reporting and confirming on a player's own page, in an event of rounds."""

import pytest

from tanteo_hub.service.commands.people.links import replace_lost_link
from tanteo_rules import shipped_ids
from tests.support.api import life
from tests.support.own_page import OwnPage, act, own_pages, result, tables
from tests.support.phones import id_of, larger_table, one_table
from tests.support.served import Tab

REPORT, CONFIRM = "Hold to send my report", "Hold to confirm"


@pytest.mark.parametrize("ruleset", shipped_ids())
@pytest.mark.slow
def test_every_game_can_be_reported(server, api, ruleset):
    event = api.event(4, ruleset)
    api.start(event)
    page = OwnPage(server, event, "p1")
    assert "Report the result" in page.reads()
    assert "Report the result" in page.reads(page.stories()[0])


@pytest.mark.parametrize(
    ("ruleset", "fields", "score"),
    [
        ("magic", {"score": "2 1", "drawn": "1"}, [1, 2]),
        ("any-game", {"ending": "won"}, [0, 1]),
        ("any-game", {"ending": "drawn"}, [0, 0]),
        ("gg18", {"score": ["7", "10"]}, [10, 7]),
    ],
)
def test_a_report_waits_for_the_opponent_to_confirm_it(server, api, ruleset, fields, score):
    event = one_table(api, ruleset)
    first, second = own_pages(server, event)
    second.report(**fields)
    assert result(api, event) == ("playing", None)
    assert "Still to confirm: Íñigo." in second.reads()
    assert "Reported by Mei" in first.reads()
    confirm = first.form(CONFIRM)
    assert confirm() is confirm() is None
    assert result(api, event) == ("agreed", score)
    assert tables(api, event)[0].get("drawn", 0) >= int(fields.get("drawn", 0))
    assert "Result agreed" in first.reads()


@pytest.mark.parametrize(
    ("ruleset", "fields", "places"),
    [
        ("commander", {"winner": "b"}, [2, 1, 2]),
        ("commander", {"winner": "draw", "level": ["a", "c"]}, [1, 3, 1]),
        ("board-game", {"score": ["9", "9", "4"], "tie": "b"}, [2, 1, 3]),
        ("board-game", {"score": ["9", "8", "4"], "tie": "b"}, [1, 2, 3]),
    ],
)
def test_a_larger_table_waits_for_everyone(server, api, ruleset, fields, places):
    event = larger_table(api, ("Ana", "Bo", "Cy"), ruleset)
    ana, bo, cy = own_pages(server, event, 3)
    bo.report(**fields)
    ana.confirm()
    assert "Still to confirm: Cy." in ana.reads()
    cy.confirm()
    assert result(api, event) == ("agreed", places)


@pytest.mark.parametrize(
    "fields", [{}, {"score": "3 0"}, {"score": "x y"}, {"score": "2 0 1"}, {"score": "-1 ²"}]
)
def test_a_result_that_cannot_be_is_refused(server, api, fields):
    first, second = own_pages(server, one_table(api, "magic"))
    assert first.form(REPORT)(**fields) == "bad_result"
    assert "Reported by" not in second.reads()


def test_a_cut_offers_no_draw_and_takes_none(server, api):
    event = one_table(api, "magic")
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [2, 0]})
    api.ok("POST", f"{event}/cut", {"size": 2})
    api.start(event, 2)
    page = OwnPage(server, event, "p1")
    assert "1–1" not in page.reads()
    assert page.form(REPORT)(score="1 1") == "bad_result"


def test_confirm_is_refused_once_the_report_has_changed(server, api):
    event = one_table(api, "magic")
    first, second = own_pages(server, event)
    first.report(score="1 2")
    as_seen = second.form(CONFIRM)
    first.report(score="2 1")
    assert as_seen() == "stale"
    assert result(api, event) == ("playing", None)


def test_a_dispute_ends_when_one_confirms_the_others_report(server, api):
    event = one_table(api, "magic")
    first, second = own_pages(server, event)
    first.report(score="2 0"), second.report(score="2 0")
    assert all(said in first.reads() for said in ("The reports differ", "Report again", "Mei won"))
    first.confirm()
    assert result(api, event) == ("agreed", [0, 2])


def test_a_result_confirmed_on_another_counter_says_so_and_can_be_questioned_later(server, api):
    event = one_table(api, "magic")
    act(api, api.give(event, "p1"), {"do": "report", "score": [2, 0]})
    first, second = own_pages(server, event)
    assert "confirmed for you on another player's counter" in second.reads()
    assert "confirmed for you" not in first.reads()

    api.start(event, 2)
    earlier = second.stories()[1]
    second.report(earlier, score="2 0")
    assert "You have asked for a change. The result stands, and now only" in second.reads()
    assert "A change is asked for by Mei" in first.reads()
    second.press("Drop my request")
    assert "A change is asked for" not in first.reads()
    assert result(api, event) == ("agreed", [2, 0])


def test_a_shared_counters_word_is_named_and_a_page_can_take_it_back(server, api):
    event = one_table(api, "magic")
    tab = Tab(server, api).give(f"{event}/tables/1")
    tab.act("a", {"do": "report", "score": [2, 0]})
    tab.act("b", {"do": "report", "score": [0, 2]})
    page = OwnPage(server, event, "p2")
    assert "confirmed for you on a shared counter" in page.reads()
    page.report(score="1 2")
    assert tab.sync()["change_asked"]


def test_a_unit_that_holds_the_seat_keeps_its_game_and_hears_the_report(server, api):
    event = one_table(api, "magic")
    unit, page = api.give(event, "p1"), OwnPage(server, event, "p1")
    act(api, unit, life(-3))
    assert 'summary class="button"' not in page.get().text
    page.report(score="2 1")
    view = act(api, unit)
    assert (view["state"]["report"]["score"], view["state"]["life"]) == ([2, 1], 17)
    assert view["status"] == "playing"


def test_the_desks_result_and_a_judges_reopening_are_told(server, api):
    event = one_table(api, "magic")
    first, second = own_pages(server, event)
    first.report(score="2 0"), second.confirm()
    reopening = {"seat": "a", "action": {"do": "reopen"}}
    api.ok("POST", f"{event}/rounds/1/tables/1/corrections", reopening)
    assert "A judge has reopened this match" in second.reads()
    too_late = first.form(REPORT)
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [0, 2]})
    assert too_late(score="2 1") == "desk_decides"
    assert "Result entered by the organiser" in first.reads()
    assert REPORT not in first.reads()


def test_a_player_who_has_dropped_can_still_report(server, api):
    event = one_table(api, "magic")
    first, second = own_pages(server, event)
    first.press("Yes, drop")
    first.report(score="0 2"), second.confirm()
    assert result(api, event) == ("agreed", [0, 2])


def test_a_revoked_link_does_nothing(server, api):
    event = one_table(api, "magic")
    first, second = own_pages(server, event)
    send, story = first.form(REPORT), first.stories()[0]
    server.writer.call(replace_lost_link, id_of(event), "p1")
    assert send(score="2 0") == "no_link"
    assert "Reported by" not in second.reads()
    assert "no longer works" in first.get(story, **{"X-Tanteo": "refresh"}).text


def test_bonuses_are_shown_with_their_reasons_as_text(server, api):
    event = api.event()
    api.ok("PATCH", f"{event}/players/p1", {"bonuses": [{"points": 2, "reason": "<b>Painted"}]})
    assert "<b>Painted" in OwnPage(server, event, "p1").reads()
