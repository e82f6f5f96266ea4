"""A phone with no network, where the hub has HTTPS. The network goes when the proxy is killed."""

import time

import pytest
from playwright.sync_api import expect

from tanteo_hub.service.commands.people import links
from tanteo_hub.web.hall import offline
from tests.support.phones import await_foresight, figure, id_of, one_table, own_page, state, tap
from tests.support.teams import team_file

KEPT = """async () => {
  const keysOf = async (name) => (await caches.open(name)).keys();
  const kept = await Promise.all((await caches.keys()).map(keysOf));
  return kept.flat().map(({ url }) => new URL(url).pathname);
}"""


def await_kept(phone, *paths):
    deadline = time.monotonic() + 30
    while not set(paths) <= set(kept := phone.evaluate(KEPT)):
        assert time.monotonic() < deadline, kept
        phone.wait_for_timeout(50)
    return kept


def sit_down(phone, server, caddy, event, player="p1"):
    own = own_page(server, event, player)
    phone.goto(f"{caddy.url}{own}/counter")
    tap(phone, "Count on this phone")
    expect(figure(phone)).to_have_text("30")
    await_foresight(phone)
    await_kept(phone, own, f"{own}/counter", f"/e/{id_of(event)}/standings")
    return own


def test_a_counter_goes_offline_reloads_counts_returns_and_loses_nothing(phone, server, api, caddy):
    event = one_table(api)
    own = sit_down(phone, server, caddy, event)
    tap(phone, "Life −1")
    expect(figure(phone)).to_have_text("29")
    caddy.close()
    tap(phone, "Life −5")
    phone.reload()
    expect(phone.locator("#trouble")).to_contain_text("nothing is lost")
    expect(phone.locator("#main output")).to_have_text("24")
    expect(phone.locator("#clock")).to_contain_text("49:")
    tap(phone, "Life −5", "Start my turn")
    expect(phone.locator("#turn h2")).to_contain_text("Turn 1")

    again = phone.context.new_page()
    phone.close()
    again.goto(f"{caddy.url}{own}/counter")
    expect(again.locator("#main output")).to_have_text("19")
    tap(again, "Life −1")
    caddy.start()
    expect(figure(again)).to_have_text("18")
    assert [state(api, event)[it] for it in ("life", "turn", "orbs")] == [18, 1, 1]
    expect(again.locator(".losses")).to_be_hidden()


@pytest.mark.slow
def test_a_shared_phone_reloads_but_its_panel_is_kept_only_by_its_tab(phone, server, api, caddy):
    event = one_table(api)
    phone.goto(f"{caddy.url}/counter")
    api.ok("PUT", f"{event}/tables/1/unit", {"code": phone.locator("#code").inner_text()})
    phone.locator(".halves").wait_for()
    await_kept(phone, "/counter")
    caddy.close()
    phone.reload()
    phone.locator(".near").get_by_role("button", name="Life −5").click()
    assert phone.evaluate("localStorage['tanteo:panel']") is None
    caddy.start()
    expect(phone.locator(".near #a-main output:not(.unconfirmed)")).to_have_text("25")
    assert state(api, event)["life"] == 25


@pytest.mark.slow
def test_standings_stay_readable_say_their_age_and_come_back_to_life(phone, server, api, caddy):
    event = one_table(api)
    sit_down(phone, server, caddy, event)
    caddy.close()
    phone.clock.set_fixed_time(time.time() + 12 * 60 + 20)
    phone.goto(f"{caddy.url}/e/{id_of(event)}/tables")
    phone.get_by_role("link", name="Liga · Standings").click()
    expect(phone.locator(".ranking")).to_contain_text("Íñigo")
    expect(phone.locator("#offline")).to_contain_text("It is from 12 minutes ago.")
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [0, 2]})
    caddy.start()
    expect(phone.locator(".ranking tbody tr").first).to_contain_text("Mei")
    expect(phone.locator("#offline")).to_be_hidden()


@pytest.mark.slow
def test_nothing_of_the_staffs_or_of_an_earlier_player_is_kept(phone, server, api, caddy):
    event = one_table(api)
    first = sit_down(phone, server, caddy, event)
    phone.goto(f"{caddy.url}/login?key={server.key}")
    phone.goto(f"{caddy.url}/desk/{id_of(event)}")
    second = own_page(server, event, "p2")
    phone.goto(caddy.url + second)
    kept = await_kept(phone, second, f"{second}/counter")
    assert [path for path in kept if path.startswith((first, "/desk", "/login", "/api"))] == []
    assert phone.evaluate("localStorage['tanteo:panel']") is None


@pytest.mark.slow
def test_a_new_release_replaces_all_that_was_kept(phone, server, api, caddy, monkeypatch):
    own = sit_down(phone, server, caddy, one_table(api))
    monkeypatch.setattr(offline, "release", lambda: "next")
    phone.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
    deadline = time.monotonic() + 30
    while sorted(phone.evaluate("caches.keys()")) != ["tanteo files next", "tanteo pages next"]:
        assert time.monotonic() < deadline
        phone.wait_for_timeout(50)
    await_kept(phone, f"{own}/counter")


