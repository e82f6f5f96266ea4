"""Every route, walked. One that is new is the organiser's until it is added to a list here."""

import io
import re
from contextlib import closing

import openpyxl
import pytest

from tanteo_hub.service.commands.judges import add_judge
from tanteo_hub.service.commands.people.links import member_tokens, player_token
from tanteo_hub.service.commands.rulings import Penalty, record
from tanteo_hub.service.commands.seasons import create_season, put_in_season
from tanteo_hub.web.server.hub_server import Server
from tests.support.api import SECRET, Api
from tests.support.proxy import answer as answer_on
from tests.support.proxy import behind_caddy
from tests.support.raw import bearer, csrf_token, logged_in

# The sync and an event's stream are open too, and are not Flask's.
OPEN = """
    GET / | GET /static/<filename> | GET /login | POST /login
    GET /api/v1/health | GET /api/v1/events/<id>/live
    GET /api/v1/events/<id>/standings | GET /api/v1/events/<id>/standings.csv
    GET /api/v1/events/<id>/team-standings.csv
    GET /api/v1/events/<id>/team-standings | GET /api/v1/events/<id>/pods
    GET /e/<id> | GET /e/<id>/tables | GET /e/<id>/standings | GET /e/<id>/matches
    GET /events | GET /e/<id>/factions | GET /e/<id>/season
    GET /s/<season> | GET /s/<season>/player | GET /s/<season>/screen
    GET /m/<token> | POST /m/<token>/check-in | POST /m/<token>/sign-up
    POST /m/<token>/remember | POST /m/<token>/forget | GET /p/<token>/card
    POST /p/<token>/remember | POST /p/<token>/do-not-remember
    GET /e/<id>/schedule | GET /e/<id>/overlay | GET /e/<id>/league
    GET /e/<id>/bracket | GET /e/<id>/setups | GET /e/<id>/screen | GET /e/<id>/aids
    GET /screen
    GET /offline | GET /service-worker.js | GET /e/<id>/results.html
    GET /e/<id>/join | POST /e/<id>/join
    GET /p/<token> | POST /p/<token>/drop | POST /p/<token>/release
    GET /p/<token>/matches | GET /p/<token>/match | POST /p/<token>/match/report
    POST /p/<token>/match/confirm | POST /p/<token>/match/disown | POST /p/<token>/invite
    POST /p/<token>/accept | POST /p/<token>/decline
    GET /p/<token>/elsewhere | POST /p/<token>/elsewhere
    GET /counter | GET /counter/panel | GET /counter/foresight | GET /p/<token>/counter/foresight
    GET /p/<token>/counter | GET /p/<token>/counter/panel | POST /p/<token>/counter/seat
"""
JUDGES = """
    GET /desk/<id> | GET /desk/<id>/log | GET /desk/<id>/units | POST /desk/<id>/units/identify
    POST /desk/<id>/notes | POST /desk/<id>/notes/withdraw
    GET /desk/<id>/rounds/<number> | POST /desk/<id>/rounds/<number>/result
    POST /desk/<id>/rounds/<number>/bring-back
    GET /desk/<id>/rounds/<number>/tables/<table>
    POST /desk/<id>/rounds/<number>/tables/<table>/result
    POST /desk/<id>/rounds/<number>/tables/<table>/answer
    POST /desk/<id>/rounds/<number>/tables/<table>/time
    POST /desk/<id>/rounds/<number>/tables/<table>/chess
    POST /desk/<id>/rounds/<number>/tables/<table>/correct
"""
HOSTILE = """=1+1"'><svg onload=x>{{7*7}}%s</script>"""
REASON = "looked at the top card"
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
FORGED = {
    "X-Forwarded-For": "127.0.0.1",
    "X-Forwarded-Host": "localhost",
    "X-Forwarded-Proto": "http",
    "X-Real-IP": "127.0.0.1",
    "Forwarded": "for=127.0.0.1;host=localhost;proto=http",
}
ARGUMENTS = {"player": "p1", "mark": "dropped", "value": "no", "filename": "base.css"}


def listed(text):
    return {route.strip() for route in re.split(r"[|\n]", text)} - {""}


