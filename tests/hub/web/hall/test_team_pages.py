"""A team event, as its players and onlookers see it."""

import pytest
from playwright.sync_api import expect

from tanteo_hub.service.commands.people.links import member_tokens
from tests.hub.web.test_every_page import faults_at
from tests.support.phones import id_of, lay_on_table, own_page, sit_down, words
from tests.support.raw import csrf_token
from tests.support.served import Player, Tab
from tests.support.teams import draft_file, team_file


def made(api, *shape, **settings):
    return "/events/" + api.ok("POST", "/events", team_file(*shape, **settings))["id"]


def enter(api, event, table, score, number=1):
    api.ok("PUT", f"{event}/rounds/{number}/tables/{table}/result", {"score": score})


def tables(api, event):
    return api.ok("GET", f"{event}/live")["tables"]


def teams_of(api, event):
    return {it["team"]: len(it["players"]) for it in api.ok("GET", f"{event}/teams")}


def sign_up(server, event, name, **fields):
    client, address = server.app.test_client(), f"/e/{id_of(event)}/join"
    form = {"csrf_token": csrf_token(client, address), "name": name, **fields}
    return client.post(address, data=form, headers={"X-Tanteo": "form"})


def test_a_player_founds_a_team_or_joins_one_that_has_room(server, api, visitor):
    event = made(api, 2, players={"B": 2}, sign_up=True)
    assert sign_up(server, event, "Ana", new_team="<b>a/b").status_code == 302
    form = visitor.get(f"/e/{id_of(event)}/join")
    assert "<b>a/b (Ana) B (Player B1, Player B2) Or name" in words(form)
    assert 'value="A"' not in form.text
    assert sign_up(server, event, "Bo", team="<b>a/b").status_code == 302
    assert teams_of(api, event) == {"A": 3, "B": 2, "<b>a/b": 2}


def test_a_sign_up_without_one_clear_team_is_refused(server, api):
    event = made(api, 2, players={"B": 2}, sign_up=True)
    for fields, refusal in [
        ({"new_team": " "}, "Choose a team, or name a new one."),
        ({"team": "B", "new_team": "C"}, "but not both"),
        ({"new_team": "b"}, "There is already a team B."),
        ({"new_team": "a"}, "takes no more sign-ups"),
        ({"team": "A"}, "takes no more sign-ups"),
        ({"team": "Renamed since"}, "has no team Renamed since"),
        ({"new_team": "x" * 500}, "1 to 80 characters"),
    ]:
        assert refusal in sign_up(server, event, "Ana", **fields).json["message"]
    assert teams_of(api, event) == {"A": 3, "B": 2}


def test_a_member_chooses_a_team_on_their_own_page(server, api, visitor):
    sign_up(server, api.event(0, settings={"sign_up": True}), "Ana")
    event = made(api, 2, players={"B": 2}, sign_up=True)
    [card] = server.writer.call(member_tokens).values()
    page = f"/m/{card}?all"
    assert "Join a team" in words(visitor.get(page))
    form = {"csrf_token": csrf_token(visitor, page), "event": id_of(event)}
    assert visitor.post(f"/m/{card}/sign-up", data=form).status_code == 400
    for _again in range(2):
        assert visitor.post(f"/m/{card}/sign-up", data={**form, "team": "B"}).status_code == 302
    assert teams_of(api, event) == {"A": 3, "B": 3}


def test_a_plain_event_says_nothing_of_teams_or_pods(server, api, visitor):
    event = api.event(5, settings={"sign_up": True})
    api.start(event)
    pages = [f"/e/{id_of(event)}{end}" for end in ("", "/join", "/tables", "/screen")]
    for page in [*pages, own_page(server, event, "p1"), "/screen"]:
        assert not {"team", "teams", "pod", "reserve"} & {*words(visitor.get(page)).lower().split()}


