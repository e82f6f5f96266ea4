"""A draft's seats and named clock in the hall, and the one projector page of the whole shop."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import id_of, own_page, tap, words
from tests.support.served import Player
from tests.support.teams import draft_file, team_file

BUILDING = {"name": "Deck building", "minutes": 25}
LINK = "Projector for all running events"


def seated(api, players=14):
    """Returns the event, and the seats of its first pod."""
    event = "/events/" + api.ok("POST", "/events", draft_file(players))["id"]
    return event, api.ok("POST", f"{event}/pods", {})["pods"][0]["seats"]


def test_before_round_1_every_page_has_the_seats_and_the_named_clock(server, api, visitor):
    event, seats = seated(api)
    api.ok("PUT", f"{event}/named-clock", BUILDING)
    chart = "Pod 1 " + " ".join(f"{it['seat']} {it['name']}" for it in seats)
    own = own_page(server, event, seats[0]["player"])
    for page in (f"/e/{id_of(event)}", f"/e/{id_of(event)}/screen", "/screen", own):
        shown = visitor.get(page)
        assert chart in words(shown) and "Deck building" in words(shown)
        assert "data-running" in shown.text
    between = f"Between {seats[-1]['name']} and {seats[1]['name']}"
    assert f"Pod 1 Seat 1 {between}" in words(visitor.get(own))
    panel = Player(server, api, event, seats[0]["player"]).panel()
    assert between in panel and "Deck building" in panel


@pytest.mark.parametrize(("players", "is_named"), [(14, True), (8, False)])
def test_a_table_names_its_pod_if_there_are_several(server, api, visitor, players, is_named):
    event, seats = seated(api, players)
    api.ok("PUT", f"{event}/named-clock", BUILDING)
    api.start(event)
    pages = [f"/e/{id_of(event)}{end}" for end in ("", "/tables", "/screen")]
    for page in [*pages, "/screen", own_page(server, event, seats[0]["player"])]:
        shown = words(visitor.get(page))
        assert ("Pod 1" in shown) == is_named
        assert "Deck building" not in shown


def test_the_shop_shows_what_is_running_and_no_unstarted_round(api, visitor):
    paired = api.event(name="Only paired")
    api.ok("POST", f"{paired}/rounds", {"number": 1})
    over = api.event(2, name="Over")
    api.start(over)
    api.ok("PUT", f"{over}/rounds/1/tables/1/result", {"score": [2, 0]})
    api.ok("POST", f"{over}/finish")
    assert "No event is running." in words(visitor.get("/screen"))
    api.ok("PUT", f"{paired}/named-clock", BUILDING)
    shown = words(visitor.get("/screen"))
    assert "Only paired Deck building" in shown and "Player 1 Player 2 Player 3 Player 4" in shown
    assert "Over" not in shown


def test_a_players_pages_give_their_rank_in_their_pod(server, api, visitor):
    event, seats = seated(api)
    api.start(event)
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [2, 0]})
    own = own_page(server, event, seats[0]["player"])
    assert "Rank in pod 1: 1 of 8" in words(visitor.get(own))


def test_the_shop_names_a_stage_and_has_no_clock_once_every_result_is_in(api, visitor):
    event = api.event(2, name="Cup")
    api.start(event)
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [2, 0]})
    shown = visitor.get("/screen")
    assert "Cup Round 1 Every result is in." in words(shown)
    assert 'role="timer"' not in shown.text
    api.ok("POST", f"{event}/cut", {"size": 2})
    api.ok("POST", f"{event}/rounds", {"number": 2})
    api.ok("POST", f"{event}/rounds/2/start")
    shown = visitor.get("/screen")
    assert "Cup Final" in words(shown) and 'role="timer"' in shown.text


def test_a_league_has_no_clock_in_the_shop(api, visitor):
    api.start(api.event(settings={"system": "open"}))
    shown = visitor.get("/screen")
    assert "No game is in play just now." in words(shown)
    assert 'role="timer"' not in shown.text


def test_the_shop_is_linked_only_while_several_events_run(api, visitor, organiser):
    for is_linked in (False, True):
        event = api.event()
        api.start(event)
        pages = [visitor.get("/events"), organiser.get("/", follow_redirects=True)]
        pages.append(organiser.get(f"/desk/{id_of(event)}/share"))
        assert [LINK in words(page) for page in pages] == [is_linked] * 3


def test_seven_events_are_shared_evenly_between_two_pages(api, visitor):
    for _each in range(7):
        api.start(api.event(2))
    page = visitor.get("/screen").text
    assert "panes-4" in page and "panes-3" in page


@pytest.mark.slow
def test_the_shop_follows_events_and_pages_each_in_its_pane(server, api, page):
    page.goto(f"{server.url}/screen")
    expect(page.get_by_text("No event is running.")).to_be_visible()
    page.keyboard.press(" ")
    small, large = api.event(2), api.event(120)
    trios = "/events/" + api.ok("POST", "/events", team_file())["id"]
    for event in (small, large, trios):
        api.start(event)
    expect(page.get_by_role("timer")).to_have_count(3)
    folio = page.locator(f"#event-{id_of(large)} .folio")
    expect(folio).to_contain_text("1 /")
    page.keyboard.press("ArrowRight")
    expect(folio).to_contain_text("2 /")
    expect(page.locator(f"#event-{id_of(small)} li")).to_be_in_viewport()
    api.ok("PUT", f"{small}/rounds/1/tables/1/result", {"score": [2, 0]})
    api.ok("POST", f"{small}/finish")
    expect(page.get_by_role("timer")).to_have_count(2)


@pytest.mark.slow
def test_a_counter_runs_the_named_clock_until_it_is_taken_down(server, api, phone):
    event, _seats = seated(api)
    phone.goto(f"{server.url}{own_page(server, event, 'p1')}/counter")
    tap(phone, "Count on this phone")
    api.ok("PUT", f"{event}/named-clock", BUILDING)
    expect(phone.locator("#named-clock")).to_contain_text("24:")
    api.ok("DELETE", f"{event}/named-clock")
    expect(phone.locator("#named-clock")).to_have_count(0)


@pytest.mark.slow
def test_the_shop_breaks_no_name_in_mid_word(server, api, page):
    for _each in range(3):
        file = team_file(2)
        file["players"][0]["name"] = "Wittgenstein"
        api.start("/events/" + api.ok("POST", "/events", file)["id"])
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server.url}/screen")
    lines = """name => {
        const text = new Range();
        text.selectNodeContents(name);
        return text.getClientRects().length;
    }"""
    name = page.get_by_text("Wittgenstein").first
    expect(name).to_be_visible()
    assert name.evaluate(lines) == 1
