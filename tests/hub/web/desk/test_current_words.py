"""The desk shows what is so now, and what this club has a use for."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.club import text_of
from tests.support.phones import id_of, one_table
from tests.support.served import Tab


@pytest.mark.slow
def test_a_tables_page_says_that_its_round_was_taken_back_and_returns_with_it(page, server, api):
    event = one_table(api)
    page.goto(server.login_link())
    page.goto(f"{server.url}/desk/{id_of(event)}/rounds/1/tables/1")
    api.ok("POST", f"{event}/rounds/1/take-back")
    expect(page.locator("main")).to_contain_text("Round 1 has been taken back")
    expect(page.locator("main form")).to_have_count(0)
    api.ok("POST", f"{event}/rounds/1/start")
    expect(page.locator("#result")).to_be_visible()


def test_a_table_that_is_gone_leads_back_to_the_round(club, api):
    answer = club.get(f"/desk/{id_of(one_table(api))}/rounds/1/tables/2")
    assert answer.status_code == 404
    assert "Round 1 has no such table now. ← Round" in text_of(answer)


def test_handing_out_is_offered_once_the_hub_knows_a_unit(club, api):
    players = f"/desk/{id_of(api.event())}/players"
    assert "Hand out" not in club.get(players).text
    api.sync("the-first-unit")
    assert "Hand out" in club.get(players).text


def test_a_phone_is_a_unit_to_hand_out_only_while_it_shows_a_code(club, server, api):
    event, tab = api.event(), Tab(server, api)
    players = f"/desk/{id_of(event)}/players"
    tab.sync()
    assert "Hand out" in club.get(players).text
    tab.give(f"{event}/players/p1")
    assert "Hand out" not in club.get(players).text


def test_a_seasons_new_event_proposes_that_season(club):
    season = club.season("Spring")
    club.season("Autumn")
    form = club.get(club.listed("New event", f"/desk/seasons/{season}")).text
    choice = re.search('name="season">.*?</select>', form, re.DOTALL)[0]
    assert re.findall("selected>(.*?)<", choice) == ["Spring"]


def test_the_csv_is_named_after_its_event(club, api):
    answer = club.get(f"/api/v1{api.event(name='Liga de Otoño')}/standings.csv")
    assert answer.headers["Content-Disposition"] == "attachment; filename=liga-de-otono.csv"


def test_on_a_phone_the_standings_come_before_the_bracket(page, server, api):
    event = api.event(16)
    for table in api.start(event)["tables"]:
        api.ok("PUT", f"{event}/rounds/1/tables/{table['table']}/result", {"score": [2, 0]})
    api.ok("POST", f"{event}/cut", {"size": 16})
    api.start(event, 2)
    page.goto(server.login_link())
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{server.url}/desk/{id_of(event)}/standings")
    expect(page.locator(".ranking tbody tr").first).to_be_in_viewport()
    page.get_by_role("link", name="Knock-out").click()
    expect(page.get_by_role("heading", name="Top 16")).to_be_in_viewport()


def test_a_season_shows_the_places_that_part_equal_totals(club):
    season = club.season()
    club.do(f"/desk/seasons/{season}", name="League", placing="5, 5", best="")
    for name in ("One", "Two"):
        night = club.night(name, "Ana", "Bea", season=season)
        ana = club.player(night, "Ana")
        club.play(night, lambda table, ana=ana: [2, 0] if table["a"] == ana else [0, 2])
    for path in (f"/s/{season}", f"/s/{season}/screen", f"/desk/seasons/{season}/print"):
        assert re.search("Ana Best: 1st ×2 10 .*Bea Best: 2nd ×2 10", text_of(club.get(path)))
    assert "Ana Mejor: 1.º ×2" in text_of(club.get(f"/s/{season}?lang=es"))