def test_every_page_shows_the_match_as_it_stands(server, api, visitor):
    event = made(api, 2)
    api.start(event)
    first, second = (tables(api, event)[0][side]["player"] for side in "ab")
    enter(api, event, 2, [2, 1])
    Player(server, api, event, second).act({"do": "next_game", "result": "won"})
    for page in ("", "/tables", "/screen"):
        shown = words(visitor.get(f"/e/{id_of(event)}{page}"))
        assert f"{first[0]} 1–0 {second[0]} Boards finished: 1 of 3" in shown
        assert "Games won in all 2–2" in shown
    own = words(visitor.get(own_page(server, event, second)))
    assert f"Your team: {second[0]} {second[0]} 0–1 {first[0]}" in own


def test_a_search_finds_a_team_and_a_whole_match(api, visitor):
    event = made(api, 4)
    api.ok("PATCH", f"{event}/teams/A", {"name": "Dragons"})
    api.start(event)
    found = words(visitor.get(f"/e/{id_of(event)}?q=drag"))
    assert found.count("Dragons against") == 3
    for typed in ("drag", "Player B2", "5"):
        assert visitor.get(f"/e/{id_of(event)}/tables?q={typed}").text.count("card match") == 3


def test_a_reserve_an_empty_board_and_a_bye_are_told_apart(server, api, visitor):
    event = made(api, 2, players={"A": 4, "B": 2})
    assert "You are a reserve. You play if" in words(visitor.get(own_page(server, event, "A4")))
    api.start(event)
    for player, told in [("A4", "You are a reserve, and"), ("A3", "Your board has no opponent")]:
        own = words(visitor.get(own_page(server, event, player)))
        assert told in own and "has the bye" not in own
        assert told in Player(server, api, event, player).panel()
    assert "In reserve for A: Player A4" in words(visitor.get(f"/e/{id_of(event)}"))
    assert "Player A3 has no opponent" in words(visitor.get(f"/e/{id_of(event)}/tables"))
    odd = made(api, 3)
    api.start(odd)
    resting = api.ok("GET", f"{odd}/live")["byes"][0]["player"]
    assert "Your team has the bye" in words(visitor.get(own_page(server, odd, resting)))


def test_dropping_says_what_it_does_to_the_team(server, api, visitor):
    event = made(api, 3, players={"A": 4, "C": 1})
    for player, told in [
        ("A1", "a reserve takes your place"),
        ("A4", "A plays on without you"),
        ("B1", "it will lose a board in each round"),
        ("C1", "so the team drops too. Its results stand."),
    ]:
        assert told in words(visitor.get(own_page(server, event, player)))
    everyone = made(api, 4, players={"C": 1}, system="round_robin")
    api.start(everyone)
    assert "count for no team" in words(visitor.get(own_page(server, everyone, "C1")))


def test_a_level_final_waits_for_its_winner_who_then_ranks_first(server, api, visitor):
    event = made(api, 2, 2, rounds=1)
    api.start(event)
    for table in (1, 2):
        enter(api, event, table, [2, 0])
    api.ok("POST", f"{event}/cut", {"size": 2})
    api.start(event, 2)
    enter(api, event, 1, [2, 0], 2)
    enter(api, event, 2, [0, 2], 2)
    screen = words(visitor.get(f"/e/{id_of(event)}/screen"))
    assert "Level: the organiser names the winner" in screen
    assert "Player" not in screen.partition("Knock-out")[2]
    api.ok("PUT", f"{event}/rounds/2/team-winners", {"team": "B"})
    assert "B won" in words(visitor.get(f"/e/{id_of(event)}"))
    api.ok("POST", f"{event}/finish")
    assert "Your team finished number 1 of 2" in words(visitor.get(own_page(server, event, "B2")))


def test_a_round_that_is_taken_back_leaves_only_the_teams(server, api, visitor):
    event = made(api, 2)
    api.start(event)
    api.ok("POST", f"{event}/rounds/1/take-back")
    pages = [f"/e/{id_of(event)}{end}" for end in ("", "/tables", "/screen")]
    for page in [*pages, own_page(server, event, "A1")]:
        assert "0–0" not in words(visitor.get(page))


