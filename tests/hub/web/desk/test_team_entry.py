"""The desk's Players page in a team event, and in a draft."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.club import text_of
from tests.support.teams import draft_file, team_file

LIST = "Team,Club,Player 1,Player 2\nLobos,Sur,Ana,Bea\nOsos,,Cris,Dani"


@pytest.fixture
def make(api):
    def make(file):
        id = api.ok("POST", "/events", file)["id"]
        return id, f"/desk/{id}/players"

    return make


def teams_of(club, id):
    teams = {}
    for player in club.players(id):
        teams.setdefault(player["team"], []).append(player["name"])
    return teams


def edited(name, **fields):
    return {"name": name, "club": "", "faction": "", **fields}


def test_players_are_listed_by_team_with_boards_reserves_and_short_teams(club, make):
    _, page = make(team_file(2, 2, players={"A": 3, "B": 1}))
    club.do(f"{page}/dropped/yes", player="A1")
    club.do(page, name="Eva", team="a")
    listed = text_of(club.get(page))
    assert "Eva is added to A, as a reserve." in listed
    assert re.search("A1 Dropped .*A2 Board 1 .*A3 Board 2 .*Eva Reserve .*B Short: 1 of 2", listed)
    short = text_of(club.get(f"{page}?show=short"))
    assert "Player B1" in short
    assert "Player A2" not in short


def test_a_plain_night_shows_nothing_of_teams_or_pods(club):
    id = club.night("Night", "Ana")
    for path in ("", "/import", "/members", f"/edit?player={club.player(id, 'Ana')}"):
        assert not re.search(
            r"(?i)\b(teams?|pods?)\b", text_of(club.get(f"/desk/{id}/players{path}"))
        )
    assert "no teams" in club.refusal(f"/desk/{id}/players/team", team="A", name="Bea")


def test_nobody_is_entered_without_a_team(club, make):
    id, page = make(team_file(0))
    assert "Ana has no team" in club.refusal(page, name="Ana", team=" ")
    assert "Ana has no team" in club.refusal(f"{page}/team", name=["Ana", "Bea"], team="")
    assert "at least one" in club.refusal(f"{page}/team", name=["", " "], team="A")
    assert (club.players(id), club.members()) == ([], {})


def test_a_whole_team_is_entered_and_a_second_of_its_name_is_asked_about(club, make):
    id, page = make(team_file(0))
    club.do(f"{page}/team", team="Lobos", name=["Ana", "", "Bea", ""], club="")
    assert "already a team Lobos" in club.refusal(f"{page}/team", team="lobos", name="Cris")
    club.agree(f"{page}/team", team="lobos", name="Cris")
    assert teams_of(club, id) == {"Lobos": ["Ana", "Bea", "Cris"]}


def test_members_are_added_into_a_team(club, make):
    club.night("Earlier", "Ana", "Bea", "Cris")
    (id, page), known = make(team_file(0)), club.members()
    assert 'value="Lobos"' in club.get(f"{page}/members?team=Lobos").text
    assert "has no team" in club.refusal(f"{page}/members", other=known["Ana"])
    club.do(f"{page}/members", other=[known["Ana"], known["Bea"]], team="Lobos")
    club.do(page, member=known["Cris"], team="Osos")
    assert teams_of(club, id) == {"Lobos": ["Ana", "Bea"], "Osos": ["Cris"]}


def test_a_player_joins_the_end_of_another_team_until_they_have_played(club, api, make):
    id, page = make(team_file(2, 2))
    club.do(f"{page}/edit", player="A1", **edited("Ana", team="B"))
    assert teams_of(club, id)["B"] == ["Player B1", "Player B2", "Ana"]
    api.start(f"/events/{id}")
    assert "has played for B" in club.refusal(f"{page}/edit", player="B1", **edited("B", team="A"))
    assert 'name="team"' not in club.get(f"{page}/edit?player=B1").text
    assert 'id="unseated"' not in club.get(page).text  # Ana is a reserve, and no late entry


def test_moving_a_player_up_twice_from_one_page_moves_them_once(club, make):
    id, page = make(team_file(1))
    for _ in range(2):
        club.do(f"{page}/team/order", team="A", player="A3", above="A2")
    assert teams_of(club, id)["A"] == ["Player A1", "Player A3", "Player A2"]
    assert "changed this" in club.refusal(f"{page}/team/order", team="A", player="A3", above="B1")


@pytest.mark.parametrize("name", ["<b>x</b>", "a/b?c#d", "=1+1", "فريق 🔥"])
def test_a_team_of_any_name_is_checked_in_dropped_and_brought_back(club, make, name):
    id, page = make(team_file(2, 2, check_in=True))
    assert "already a team" in club.refusal(f"{page}/team/rename", team="A", name="b")
    club.do(f"{page}/team/rename", team="A", name=name)
    own = club.get(f"{page}/team", query_string={"team": name})
    assert name in text_of(own)
    assert "<b>x" not in own.text + club.get(page).text
    assert club.get(f"{page}/team?team=A").location == page

    def marked(mark):
        return [player["id"] for player in club.players(id) if player.get(mark)]

    club.do(f"{page}/team/check-in", team=name)
    club.do(f"{page}/team/dropped/yes", team=name)
    assert marked("checked_in") == marked("dropped") == ["A1", "A2"]
    club.do(f"{page}/team/dropped/no", team=name)
    assert marked("dropped") == []


def test_a_pod_shows_and_is_changed_on_the_players_page(club, api, make):
    id, page = make(draft_file(8, 4))
    assert 'name="pod"' not in club.get(f"{page}/edit?player=p1").text
    api.ok("POST", f"/events/{id}/pods", {})
    other = 3 - club.players(id)[0]["pod"]
    club.do(f"{page}/edit", player="p1", **edited("Ana", pod=str(other)))
    assert f"Ana Pod {other}, seat 5" in text_of(club.get(page))


def test_a_list_is_previewed_by_team_and_only_those_ticked_are_added(club, make):
    id, page = make(team_file(0, 3))
    preview = text_of(club.send(f"{page}/import/preview", text=LIST))
    assert "2 teams" in preview
    assert "Lobos Short: 2 of 3 Ana Sur Bea Sur Osos" in preview
    club.send(f"{page}/import", text=LIST, lines="2/1 2/2 3/2")
    assert teams_of(club, id) == {"Lobos": ["Ana", "Bea"], "Osos": ["Dani"]}


@pytest.mark.slow
def test_a_queue_of_teams_is_typed_without_the_mouse(page, server, club, make):
    id, path = make(team_file(0, 2))
    page.goto(server.login_link())
    page.goto(server.url + path)
    page.locator("#new-team").focus()
    page.keyboard.type("Lobos\nAna\nBea\nOsos\nCris\n")
    expect(page.locator("#roster li:not(.team)")).to_have_count(3)
    expect(page.locator("#new-team")).to_have_value("Osos")
    page.get_by_text("Add a whole team").click()
    page.get_by_label("Team's name").focus()
    page.keyboard.type("Gatos\nEva\nFlor\n")
    expect(page.locator("#roster li:not(.team)")).to_have_count(5)
    assert teams_of(club, id) == {
        "Lobos": ["Ana", "Bea"],
        "Osos": ["Cris"],
        "Gatos": ["Eva", "Flor"],
    }


@pytest.mark.slow
def test_an_untick_in_a_teams_row_follows_that_row_through_an_edit(page, server, club, make):
    id, path = make(team_file(0, 2))
    page.goto(server.login_link())
    page.goto(f"{server.url}{path}/import")
    page.locator("textarea").fill(LIST)
    page.get_by_label("Dani", exact=True).uncheck()
    page.locator("textarea").fill(LIST.replace("\nOsos", "\nGatos,,Eva,Flor\nOsos"))
    expect(page.get_by_label("Flor", exact=True)).to_be_checked()
    page.get_by_role("button", name="Add those ticked").click()
    expect(page.locator("#roster li:not(.team)")).to_have_count(5)
    assert teams_of(club, id)["Osos"] == ["Cris"]
