"""A team event's rounds at the desk: the draft, the floor and the cut."""

import re

import pytest
from playwright.sync_api import expect

from tests.hub.web.desk.test_floor_pages import desk, judge, organiser, play, tables
from tests.hub.web.desk.test_results_pages import question
from tests.support.browser import guarded_page
from tests.support.phones import PHONE
from tests.support.teams import by_teams, team_file


def made(server, api, file):
    event = "/events/" + api.ok("POST", "/events", file)["id"]
    return event, organiser(server, event)


def met(*pairs, size=2, **more):
    """A round in which the first team of each pair has won every board."""
    boards = [
        {"a": f"{a}{board}", "b": f"{b}{board}", "score": [2, 0]}
        for a, b in pairs
        for board in range(1, size + 1)
    ]
    return {"tables": boards, **more}


def stamp_of(pages, action):
    form = re.search(f'action="[^"]*{action}".*?name="seen" value="(.+?)"', pages.get().text, re.S)
    return form[1]


def opponent_of(api, event, player, number=1):
    [seats] = [{it["a"], it["b"]} for it in tables(api, event, number) if player in it.values()]
    return (seats - {player}).pop()


def enter(api, event, player):
    api.ok(
        "POST", f"{event}/players", {"id": player, "name": f"Player {player}", "team": player[0]}
    )


@pytest.fixture
def semis(server, api):
    """A cut of four, in which A and D are level at tables 1 and 2, and B has beaten C."""
    swiss = [met("AB", "CD"), met("AC", "BD"), met("AD", "BC")]
    event, pages = made(server, api, {**team_file(4, 2), "rounds": swiss})
    assert "Top 4 teams" in pages.read()
    pages.post("/rounds/4/cut", size=4)
    pages.post("/rounds/4/start")
    for line in ("1 1-1", "2 1-1", "3 2-0", "4 2-1"):
        assert pages.post("/rounds/4/result", line=line).status_code == 302
    return event, pages


def test_teams_are_counted_and_a_short_one_is_named_before_and_on_its_draft(server, api):
    _, pages = made(server, api, team_file(4, players={"B": 2}))
    assert re.search(r"Teams ready: 4\..*Short of players: B \(2 of 3\)", pages.read())
    pages.post("/rounds/1/pair")
    assert re.search(r"Short of players: B \(2 of 3\).*No player", pages.read())
    pages.post("/rounds/1/start")
    assert "has no opponent: a board for" in pages.read()


def test_captains_swap_within_a_team_or_with_a_reserve_but_not_across(server, api):
    event, pages = made(server, api, team_file(4, players={"A": 4}))
    pages.post("/rounds/1/pair")
    assert "Reserve Player A4" in pages.read()
    seen, faced = stamp_of(pages, "/swap"), opponent_of(api, event, "A1")
    pages.post("/rounds/1/swap", player=["A1", "A2"], seen=seen)
    assert "changed this" in question(pages, "/rounds/1/swap", player=["A2", "A4"], seen=seen)
    assert opponent_of(api, event, "A4") == faced
    assert "Reserve Player A2" in pages.read()
    assert "different teams" in pages.post("/rounds/1/swap", player=["A1", "B1"]).json["message"]
    assert pages.post("/rounds/1/swap", team="A", player="B1").json["error"] == "bad_swap"


def test_whole_teams_are_swapped_given_a_bye_removed_and_paired_by_hand(server, api):
    event, pages = made(server, api, team_file(5))
    pages.post("/rounds/1/pair")
    pages.post("/rounds/1/bye", team="A")
    assert opponent_of(api, event, "A2") is None
    assert "A Withdraw the bye" in pages.read()
    (a, b), (c, d) = by_teams(tables(api, event))
    pages.post("/rounds/1/swap", team=[b, c])
    assert list(by_teams(tables(api, event))) == [(a, c), (b, d)]
    pages.post("/rounds/1/unseat-team", team=a)
    assert re.search(
        f"Not in these pairings: {min(a, c)}, {max(a, c)}.*Add a team match", pages.read()
    )
    pages.post("/rounds/1/seat-teams", first=c, second=a)
    assert list(by_teams(tables(api, event))) == [(c, a), (b, d)]
    assert pages.post("/rounds/1/bye", team="Nobody").json["error"] == "no_team"


def test_filling_the_boards_brings_on_a_reserve_for_one_who_has_left(server, api):
    event, pages = made(server, api, team_file(2, players={"A": 4}))
    pages.post("/rounds/1/pair")
    api.ok("PATCH", f"{event}/players/A2", {"dropped": True})
    assert re.search("no longer playing: Player A2.*Fill the boards", pages.read())
    pages.post("/rounds/1/fill", seen=stamp_of(pages, "/fill"))
    assert opponent_of(api, event, "A4") == "B2"
    assert "Fill the boards" not in pages.read()


def test_a_round_robin_offers_only_swaps_within_a_team(server, api):
    _, pages = made(server, api, team_file(3, system="round_robin"))
    pages.post("/rounds/1/pair")
    page = pages.get().text
    assert 'name="player"' in page and 'name="team"' not in page
    assert pages.post("/rounds/1/swap", player=["A1", "A2"]).status_code == 302
    pages.post("/rounds/1/start")
    assert "has the bye" in pages.read()
    assert not re.search("Withdraw the bye|Remove a team match", pages.read())


