"""A hub on the internet: all of it through Caddy, with the shipped recipe."""

import json
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tanteo_device.http import DEFAULT_PORT, HubClient
from tanteo_hub.simulate.event import simulate
from tanteo_hub.simulate.plan import Plan
from tanteo_rules import shipped
from tests.support.api import life
from tests.support.browser import guarded_page
from tests.support.phones import figure, id_of, one_table, own_page, tap
from tests.support.programs import PROJECT, need, run
from tests.support.proxy import answer
from tests.support.raw import sync_body

JSON = {"Content-Type": "application/json"}


@pytest.mark.slow
def test_units_play_an_event(server, caddy, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
    report = simulate(Plan(shipped("crystal-force"), players=6, rounds=2), (caddy.url, server.key))
    assert report["presses"] > 20
    assert (report["lost"], report["duplicated"]) == (0, 0)
    assert sum(row["points"] for row in report["standings"]) >= 12


def test_a_phone_counts_while_the_desk_and_the_hall_follow(
    server, api, caddy, phone, trusting_browser
):
    event = one_table(api)
    with guarded_page(trusting_browser) as desk:
        desk.goto(f"{caddy.url}/login?key={server.key}")
        desk.goto(f"{caddy.url}/desk/{id_of(event)}")
        phone.goto(f"{caddy.url}{own_page(server, event, 'p1')}/counter")
        tap(phone, "Count on this phone", "Life −5")
        expect(figure(phone)).to_have_text("25")
        expect(desk.locator('[data-figure="1.a.life"]')).to_have_text("25")
        desk.get_by_label("Table and score").fill("1 2-1")
        desk.keyboard.press("Enter")
        expect(phone.locator("#panel")).to_contain_text("Result entered by the organiser")
        for sheet in ("poster", "cards"):
            desk.goto(f"{caddy.url}/desk/{id_of(event)}/print/{sheet}")
            expect(desk.locator("main")).to_contain_text(f"127.0.0.1:{caddy.port}/")
            expect(desk.locator("main")).not_to_contain_text("Wi-Fi")


def test_a_unit_says_that_it_does_not_trust_the_certificate(caddy):
    with closing(HubClient(caddy.url)) as client:
        assert client.sync(json.loads(sync_body()))[1]["error"] == "bad_certificate"


def test_a_unit_whose_date_is_years_out_says_so(caddy, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
    ask = f"from tanteo_device.http import HubClient; print(HubClient({caddy.url!r}).sync({{}}))"
    assert "wrong_date" in run(need("faketime"), "-f", "-3y", sys.executable, "-c", ask)


def flood(caddy, event, until):
    """The statuses that one address gets, by what it asks for."""
    forged, statuses = {"X-Forwarded-For": "127.0.0.3", **JSON}, Counter()
    with closing(caddy.connection("127.0.0.2")) as line:
        for number in range(20_000):
            asked = {
                "page": ("GET", "/events", None, forged),
                "api": ("GET", f"/api/v1{event}/standings", None, forged),
                "refresh": ("GET", "/events", None, {**forged, "X-Tanteo": "refresh"}),
                "enrolment": ("POST", "/api/v1/sync", sync_body(f"stranger-{number}"), forged),
            }
            for what, request in asked.items():
                if not statuses[what, 429]:
                    statuses[what, answer(line, *request).status] += 1
            if all(statuses[what, 429] for what in asked):
                break
        while not until():
            time.sleep(0.005)  # the flood, the hall and the hub share this process
            statuses["more", answer(line, *asked["page"]).status] += 1
    return statuses


@pytest.mark.slow
def test_a_flood_is_refused_while_a_hall_behind_another_address_plays_on(server, api, caddy):
    # With time stopped, the flood need not outrun a busy computer to meet its limits.
    server.app.extensions["tanteo"].limits._clock = lambda: 0
    event, hall, is_over = api.event(200), closing(caddy.connection("127.0.0.3")), []
    players = [f"p{number}" for number in range(1, 201)]
    with ThreadPoolExecutor(1) as pool, hall as line:

        def sync(player, **fields):
            response = answer(
                line, "POST", "/api/v1/sync", sync_body(f"unit-of-{player}", **fields), JSON
            )
            assert response.status == 200, response.content
            return json.loads(response.content)["view"]

        flooding = pool.submit(flood, caddy, event, lambda: is_over)
        try:
            for player in players:
                api.ok("PUT", f"{event}/players/{player}/unit", {"code": sync(player)["code"]})
            api.start(event)
            for player in players:
                entry = {"seq": 1, "ticket": sync(player)["ticket"], "action": life(-1)}
                assert sync(player, entries=[entry])["state"]["life"] == 29
        finally:
            is_over.append(True)
        statuses = flooding.result()
        line.close()
        for player in players:
            assert answer(line, "GET", own_page(server, event, player)).status == 200
            assert sync(player)["state"]["life"] == 29
    assert all(statuses[what, 429] for what in ("page", "api", "refresh", "enrolment"))


def test_the_recipes_service_starts_the_hub_that_its_proxy_expects():
    service = (PROJECT / "hardware/internet/tanteo.service").read_text()
    options = re.findall(r"--[\w-]+", re.search("ExecStart=.*", service)[0])
    usage = run(sys.executable, "-m", "tanteo_hub", "serve", "--help")
    assert [option for option in options if option in usage] == ["--data", "--public-url"]
    assert f"127.0.0.1:{DEFAULT_PORT}" in (PROJECT / "hardware/internet/Caddyfile").read_text()
