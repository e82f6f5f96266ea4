import re

import pytest
from playwright.sync_api import expect

from tanteo_hub.web.doors import Doors
from tanteo_hub.web.joining import public_url
from tests.support.api import life
from tests.support.phones import change, id_of, one_table, own_page, words
from tests.support.tour import LONG, NAME, SURVEY, in_cut

IN_VIEW = """() => {
  const frame = document.querySelector(".slides").getBoundingClientRect();
  return [...document.querySelectorAll(".slide.shown li")].filter((row) => {
    const { left, right, bottom } = row.getBoundingClientRect();
    return left > frame.left - 2 && right < frame.right + 2 && bottom < frame.bottom + 2;
  }).map((row) => row.querySelector(".named").textContent);
}"""
# Turns the pages until the first comes round again.
EVERY_PAGE = """() => {
  const seen = { faults: [], names: [] };
  const shown = () => document.querySelector(".shown");
  const where = () => shown().id + shown().querySelector(".folio").textContent;
  dispatchEvent(new Event("resize"));
  const first = where();
  do {
    seen.faults.push(...(%s)());
    if (shown().querySelector(".flow")) seen.names.push(...(%s)());
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  } while (where() !== first);
  return seen;
}"""

# The advice on keeping the screen on comes when the browser pleases, and takes a row of each page.
WITHOUT_ADVICE = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".sleep { display: none !important; }");
  document.adoptedStyleSheets = [sheet];
  dispatchEvent(new Event("resize"));
}"""


def test_the_projector_pages_through_every_name_by_itself(page, server, api):
    event = api.event(201)
    api.start(event)
    page.set_viewport_size({"width": 1024, "height": 768})
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(f"{server.url}/e/{id_of(event)}/screen")
    page.evaluate(WITHOUT_ADVICE)
    seen = []
    for _ in range(int(page.locator(".shown .folio").inner_text().split("/")[1])):
        seen += page.evaluate(IN_VIEW)
        page.clock.run_for(8000)
    assert sorted(seen) == sorted(f"Player {n}" for n in range(1, 202))
    assert page.evaluate(IN_VIEW)[0] == seen[0]


def test_the_projector_follows_the_featured_table_and_announcements(page, server, api):
    event = one_table(api)
    unit = api.give(event, "p2")
    page.goto(f"{server.url}/e/{id_of(event)}/screen")
    change(server, event, floor={"featured": 1, "announcement": "Lunch at two"})
    expect(page.get_by_text("Lunch at two")).to_be_visible()
    ticket = api.sync(unit)[1]["view"]["ticket"]
    api.sync(unit, entries=[{"seq": 1, "ticket": ticket, "action": life(-7)}])
    expect(page.locator(".featured .figure")).to_have_text(["–", "23"])


def test_the_projector_shows_the_bracket_once_the_cut_has_started(api, visitor):
    event = one_table(api)
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [0, 2]})
    api.ok("POST", f"{event}/cut", {"size": 2})
    api.ok("POST", f"{event}/rounds", {"number": 2})
    assert "Final" not in words(visitor.get(f"/e/{id_of(event)}/screen"))
    api.ok("POST", f"{event}/rounds/2/start")
    assert "Final 1 Mei 2 Íñigo" in words(visitor.get(f"/e/{id_of(event)}/screen"))


def test_a_sheet_of_the_shorter_paper_holds_five_slips_or_ten_cards(page, server, api):
    event = api.event(20)
    api.start(event)
    page.goto(server.login_link())
    for sheet, pages in {"slips": 2, "cards": 2, "pairings": 1}.items():
        page.goto(f"{server.url}/desk/{id_of(event)}/print/{sheet}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == pages, sheet


@pytest.fixture
def networked(server, monkeypatch):
    """The hub is told of two networks. Nothing is sent to either."""
    monkeypatch.setattr(public_url, "own_addresses", lambda: ["192.0.2.7", "198.51.100.7"])
    server.app.extensions["tanteo"].doors = Doors(80, loopback_only=False)


def test_a_card_made_at_localhost_has_an_address_for_phones(server, api, organiser, networked):
    event = one_table(api)
    card = words(organiser.get(f"/desk/{id_of(event)}/print/cards?player=p2"))
    assert f"http://192.0.2.7:80{own_page(server, event, 'p2')}" in card
    assert own_page(server, event, "p1") not in card


@pytest.mark.parametrize(
    ("host", "carried"),
    [
        ("tanteo.local", "http://198.51.100.7:80"),
        ("tanteo", "http://198.51.100.7:80"),
        ("hub.club.example", "http://hub.club.example"),
    ],
)
def test_codes_carry_the_address_where_phones_may_not_know_the_name(
    server, networked, host, carried
):
    arrived = {"SERVER_NAME": "198.51.100.7"}
    with server.app.test_request_context(base_url=f"http://{host}", environ_overrides=arrived):
        assert public_url.addresses()[0] == carried


def test_the_organiser_chooses_among_the_hubs_addresses(server, api, organiser, networked):
    id = id_of(api.event())
    server.app.config["WTF_CSRF_ENABLED"] = False
    for address, status in (("http://elsewhere.example", 400), ("http://198.51.100.7:80", 302)):
        answer = organiser.post(f"/desk/{id}/share/address", data={"address": address})
        assert answer.status_code == status
    assert f"http://198.51.100.7:80/e/{id}" in words(organiser.get(f"/e/{id}/screen"))


def test_a_hub_that_phones_cannot_reach_says_so(api, organiser):
    assert "Phones cannot reach" in words(organiser.get(f"/desk/{id_of(api.event())}/share"))


def test_only_the_organiser_sees_cards_and_a_replaced_one_is_dead(server, api, organiser, visitor):
    event = one_table(api)
    assert visitor.get(f"/desk/{id_of(event)}/print/cards").status_code == 401
    lost = own_page(server, event, "p1")
    server.app.config["WTF_CSRF_ENABLED"] = False
    asked = {"data": {"player": "p1"}, "follow_redirects": True}
    card = words(organiser.post(f"/desk/{id_of(event)}/share/new-link", **asked))
    assert visitor.get(lost).status_code == 404
    assert "Íñigo" in words(visitor.get(re.search(r"/p/\w+", card)[0]))


def test_a_large_bracket_is_projected_eight_names_at_a_time(page, server, api):
    event = in_cut(api, 20, 16)
    page.goto(f"{server.url}/e/{id_of(event)}/screen?show=bracket")
    names, seen = page.locator(".shown .stage:first-child span"), set()
    for _ in range(2):
        expect(page.locator(".shown h3")).to_have_text(["Top 16", "Quarter-finals", "Semi-finals"])
        expect(names).to_have_count(8)
        seen.update(page.locator(".shown .stage:first-child p > small").all_inner_texts())
        page.keyboard.press("ArrowRight")
    assert seen == {str(seed) for seed in range(1, 17)}
    for table in range(1, 9):
        api.ok("PUT", f"{event}/rounds/2/tables/{table}/result", {"score": [2, 0]})
    api.start(event, 3)
    expect(page.locator(".slide h3")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])


def _long_names(api, count):
    """Names that differ only at their ends, and two namesakes. The event is in its cut."""
    names = [*(f"{LONG[n % 2]} {n}" for n in range(count - 2)), LONG[0], LONG[0]]
    players = [{"id": f"p{n}", "name": name} for n, name in enumerate(names)]
    tables = [{"a": f"p{n + 1}", "b": f"p{n}", "score": [2, 0]} for n in range(count - 2, -1, -2)]
    file = {"name": LONG[0], "ruleset": "gg18", "players": players, "rounds": [{"tables": tables}]}
    event = "/events/" + api.ok("POST", "/events", file)["id"]
    api.ok("POST", f"{event}/cut", {"size": 8})
    api.start(event, 2)
    api.ok("PUT", f"{event}/rounds/2/tables/1/result", {"score": [5, 5], "winner": "b"})
    api.ok("PUT", f"{event}/announcement", {"text": "La comida es a las dos"})
    return event, file


@pytest.mark.slow
@pytest.mark.parametrize("count", [8, 40, 150])
def test_the_projector_cuts_no_name_on_any_slide(page, server, api, count):
    cut, file = _long_names(api, count)
    swiss = "/events/" + api.ok("POST", "/events", file)["id"]
    change(server, cut, floor={"featured": 1})
    for event, slides in ((swiss, "show=pairings&show=standings"), (cut, "show=bracket")):
        page.goto(f"{server.url}/e/{id_of(event)}/screen?lang=es&{slides}")
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            seen = page.evaluate(EVERY_PAGE % (SURVEY, IN_VIEW))
            assert seen["faults"] == []
            if event == swiss:
                assert len(set(seen["names"])) == count
                assert len(seen["names"]) == 2 * count


def test_a_card_holds_the_longest_name_and_ten_still_fill_a_sheet(page, server, api):
    longest = f"{LONG[0]} de Todos los Santos Mártires"[:80]
    players = [{"id": f"p{n}", "name": longest} for n in range(10)]
    file = {"name": NAME, "ruleset": "gg18", "players": players}
    id = api.ok("POST", "/events", file)["id"]
    page.goto(server.login_link())
    page.goto(f"{server.url}/desk/{id}/print/cards?lang=es")
    assert page.evaluate(SURVEY) == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