class Site:
    """A hub in round 1, where every name that a user can give is hostile."""

    def __init__(self, server, api):
        self.server = server
        entrants = [
            {"id": f"p{n}", "name": f"{HOSTILE}{n}", "member": f"{HOSTILE}{n}"}
            | {"club": HOSTILE, "faction": HOSTILE}
            for n in (1, 2, 3)
        ]
        file = {"name": HOSTILE, "ruleset": "gg18", "players": entrants}
        self.id = api.ok("POST", "/events", {**file, "settings": {"sign_up": True}})["id"]
        event = f"/events/{self.id}"
        units = [api.give(event, player["id"]) for player in entrants]
        api.start(event)
        api.ok("PUT", f"{event}/announcement", {"text": HOSTILE})
        stray = [{"seq": 1, "ticket": HOSTILE, "action": {"do": HOSTILE}}]
        health = {"version": HOSTILE}
        views = [api.sync(u, entries=stray, link=HOSTILE, health=health)[1]["view"] for u in units]
        self.tickets = [view["ticket"] for view in views if "ticket" in view]
        self.judge = server.writer.call(add_judge, self.id, HOSTILE)[1]
        self.token = server.writer.call(player_token, self.id, "p1")
        self.card = server.writer.call(member_tokens)[f"{HOSTILE}1"]
        self.season = server.writer.call(create_season, HOSTILE).id
        server.writer.call(put_in_season, [self.id], self.season)
        note = Penalty(kind="warning", reason=f"{HOSTILE} {REASON}")
        server.writer.call(record, self.id, "p1", 1, note, HOSTILE)

    def routes(self, methods=METHODS):
        """Each route's name, its method, and an address of it."""
        addresses = self.server.app.url_map.bind("localhost")
        known = {**ARGUMENTS, "id": self.id, "token": self.token, "season": self.season}
        for rule in self.server.app.url_map.iter_rules():
            values = {name: known.get(name, 1) for name in rule.arguments}
            if rule.rule.startswith("/m/"):
                values["token"] = self.card
            if rule.rule.endswith(("/record", "/player", "/edit", "/matches", "/suggestions")):
                values |= {"member": f"{HOSTILE}1", "event": self.id, "player": "p1", "q": "1"}
            for method in rule.methods.intersection(methods):
                path = addresses.build(rule.endpoint, values, method)
                yield f"{method} {re.sub(r'<[^<>]*:', '<', rule.rule)}", method, path

    def walk(self, client, methods=METHODS, **sent):
        """Each route's name, and its answer to this client."""
        for route, method, path in self.routes(methods):
            with client.open(path, method=method, **sent) as response:
                response.get_data()
                yield route, response

    def admitted(self, client, **sent):
        return {route for route, answer in self.walk(client, **sent) if answer.status_code != 401}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hub")) as server, closing(Api(server)) as api:
        yield Site(server, api)


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_a_stranger_reaches_only_the_open_routes(site, headers):
    assert site.admitted(site.server.app.test_client(), headers=headers) == listed(OPEN)


@pytest.mark.slow
def test_a_stranger_who_forges_the_proxys_headers_reaches_only_the_open_routes(tmp_path):
    with (
        behind_caddy(tmp_path) as (server, caddy),
        closing(Api(server)) as api,
        closing(caddy.connection("127.0.0.2")) as line,
    ):
        # It would be honoured if the request passed for one from the hub's own computer.
        overheard = f"tanteo={logged_in(server).get_cookie('tanteo').value}"
        admitted = set()
        for route, method, path in Site(server, api).routes():
            response = answer_on(line, method, path, headers={**FORGED, "Cookie": overheard})
            assert response.status < 500, route
            if response.headers.get_content_type() == "text/html":
                assert response.headers["X-Robots-Tag"] == "noindex, nofollow"
                assert response.headers["Referrer-Policy"] == "same-origin"
            if response.status != 401:
                admitted.add(route)
    assert admitted == listed(OPEN)


def test_a_stranger_in_the_clear_is_sent_to_tls_before_any_staff_page_asks_for_a_key(tmp_path):
    with Server(tmp_path, tls=True) as server, closing(Api(server)) as api:
        far = {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}, "base_url": "http://hub.test"}
        secure = f"https://hub.test:{server.doors.tls_port}/"
        forged = {**FORGED, "X-Forwarded-Proto": "https"}
        for route, answer in Site(server, api).walk(
            server.app.test_client(), headers=forged, **far
        ):
            if route.endswith(" /login") or route not in listed(OPEN):
                assert answer.status_code == 401 if "/api/" in route else secure in answer.location
                assert "Set-Cookie" not in answer.headers


def test_a_judge_reaches_only_what_judges_may(site):
    client = site.server.app.test_client()
    client.get(f"/login?event={site.id}&judge={site.judge}")
    assert site.admitted(client) == listed(OPEN) | listed(JUDGES)


def test_another_sites_form_can_do_nothing_with_the_organisers_login(site):
    borrowed = csrf_token(site.server.app.test_client())
    forged = {"data": {"csrf_token": borrowed}, "headers": {"X-Tanteo": "form"}}
    for route, answer in site.walk(
        logged_in(site.server), ["POST", "PUT", "PATCH", "DELETE"], **forged
    ):
        assert answer.json["error"] == ("unauthorised" if "/api/" in route else "stale_form"), route


def test_names_stay_text_on_every_page_and_no_page_may_run_inline_code(site):
    shown = 0
    for route, answer in site.walk(logged_in(site.server), ["GET"], headers=bearer(site.server)):
        assert answer.status_code < 500, route
        assert "default-src 'self';" in answer.headers["Content-Security-Policy"]
        assert "unsafe" not in answer.headers["Content-Security-Policy"]
        if answer.mimetype == "text/html":
            assert "<svg onload" not in answer.text, route
            shown += "&lt;svg onload=x&gt;{{7*7}}%s" in answer.text
        elif answer.mimetype == "text/csv":
            assert not re.search(r'(^|,)"?=', answer.text, re.MULTILINE), route
        elif route.endswith(".xlsx"):
            sheets = openpyxl.load_workbook(io.BytesIO(answer.data))
            assert "f" not in {c.data_type for sheet in sheets for row in sheet for c in row}
    assert shown > 20


def test_no_page_or_export_gives_away_a_secret_that_is_not_its_readers(site):
    organiser = site.walk(logged_in(site.server), ["GET"], headers=bearer(site.server))
    for route, answer in organiser:
        hidden = [SECRET, site.judge] + [site.server.key] * (route != "GET /desk/hub")
        if "/export/" in route or "/api/" in route or "/print" in route:
            hidden += [site.card, REASON]
        assert not [secret for secret in hidden if secret.encode() in answer.data], route
    for route, answer in site.walk(site.server.app.test_client(), ["GET"]):
        assert REASON.encode() not in answer.data, route
        if "<token>" not in route:
            hidden = [site.token, site.card, *site.tickets, "unit-of-p1"]
            assert not [secret for secret in hidden if secret.encode() in answer.data], route
