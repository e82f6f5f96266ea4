"""The standings of teams and of draft pods, at the desk and in the hall."""

import html
import re

import pytest
from playwright.sync_api import expect

from tanteo_hub.web.hall import public
from tests.support import team_tour
from tests.support.club import text_of
from tests.support.phones import id_of, own_page
from tests.support.served import Tab
from tests.support.team_tour import TEAMS
from tests.support.teams import team_file


def made(api, **file):
    return "/events/" + api.ok("POST", "/events", team_file(**file))["id"]


def opened_by(page):
    """The addresses that open a page's rows."""
    return [html.unescape(it) for it in re.findall(r'href="(\?[^"]*why=[^"]*)"', page.text)]


@pytest.mark.parametrize("side", ["desk", "e"])
def test_teams_come_first_and_each_opens_whatever_its_name(api, club, side):
    event = team_tour.in_play(api)
    address = f"/{side}/{id_of(event)}/standings"
    page = club.get(address)
    assert "=1+1 Player 7, Player 8, Player 9" in text_of(page)
    assert "<b>Lobos" not in page.text
    assert "The share of team matches that a team's opponents won." in text_of(page)
    assert "your opponents" not in text_of(page)
    rows = opened_by(page)
    assert len(rows) == len(TEAMS)
    assert all("Opposing team" in club.get(address + row).text for row in rows)

    players = club.get(f"{address}?show=players")
    assert re.search(r"Player 9 (\S+ · )?=1\+1", text_of(players))
    assert "The teams have their own standings." in players.text
    assert all(row.startswith("?show=players&") for row in opened_by(players))
    assert text_of(club.get(address)) == text_of(page)


def test_a_teams_bye_is_told_in_boards(api, club):
    event = made(api, teams=3, size=8)
    [bye] = {it["a"][0] for it in api.start(event)["tables"] if not it["b"]}
    assert "Bye Round 1 · Win 8–0" in text_of(club.get(f"/e/{id_of(event)}/standings?why={bye}"))


def test_a_reader_finds_their_team_above_a_long_list_and_by_a_players_name(
    server, api, monkeypatch
):
    monkeypatch.setattr(public, "ROWS_A_PAGE", 2)
    event = made(api)
    team_tour.play(api, event, 1)
    phone, address = server.app.test_client(), f"/e/{id_of(event)}/standings"
    phone.get(own_page(server, event, "C2"))

    def own_row(query):
        return re.search(r"own-row>.*?<span>(.*?)</span>", phone.get(address + query).text, re.S)[1]

    assert (own_row(""), own_row("?show=players")) == ("C", "Player C2")
    assert opened_by(phone.get(f"{address}?q=D3")) == ["?q=D3&why=D"]


@pytest.mark.slow
def test_a_search_stays_among_the_players(server, api, page, monkeypatch):
    monkeypatch.setattr(public, "ROWS_A_PAGE", 5)
    page.goto(f"{server.url}/e/{id_of(team_tour.in_play(api))}/standings")
    page.locator("#lists").get_by_role("link", name="Players").click()
    page.get_by_role("searchbox").fill("lobos")
    expect(page.locator(".ranking tbody tr")).to_have_count(3)
    page.get_by_role("link", name="Player 5").click()
    expect(page.locator("#why")).to_contain_text("All their matches")


def test_the_bracket_has_boards_won_and_a_level_match_its_winner(api, club):
    id = id_of(team_tour.in_cut(api))
    bracket = text_of(club.get(f"/e/{id}/bracket"))
    assert f"{TEAMS[1]} 1 4 {TEAMS[4]} 1 Winner named by the organiser" in bracket
    assert "=1+1 1 Level: the organiser names the winner" in bracket
    assert "Final: still in" in club.get(f"/e/{id}/standings").text
    players = club.get(f"/e/{id}/standings?show=players").text
    assert "still in" not in players
    assert "The knock-out does not count here." in players

    team = text_of(club.get(f"/e/{id}/matches", query_string={"team": TEAMS[4]}))
    assert f"Round 2 {TEAMS[4]} 1–1 {TEAMS[1]} Level: the organiser named {TEAMS[4]}" in team
    assert "Player 13 0–2 Mei Lin (2) Player 14 2–1 Player 5" in team
    assert "Their team is out" in club.get(f"/e/{id}/matches?player=p5").text
    assert club.get(f"/e/{id}/matches?team=Nobody").status_code == 404


