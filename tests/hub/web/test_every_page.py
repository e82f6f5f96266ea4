"""Every page, as Chromium draws it on a phone."""

from urllib.parse import quote

import pytest

from tests.support import league_tour, team_tour, tour
from tests.support.browser import guarded_page
from tests.support.phones import PHONE, id_of, one_table, own_page, sit_down, tap
from tests.support.teams import team_file
from tests.support.tour import SURVEY

SMALL = {**PHONE, "locale": "es"}


def faults_of(page):
    """Colour and width do not affect each other, so two looks cover both of each."""
    found = set()
    for scheme, width in (("light", 390), ("dark", 320)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 640})
        found.update(f"{width}: {fault}" for fault in page.evaluate(SURVEY))
    return found


def faults_at(page, server, paths):
    """Of each of these pages, as the organiser sees them."""
    page.goto(server.login_link())
    faults = []
    for path in paths:
        assert page.goto(server.url + path).ok, path
        faults += [(path, fault) for fault in faults_of(page)]
    return faults


@pytest.mark.slow
def test_every_page_fits_a_phone_names_its_controls_and_can_be_read(browser, server, api):
    playing, cut, over = tour.in_play(api, "gg18"), tour.in_cut(api), tour.finished(api)
    tables = api.ok("GET", f"{playing}/live")["tables"]
    assert (tables[0]["status"], tables[3]["change_asked"]) == ("disputed", True)
    draft = tour.entered(api, "crystal-force", 9)
    api.ok("POST", f"{draft}/rounds", {"number": 1})
    paths = [
        *tour.addresses(server, playing),
        *(draft.replace("events", "desk"), cut.replace("events", "desk")),
        *(cut.replace("events", "e") + page for page in ("/bracket", "/standings", "/aids")),
        *(playing.replace("events", "desk") + f"/rounds/1/tables/{table}" for table in (4, 5)),
        *(over.replace("events", "desk") + page for page in ("", "/standings", "/settings")),
        *(over.replace("events", "e") + page for page in ("", "/matches?player=p1")),
    ]
    with guarded_page(browser, **SMALL) as page:
        faults = faults_at(page, server, paths)
        page.goto(server.url + draft.replace("events", "desk") + "/players/import")
        page.locator("textarea").fill(
            f"Nombre;Club\n{tour.LONG[0]};{tour.NAME}\n{tour.LONG[1]};Sur"
        )
        page.locator("[name=line]").first.wait_for()
        faults += [("preview", fault) for fault in faults_of(page)]
    assert faults == []


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["gg18", "commander"])
def test_so_does_every_page_of_a_league(browser, server, api, ruleset):
    playing = league_tour.in_play(server, api, ruleset)
    cut, unopened = id_of(league_tour.in_cut(api, ruleset)), id_of(league_tour.made(api, ruleset))
    desk = f"/desk/{id_of(playing)}"
    has_setups = ruleset == "gg18"
    paths = [
        *(path for path in tour.addresses(server, playing) if has_setups or "/setups" not in path),
        *(f"{desk}/rounds/1/tables/5", f"/e/{id_of(playing)}/standings?why=p1"),
        *(f"/desk/{unopened}", f"/e/{unopened}"),
        *(f"/desk/{cut}", f"/desk/{cut}/rounds/1", f"/e/{cut}", f"/e/{cut}/league"),
    ]
    with guarded_page(browser, **SMALL) as page:
        faults = faults_at(page, server, paths)
        for path in (desk, f"{desk}/players/edit?player=p1"):
            page.goto(server.url + path)
            page.locator("details").evaluate_all("all => all.forEach((it) => (it.open = true))")
            faults += [(f"{path}, unfolded", fault) for fault in faults_of(page)]
    assert faults == []