@pytest.mark.slow
def test_a_page_can_go_on_the_home_screen_only_with_https(phone, server, api, caddy):
    own = own_page(server, one_table(api), "p1")
    phone.goto(caddy.url + own)
    manifest = phone.request.get(server.url + phone.locator("[rel=manifest]").get_attribute("href"))
    icon = phone.request.get(
        manifest.url.replace("app.webmanifest", manifest.json()["icons"][0]["src"])
    )
    assert icon.headers["content-type"] == "image/png"
    phone.goto(server.url + own)
    expect(phone.locator("[rel=manifest]")).to_have_count(0)


@pytest.mark.slow
def test_presses_that_were_left_behind_are_announced_and_delivered(phone, server, api, caddy):
    event = one_table(api)
    own = sit_down(phone, server, caddy, event)
    caddy.close()
    tap(phone, "Life −5")
    phone.goto(caddy.url + own)
    expect(phone.locator("#left-behind")).to_be_visible()
    caddy.start()
    expect(phone.locator("#left-behind")).to_be_hidden()
    assert state(api, event)["life"] == 25
    phone.goto(f"{caddy.url}{own}/counter")
    expect(figure(phone)).to_have_text("25")


@pytest.mark.slow
def test_a_counter_with_no_seat_promises_nothing_and_has_a_way_out(phone, server, api, caddy):
    own = own_page(server, one_table(api), "p1")
    phone.goto(caddy.url + own)
    await_kept(phone, own, f"{own}/counter")
    caddy.close()
    phone.goto(f"{caddy.url}{own}/counter")
    expect(phone.locator("#trouble")).to_contain_text("needs the hub before it can count")
    phone.get_by_role("link", name="My page").click()
    expect(phone.locator("#now")).to_contain_text("Round 1")


@pytest.mark.slow
def test_a_tab_takes_its_game_back_from_another_when_it_comes_into_view(phone, server, api, caddy):
    event = one_table(api)
    own = sit_down(phone, server, caddy, event)
    caddy.close()
    second = phone.context.new_page()
    second.goto(f"{caddy.url}{own}/counter")
    tap(second, "Life −5")
    expect(phone.locator("#main")).to_have_count(0)
    second.close()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#main output")).to_have_text("25")
    caddy.start()
    expect(figure(phone)).to_have_text("25")


@pytest.mark.slow
def test_kept_pages_catch_up_with_a_round_that_began_meanwhile(phone, server, api, caddy):
    event = one_table(api)
    own = sit_down(phone, server, caddy, event)
    caddy.close()
    phone.reload()
    tap(phone, "Life −5")
    api.ok("PUT", f"{event}/rounds/1/tables/1/result", {"score": [0, 2]})
    api.start(event, 2)
    caddy.start()
    expect(phone.locator(".losses")).to_contain_text("That round had ended")
    deadline, kept_text = time.monotonic() + 30, "(it) => caches.match(it).then((it) => it.text())"
    while 'data-round="2"' not in phone.evaluate(kept_text, own):
        assert time.monotonic() < deadline
        phone.wait_for_timeout(50)


@pytest.mark.slow
def test_a_replaced_cards_pages_are_dropped_once_its_counter_hears(phone, server, api, caddy):
    event = one_table(api)
    own = sit_down(phone, server, caddy, event)
    server.writer.call(links.replace_lost_link, id_of(event), "p1")
    deadline = time.monotonic() + 30
    while any(path.startswith(own) for path in phone.evaluate(KEPT)):
        assert time.monotonic() < deadline
        phone.wait_for_timeout(50)


@pytest.mark.slow
def test_commander_damage_is_counted_through_a_reload_with_no_link(phone, server, api, caddy):
    event = api.event(4, "commander")
    table = api.start(event)["tables"][0]
    own = own_page(server, event, table["a"])
    phone.goto(f"{caddy.url}{own}/counter")
    tap(phone, "Count on this phone")
    expect(figure(phone)).to_have_text("40")
    await_kept(phone, f"{own}/counter")
    caddy.close()
    phone.reload()
    phone.get_by_role("button", name=f"Player {table['c'][1:]}").first.click()
    phone.locator("dialog[open]").get_by_role("button", name="+5").first.click()
    expect(phone.locator("#main output")).to_have_text("35")
    caddy.start()
    expect(figure(phone)).to_have_text("35")
    assert state(api, event)["damage"] == {"c": 5}


@pytest.mark.slow
def test_a_team_match_stays_readable_on_a_counter_that_reloads(phone, server, api, caddy):
    event = "/events/" + api.ok("POST", "/events", team_file(2, ruleset="crystal-force"))["id"]
    api.start(event)
    api.ok("PUT", f"{event}/rounds/1/tables/2/result", {"score": [2, 0]})
    own = sit_down(phone, server, caddy, event, "A1")
    caddy.close()
    phone.reload()
    phone.locator(".team-line").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Boards finished: 1 of 3")
    phone.goto(caddy.url + own)
    expect(phone.locator("#team")).to_contain_text("Boards finished: 1 of 3")