def test_a_counter_that_the_events_end_frees_tells_the_teams_rank(server, api):
    event = made(api, teams=2)
    tab = Tab(server, api).give(f"{event}/players/A1")
    team_tour.play(api, event, 1)
    api.ok("POST", f"{event}/finish")
    assert re.search(r"Your team finished number \d of 2\.", tab.panel())


def test_a_lot_at_the_cuts_line_names_teams(api, club):
    event = made(api, teams=6, size=2)
    team_tour.play(api, event, 1, [team_tour.WON])
    api.ok("POST", f"{event}/cut", {"size": 4})
    api.start(event, 2)
    for page in ("standings", "print/standings", "share/text", "export/results.html"):
        text = text_of(club.get(f"/desk/{id_of(event)}/{page}"))
        assert re.search(r"last places: [A-F], [A-F], [A-F]\. Drawn by lot: [A-F]\.", text), page


def test_a_round_robin_has_a_cross_table_of_teams_and_strikes_one_out(api, club):
    event = made(api, system="round_robin")
    team_tour.play(api, event, 1)
    pages = [f"/{side}/{id_of(event)}/schedule" for side in ("e", "desk")]
    pages.append(f"/desk/{id_of(event)}/export/results.html")
    for page in pages:
        cross = re.search(r'<table class="cross">.*?</table>', club.get(page).text, re.S)[0]
        assert "<th>Team</th>" in cross
        assert sorted(re.findall(r"\d–\d", cross)) == ["1–2", "1–2", "2–1", "2–1"]
    api.ok("PATCH", f"{event}/teams/A", {"dropped": True})
    for page in (*pages, f"/e/{id_of(event)}/matches?team=A"):
        assert "those matches count for no team" in club.get(page).text


@pytest.mark.parametrize("side", ["desk", "e"])
def test_a_pod_is_ranked_and_explained_among_its_own(api, club, side):
    event = team_tour.draft_in_play(api)
    address = f"/{side}/{id_of(event)}/standings"
    assert len(opened_by(club.get(address))) == 17
    assert text_of(club.get(address)).count("Pod 2") == 1 + 8
    second = [row["player"] for row in api.ok("GET", f"{event}/standings?pod=2")]
    rows = opened_by(club.get(f"{address}?show=pod2"))
    assert rows == [f"?show=pod2&why={player}" for player in second]
    why = re.search(r'<div class="why.*?<ol', club.get(address + rows[0]).text, re.S)[0]
    assert why.count("share a rank") == 1
    assert "is above" not in why
    assert len(opened_by(club.get(f"{address}?show=pod9"))) == 17


def test_a_board_with_no_opponent_is_not_called_a_bye(api, club):
    event = made(api, teams=2, players={"B": 2})
    team_tour.play(api, event, 1)
    why = text_of(club.get(f"/desk/{id_of(event)}/standings?show=players&why=A3"))
    assert "No opponent Round 1" in why
    assert "Bye" not in why


def test_a_plain_event_and_a_draft_of_one_pod_have_one_list(api, club):
    for event in (api.event(), team_tour.seated(api, 8)):
        team_tour.play(api, event, 1)
        for page in ("standings?show=players", "print/standings", "share/text", "print/pairings"):
            assert not re.search("Team|Pod|pod", text_of(club.get(f"/desk/{id_of(event)}/{page}")))
        assert club.get(f"/e/{id_of(event)}/matches?team=A").status_code == 409