def test_a_counter_gives_its_teams_rank_once_the_round_is_over(server, api):
    event = made(api, 2)
    api.start(event)
    tab = Tab(server, api).give(f"{event}/players/A1")
    for table in (1, 2, 3):
        enter(api, event, table, [1, 1])
    assert "Your team is number 1 of 2. Points: 1." in tab.panel()
    assert "You are number" not in tab.panel()


def test_each_half_of_a_shared_phone_has_its_own_team_first(server, api):
    event = made(api, 2)
    api.start(event)
    enter(api, event, 2, [2, 0])
    lines = Tab(server, api).give(f"{event}/tables/1").panel().split('class="team-line ')[1:]
    assert ["1–0" in line.partition("</button>")[0] for line in lines] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_counter_follows_its_match_and_no_key_moves(server, api, phone, is_shared):
    event = made(api, 2, 8)
    api.ok("PATCH", f"{event}/teams/A", {"name": "Los Dragones del Barrio de San Fermín"})
    api.start(event)
    if is_shared:
        lay_on_table(phone, server, api, event)
    else:
        sit_down(phone, server, event, tables(api, event)[0]["a"]["player"])
    line = phone.locator(".team-line:not(.far)")
    places = """() => [...document.querySelectorAll("#panel button")]
      .map((key) => JSON.stringify(key.getBoundingClientRect()))"""
    before = phone.evaluate(places)
    for table in range(2, 9):
        enter(api, event, table, [2, 1])
    expect(line).to_contain_text("Boards 7–0 Total 14–7")
    assert phone.evaluate(places) == before
    line.click()
    expect(phone.get_by_role("dialog").locator(".boards > li")).to_have_count(8)
    enter(api, event, 2, [0, 2])
    expect(phone.get_by_role("dialog")).to_contain_text("6–1")


@pytest.mark.slow
def test_a_refused_sign_up_keeps_what_was_typed(server, api, phone):
    event = made(api, 2, players={"B": 2}, sign_up=True)
    phone.goto(f"{server.url}/e/{id_of(event)}/join")
    phone.get_by_label("Your name").fill("Ana")
    phone.get_by_label("Join a team").select_option("B")
    phone.get_by_label("Or name a new team").fill("Reds")
    phone.get_by_role("button", name="Sign me up").click()
    expect(phone.locator(".toast")).to_contain_text("but not both")
    sign_up(server, event, "Bo", new_team="Aces")
    expect(phone.locator("option")).to_have_count(3)
    expect(phone.get_by_label("Join a team")).to_have_value("B")
    phone.get_by_label("Or name a new team").fill("")
    phone.get_by_role("button", name="Sign me up").click()
    expect(phone.get_by_role("heading", name="Your team: B")).to_be_visible()


@pytest.mark.slow
def test_the_pages_of_teams_and_pods_fit_a_phone_and_can_be_read(server, api, phone):
    playing, waiting = made(api, 3, players={"A": 4, "B": 2}), made(api, 2, 8, sign_up=True)
    api.ok("PATCH", f"{playing}/teams/A", {"name": "M" * 80})
    api.ok("PATCH", f"{waiting}/players/A1", {"dropped": True})
    api.start(playing)
    enter(api, playing, 1, [2, 1])
    draft = "/events/" + api.ok("POST", "/events", draft_file())["id"]
    api.ok("POST", f"{draft}/pods", {})
    api.ok("PUT", f"{draft}/named-clock", {"name": "M" * 80, "minutes": 25})
    paths = [
        *(f"/e/{id_of(event)}" for event in (playing, waiting, draft)),
        *(f"/e/{id_of(playing)}/tables", f"/e/{id_of(waiting)}/join"),
        *(own_page(server, playing, id) for id in ("A1", "A4", "C1")),
        own_page(server, draft, "p1"),
    ]
    assert faults_at(phone, server, [f"{path}?lang=es" for path in paths]) == []
