"""Takes the organisers' and phones' guides' pictures: .venv/bin/python -m tools.guide_pictures"""

import io
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from tanteo_hub.web.server.hub_server import Server
from tanteo_rules.play.moves import BURST_S
from tests.support import league_tour
from tests.support.api import Api, life
from tests.support.browser import chromium, guarded_page
from tests.support.club import Desk
from tests.support.phones import (
    NAMES,
    PHONE,
    key,
    larger_table,
    lay_flat,
    lay_on_table,
    one_table,
    own_page,
    sit_down,
    tap,
)

FOLDER = Path(__file__).parents[1] / "docs/images"
PLAYERS = {
    "Álex Peña": "Norte",
    "Carmen Soler": "Dados Sur",
    "Hugo Vidal": None,
    "Íñigo Muñoz": "Norte",
    "Jürgen Weiß": "Norte",
    "Mei Lin": None,
    "Nerea Gil": "Dados Sur",
    "Ola Berg": None,
    "Omar Castaño": "Dados Sur",
    "Pau Ferrer": None,
    "Sara Ruiz": "Norte",
    "Zoë O'Neill": None,
}


def act(api: Api, unit: str, *actions: dict) -> None:
    ticket = api.sync(unit)[1]["view"]["ticket"]
    entries = [{"seq": n, "ticket": ticket, "action": do} for n, do in enumerate(actions, 1)]
    api.sync(unit, entries=entries)


def play(api: Api, event: str, units: dict[str, str]) -> None:
    """A round with a dispute, a call for a judge, games in play and an agreed result."""
    seats = [(units[table["a"]], units[table["b"]]) for table in api.start(event)["tables"]]
    for unit in seats[3]:
        act(api, unit, {"do": "report", "score": [2, 1]})
    act(api, seats[1][0], life(-9), {"do": "call_judge"})
    act(api, seats[5][0], {"do": "report", "score": [2, 0]})
    act(api, seats[5][1], {"do": "report", "score": [0, 2]})
    for lost, unit in enumerate([*seats[0], *seats[2], *seats[4]], 1):
        act(api, unit, life(-3 * lost))