@pytest.mark.slow
def test_so_does_every_page_of_a_team_event(browser, server, api):
    playing, cut = team_tour.in_play(api, "gg18"), id_of(team_tour.in_cut(api))
    # A cross table of more teams scrolls sideways, as it should.
    round_robin = api.ok("POST", "/events", team_file(teams=2, system="round_robin"))["id"]
    unstarted, paired = team_tour.entered(api), team_tour.entered(api)
    api.ok("POST", f"{paired}/rounds", {"number": 1})
    id, team = id_of(playing), quote(team_tour.TEAMS[0])
    paths = [
        *tour.addresses(server, playing, only_its_own=True),
        *(f"/e/{id}/standings?why={team}", f"/e/{id}/standings?show=players&why=p1"),
        *(f"/desk/{id}/print/pairings?by=table", f"/desk/{id}/print/standings?show=players"),
        *(f"/desk/{cut}", f"/desk/{cut}/standings?why={team}", f"/e/{cut}", f"/e/{cut}/bracket"),
        *(f"/e/{cut}/matches?team={team}", f"/e/{round_robin}/schedule"),
        *(f"/desk/{id_of(unstarted)}", f"/e/{id_of(unstarted)}", f"/desk/{id_of(paired)}"),
    ]
    with guarded_page(browser, **SMALL) as page:
        assert faults_at(page, server, paths) == []


@pytest.mark.slow
def test_so_does_every_page_of_a_booster_draft(browser, server, api):
    playing, seated = team_tour.draft_in_play(api), team_tour.seated(api)
    id, desk, hall = id_of(playing), f"/desk/{id_of(seated)}", f"/e/{id_of(seated)}"
    own = tour.addresses(server, playing, only_its_own=True)
    paths = [
        *(path for path in own if "/setups" not in path),
        *(f"/e/{id}/standings?show=pod2&why=p1", f"/desk/{id}/print/standings?show=pods"),
        *(desk, f"{desk}/print/pods", hall, f"{hall}/screen", own_page(server, seated, "p1")),
    ]
    with guarded_page(browser, **SMALL) as page:
        assert faults_at(page, server, paths) == []


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["crystal-force", "gg18", "any-game"])
def test_so_does_the_counter_with_its_sheets(browser, server, api, ruleset):
    with guarded_page(browser, **{**SMALL, "locale": "en"}) as page:
        sit_down(page, server, one_table(api, ruleset))
        if ruleset == "gg18":
            page.get_by_label("Dig Their Graves").check()
            page.get_by_label("Vendetta").check()
            tap(page, "Choose these")
            page.locator("#secrets").wait_for()
        assert faults_of(page) == set()
        page.goto(page.url + "?lang=es")
        page.locator("#main, #endings").first.wait_for()
        assert faults_of(page) == set()


def test_the_survey_finds_each_kind_of_fault(page):
    page.set_content('<input><p style="width: 200vw; color: #777">Faint</p>')
    assert [fault[:7] for fault in page.evaluate(SURVEY)] == ["wider t", "no name", "contras"]


def test_the_survey_finds_each_way_of_cutting_text_and_no_text_that_fits(page):
    ways = {
        "cut:": [
            '<p style="overflow: hidden; white-space: nowrap; text-overflow: ellipsis">%s</p>',
            '<p style="overflow: hidden; height: 1.2em">%s</p>',
            '<p style="overflow: auto; white-space: nowrap"><b>%s</b></p>',
            '<button style="white-space: nowrap">%s</button>',
        ],
        "cut placeholder:": ['<input aria-label="Name" placeholder="%s">'],
        "cut option:": [
            '<select aria-label="Name"><option>A<option>%s</select>',
            '<select aria-label="Name" style="white-space: normal"><option>%s</select>',
        ],
    }
    style = "<style>body > * { width: 120px } ::placeholder { color: #000 }</style>"
    for fault, samples in ways.items():
        for sample in samples:
            page.set_content(style + sample % tour.LONG[0])
            assert [found[: len(fault)] for found in page.evaluate(SURVEY)] == [fault], sample
            page.set_content(style + sample % "Ana")
            assert page.evaluate(SURVEY) == [], sample