def test_a_late_player_gets_a_board_and_a_late_team_a_match(server, api):
    event, pages = made(server, api, team_file(2, players={"B": 2}))
    api.start(event)
    for player in ("B3", "C1", "D1"):
        enter(api, event, player)
    page = pages.read()
    assert "Teams not in this round: C, D." in page
    assert "no board in this round: Player B3." in page
    [(first, second)] = re.findall(r"Seat Player (\w+) against Player (\w+)", page)
    pages.post("/rounds/1/seat", first=first, second=second)
    pages.post("/rounds/1/seat-teams", first="C", second="D")
    assert [opponent_of(api, event, id) for id in ("B3", "C1")] == ["A3", "D1"]
    assert re.search("Tables 1–3.*Table 4 Boards", pages.read())


def test_a_late_board_says_that_it_would_bring_a_dropped_opponent_back(server, api):
    event, pages = made(server, api, team_file(2, players={"B": 2}))
    api.start(event)
    enter(api, event, "B3")
    assert "comes back" not in pages.read()
    api.ok("PATCH", f"{event}/teams/A", {"dropped": True})
    assert "Player A3 has dropped, and comes back into the event if seated." in pages.read()


def test_the_floor_shows_how_matches_stand_and_leads_with_an_urgent_one(server, api):
    event, pages = made(server, api, team_file(4))
    last = api.start(event)["tables"][5]
    pages.post("/rounds/1/result", line="4 2-1")
    play(
        api, api.give(event, last["a"]), {"do": "next_game", "result": "won"}, {"do": "call_judge"}
    )
    ola, (first, second) = judge(server, api, event), (last["a"][0], last["b"][0])
    standing = f"Tables 4–6 Boards Games won {first} 1 3 {second} 0 1"
    assert f"Needs attention {standing} Table 6" in ola.read()
    assert re.findall(r'id="table-(\d)"', ola.get().text) == list("645123")
    assert standing in ola.read("/rounds/1")
    assert standing in ola.read("/rounds/1/tables/5")


def test_a_teams_name_finds_its_boards_and_stays_text(server, api):
    event, pages = made(server, api, team_file(4))
    api.ok("PATCH", f"{event}/teams/A", {"name": '<i>Zorros/"'})
    pages.post("/rounds/1/pair")
    assert "<i>" not in pages.get().text
    pages.post("/rounds/1/start")
    page = pages.get("?q=zorros").text
    assert len(re.findall(r'id="table-\d"', page)) == 3
    assert "<i>" not in page


def test_only_the_organiser_names_the_winner_of_a_level_match(server, api, semis):
    event, pages = semis
    assert "A and D are level in round 4. Name the winner. A wins D wins" in pages.read()
    ola = judge(server, api, event)
    assert "The organiser names its winner" in ola.read()
    assert ola.post("/rounds/4/team-winner", team="D").json["error"] == "organiser_only"
    assert pages.post("/rounds/4/team-winner", team="C").json["error"] == "not_level"
    seen = stamp_of(pages, "/team-winner")
    pages.post("/rounds/4/team-winner", team="D", seen=seen)
    assert re.search("Pair round 5.*D Wins.*Winner named by the organiser", pages.read())
    assert pages.post("/rounds/4/team-winner", team="A", seen=seen).json["error"] == "unconfirmed"


def test_changing_a_named_winner_says_first_what_it_does_to_the_final(api, semis):
    event, pages = semis
    pages.post("/rounds/4/team-winner", team="D")
    api.start(event, 5)
    assert "Change the winner A wins" in pages.read("/rounds/4")
    assert "5" in question(pages, "/rounds/4/team-winner", team="A")
    assert list(by_teams(tables(api, event, 5))) == [("A", "B")]
    question(pages, "/rounds/4/team-winner", team="A", clear="")
    assert "A and D are level in round 4" in pages.read()


def test_teams_that_are_level_at_the_cuts_line_are_picked_by_name(server, api):
    event, pages = made(server, api, {**team_file(6, 2), "rounds": [met("AB", "CD", "EF")]})
    pages.post("/rounds/2/cut", size=2)
    assert re.search("These teams are level.* A C E Draw lots", pages.read())
    pages.post("/rounds/2/tie", level=["A", "C", "E"], through=["C", "E"])
    assert sorted(*by_teams(tables(api, event, 2))) == ["C", "E"]
    assert "The organiser picked" in pages.read()


def test_a_plain_events_rounds_say_nothing_of_teams_or_pods(server, api):
    pages = organiser(server, api.event(5))
    seen = [pages.read()]
    for step in ("pair", "start"):
        pages.post(f"/rounds/1/{step}")
        seen.append(pages.read())
    seen += [pages.read("/rounds/1"), pages.read("/rounds/1/tables/1")]
    assert not re.search(r"(?i)\b(team|pod|board|deck)", " ".join(seen))


@pytest.mark.slow
def test_a_touch_in_another_team_begins_a_new_swap(browser, server, api):
    event, pages = made(server, api, team_file(2))
    pages.post("/rounds/1/pair")
    with guarded_page(browser, **PHONE) as page:
        page.goto(server.login_link())
        page.goto(server.url + desk(event))
        for player in ("B1", "A1", "A3"):
            page.locator(f"#swap-{player}").tap()
        expect(page.locator("#swap-B1")).not_to_be_checked()
        page.get_by_role("button", name="Swap these two").tap()
        expect(page.locator(".boards tbody tr").first).to_contain_text("Player A3")
        expect(page.locator(".swap :checked")).to_have_count(0)
    assert opponent_of(api, event, "A3") == "B1"