def shot(page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    few = picture.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    few.save(FOLDER / f"{name}.png", optimize=True)


def phones(browser, server: Server, api: Api) -> Image.Image:
    """Side by side: a card game, the same with no link, and a game of secret schemes."""
    shots = []
    with guarded_page(browser, **PHONE) as page:
        sit_down(page, server, one_table(api))
        tap(page, "Start my turn", "Life −5", "Life −1")
        page.locator("#main output:not(.unconfirmed)", has_text="24").wait_for()
        shots.append(shot(page))
        page.context.set_offline(True)
        tap(page, "Pay 1", "Life −1", "Life −1")
        page.get_by_text("Life −2").wait_for()
        shots.append(shot(page))
    with guarded_page(browser, **PHONE, color_scheme="dark") as page:
        sit_down(page, server, one_table(api, "gg18"))
        page.get_by_label("Dig Their Graves").check()
        page.get_by_label("Vendetta").check()
        tap(page, "Choose these", "Next turn")
        page.get_by_role("link", name="Español").click()
        page.locator("#main", has_text="Turno 2").wait_for()
        shots.append(shot(page))
    return side_by_side(shots)


def shared_phone(browser, server: Server, api: Api) -> Image.Image:
    """Life with a chess clock, the screen that passes the phone over, and the far seat's sheet."""
    shots = []
    with guarded_page(browser, **PHONE) as page:
        event = one_table(api, settings={"chess_minutes": 25})
        near, far = lay_on_table(page, server, api, event)
        for target in (near.locator(".time"), key(far, "Life −5"), key(near, "Start my turn")):
            target.click()
        key(near, "End my turn").wait_for()
        shots.append(shot(page))
    for ruleset, side, name in (("gg18", 0, "Choose your schemes"), ("wh40k-11", 1, "Score…")):
        with guarded_page(browser, **PHONE) as page:
            key(lay_on_table(page, server, api, one_table(api, ruleset))[side], name).click()
            shots.append(shot(page))
    return side_by_side(shots)


def table_phones(browser, server: Server, api: Api) -> Image.Image:
    """Commander on a player's own phone, on one phone for four, and a sheet on one for six."""
    shots = []
    with guarded_page(browser, **PHONE) as page:
        event = larger_table(api)
        for player, lost in (("p1", 6), ("p3", 13), ("p4", 40)):
            act(api, api.give(event, player), life(-lost))
        sit_down(page, server, event, "p2")
        page.locator("#other-c").click()
        tap(page, "Damage from Omar +5", "Close")
        page.locator("#dock", has_text="Omar").wait_for()
        shots.append(shot(page))
    for players in (4, 6):
        with guarded_page(browser, **PHONE) as page:
            panels = lay_flat(page, server, api, larger_table(api, NAMES[:players]))
            key(panels["a"], "Life −5").click()
            key(panels["d"], "Life −1").click()
            for name in ("Damage… Poison", "Damage from Omar +5", "Poison +1"):
                key(panels["b"], name).click()
            if players == 4:
                key(panels["b"], "Close").click()
            page.wait_for_timeout(1000 * BURST_S + 500)
            shots.append(shot(page))
    return side_by_side(shots)


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    row = Image.new("RGB", (3 * width + 20, height), "white")
    for place, picture in enumerate(shots):
        row.paste(picture, (place * (width + 10), 0))
    return row


def take(page, url: str, name: str) -> None:
    for language in ("en", "es"):
        page.goto(f"{url}?lang={language}")
        save(shot(page), f"{name}-{language}")


def units_on_tables(page, server: Server, api: Api) -> None:
    event = api.event(12, name="Liga de otoño")
    for table in (1, 2):
        code = api.sync(f"unit-on-table-{table}", seats=2)[1]["view"]["code"]
        api.ok("PUT", f"{event}/tables/{table}/unit", {"code": code})
    page.set_viewport_size({"width": 1200, "height": 562})
    take(page, f"{server.url}{event.replace('events', 'desk')}/units/tables", "tables")


def season(page, server: Server, api: Api) -> None:
    """Five nights, and the sixth being set up."""
    desk, random = Desk(server, api), Random(3)
    league = desk.season("Liga de invierno")
    desk.do(f"/desk/seasons/{league}", name="Liga de invierno", placing="10, 7, 5, 3, 2, 1", best=4)
    people = [(name, club or "") for name, club in PLAYERS.items()]
    for night in range(1, 7):
        here = random.sample(people, 9 if night < 6 else 0)
        id = desk.night(f"Jornada {night}", *here, season=league, date=f"2026-03-{night * 4:02}")
        if here:
            desk.play(id, lambda table: random.choice([[2, 0], [1, 2]]), 3)
    page.set_viewport_size({"width": 1200, "height": 720})
    take(page, f"{server.url}/desk/seasons/{league}", "season")
    page.set_viewport_size({"width": 1200, "height": 660})
    take(page, f"{server.url}/desk/{id}/players/members", "members")


def open_league(api: Api) -> str:
    """A few weeks in."""
    players = [{"id": f"p{n}", "name": name} for n, name in enumerate(PLAYERS, 1)]
    file = {"name": "Liga de primavera", "ruleset": "crystal-force", "players": players}
    settings = {"system": "open", "most_meetings": 1}
    event = "/events/" + api.ok("POST", "/events", {**file, "settings": settings})["id"]
    api.start(event)
    for number in range(1, 12):
        score = [2, 1] if number % 3 else [0, 2]
        seats = f"p{number}", f"p{number + 1}"
        league_tour.play(api, event, *seats, date=f"2026-03-{2 * number:02}", score=score)
    return event


def league_desk(page, server: Server, api: Api) -> None:
    """A disowned match and a report wait, and two games are in play."""
    event = open_league(api)
    denied = league_tour.begin(api, event, "p7", "p10", date="2026-03-24")
    league_tour.disown(server, event, denied, "p10")
    league_tour.report(server, event, "p6", "p11", date="2026-03-23")
    for lost, seats in enumerate((("p1", "p4"), ("p2", "p9")), 1):
        units = [api.give(event, player, f"league-{player}") for player in seats]
        league_tour.begin(api, event, *seats, date="2026-03-26")
        for place, unit in enumerate(units):
            act(api, unit, life(-4 * lost - 3 * place))
    page.set_viewport_size({"width": 1200, "height": 1060})
    page.clock.set_fixed_time("2026-03-26T19:00:00")
    for language in ("en", "es"):
        page.goto(f"{server.url}{event.replace('events', 'desk')}?lang={language}")
        page.locator("#enter-match summary").click()
        save(shot(page), f"league-{language}")


def league_phones(browser, server: Server, api: Api, language: str) -> Image.Image:
    """Players' own pages: inviting, being invited, and confirming a game played elsewhere."""
    event = open_league(api)
    league_tour.report(server, event, "p6", "p11", date="2026-03-23")
    with guarded_page(browser, **PHONE, locale=language) as page:
        page.goto(server.url + own_page(server, event, "p1"))
        page.locator("#invite summary").click()
        page.get_by_label("Íñigo Muñoz").check()
        page.locator("#next-match").evaluate("card => card.scrollIntoView()")
        shots = [shot(page)]
        page.locator("#invite button.primary").click()
        page.locator(".proposal").wait_for()
        for player in ("p4", "p11"):
            page.goto(server.url + own_page(server, event, player))
            shots.append(shot(page))
    return side_by_side(shots)


def leagues(page, browser, server: Server, api: Api) -> None:
    league_desk(page, server, api)
    for language in ("en", "es"):
        save(league_phones(browser, server, api, language), f"league-phones-{language}")


def teams(page, server: Server, api: Api) -> None:
    """Two matches of trios, each with a board that has ended and one that is being counted."""
    names = "Los Lobos", "Osas del Sur", "Dados Rotos", "Norte"
    players = [
        {"id": f"p{at}", "name": name, "team": names[at // 3]} for at, name in enumerate(PLAYERS)
    ]
    file = {"name": "Tríos de mayo", "ruleset": "magic", "players": players}
    event = "/events/" + api.ok("POST", "/events", {**file, "settings": {"team_size": 3}})["id"]
    units = {it["id"]: api.give(event, it["id"], f"of-the-trio-{it['id']}") for it in players}
    for table in api.start(event)["tables"]:
        if table["table"] % 3 == 1:
            api.ok("PUT", f"{event}/rounds/1/tables/{table['table']}/result", {"score": [2, 1]})
        else:
            act(api, units[table["a"]], life(-2 * table["table"]))
            act(api, units[table["b"]], life(-5))
    page.set_viewport_size({"width": 1200, "height": 1050})
    take(page, server.url + event.replace("events", "desk"), "teams")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as browser,
        guarded_page(browser, viewport={"width": 1200, "height": 720}) as page,
    ):
        api = Api(server)
        event = api.event(0, name="Liga de otoño", settings={"check_in": True})
        desk = server.url + event.replace("events", "desk")
        page.goto(server.login_link())
        ids = [
            api.ok("POST", f"{event}/players", {"name": name, "club": club})["id"]
            for name, club in PLAYERS.items()
        ]
        units = {}
        for id in ids:
            if id == ids[3]:
                take(page, f"{desk}/players", "players")
            api.ok("PATCH", f"{event}/players/{id}", {"checked_in": True})
            units[id] = api.give(event, id)
        play(api, event, units)
        page.set_viewport_size({"width": 1200, "height": 890})
        take(page, desk, "floor")
        units_on_tables(page, server, api)
        season(page, server, api)
        save(phones(browser, server, api), "phones")
        save(shared_phone(browser, server, api), "shared-phone")
        save(table_phones(browser, server, api), "table-phones")
        teams(page, server, api)
        leagues(page, browser, server, api)
        api.close()


if __name__ == "__main__":
    main()
