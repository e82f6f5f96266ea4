"""A phone offers the game that a restore took from the hub."""

import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tanteo_hub.web.server.hub_server import Server
from tests.support.api import Api
from tests.support.club import Desk, text_of
from tests.support.phones import figure, id_of, own_page, state, tap


def test_a_phone_offers_its_game_once_its_round_is_started_again(phone, tmp_path):
    now, earlier = tmp_path / "now", tmp_path / "earlier"
    with Server(now) as server, closing(Api(server)) as api:
        event = api.event(2)
        phone.goto(f"{server.url}{own_page(server, event, 'p1')}/counter")
        tap(phone, "Count on this phone")
        expect(phone.get_by_role("button", name="Count on this phone")).to_be_hidden()
        shutil.copytree(now, earlier, ignore=shutil.ignore_patterns("*.sqlite*", "backups"))
        with closing(sqlite3.connect(now / "tanteo.sqlite")) as live:
            live.execute("VACUUM INTO ?", [str(earlier / "tanteo.sqlite")])
        api.start(event)
        tap(phone, "Life −5")
        expect(figure(phone)).to_have_text("25")
    with Server(earlier, port=server.port) as server, closing(Api(server)) as api:
        side = "a" if api.start(event)["tables"][0]["a"] == "p1" else "b"
        expect(phone.locator("#held")).to_contain_text("Player 1: Life 25")
        assert "Player 1: Life 25" in text_of(Desk(server, api).get(f"/desk/{id_of(event)}"))
        tap(phone, "Keep this game")
        expect(phone.locator("#held")).to_be_hidden()
        expect(figure(phone)).to_have_text("25")
        assert state(api, event, side)["life"] == 25
