"""A club's pages, through the whole app and its writer."""

import gzip
import re
import time
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import segno

from tanteo_hub.service.commands.events import create_event
from tanteo_hub.service.commands.players import change_player
from tanteo_hub.service.commands.seasons import create_season
from tanteo_hub.tournament.file import read_event
from tanteo_hub.web.server.hub_server import Server
from tests.support.api import event_file
from tests.support.events import played
from tests.support.raw import send

from .table import Row, cpu_s


def night(members, random, rounds=4, **more):
    players = [{"id": f"p{n}", "name": f"Member {n}", "member": f"m{n}"} for n in members]
    event = read_event({**event_file(0), "players": players, **more})
    for _ in range(rounds):
        event = played(event, random)
    return event.but(finished=True)


def season(quick):
    members, events, trials = (20, 2, 1) if quick else (500, 50, 15)
    random, each = Random(1), 4 * members // 50 + 10
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        call, client = server.writer.call, server.app.test_client()
        league = call(create_season, "League").id
        for week in range(events):
            present = [(week * members // events + n) % members for n in range(each)]
            last = call(create_event, night(present, random, seed=week), season=league)
        single = call(create_event, night(range(members), random))

        def opened(path, changed=None, penalty=0):
            if changed:
                call(change_player, changed, "p0", {"penalty": penalty})
            began = time.perf_counter()
            assert client.get(path).status_code == 200
            return time.perf_counter() - began

        paths = {f"/s/{league}": last, f"/e/{single}/standings": single}
        first = [[opened(*pair, n + 1) for pair in paths.items()] for n in range(trials)]
        again = [[opened(path) for path in paths] for _ in range(trials)]
    for what, times in (("just after a change", first), ("for the next reader", again)):
        ours, theirs = map(median, zip(*times, strict=True))
        what = f"A season of {events} events and {members} members, {what}"
        yield Row(what, ours, "one event's standings", theirs, at_most=1.5)


def _cards_one_by_one(links):
    """As segno makes and draws each code."""
    codes = (segno.make_qr(link, error="m", mask=2) for link in links)
    return [
        code.svg_inline(omitsize=True, light="#fff", title=link)
        for code, link in zip(codes, links, strict=True)
    ]


def large_pages(quick):
    players, random = 20 if quick else 2000, Random(1)
    file = event_file(players)
    for player in file["players"]:  # names that compress no better than real ones
        player["name"] = " ".join("".join(random.choices(ascii_lowercase, k=7)) for _ in range(3))
    event = read_event(file)
    for _ in range(3):
        event = played(event, random)
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        id = server.writer.call(create_event, event)
        login = send(server, "GET", server.login_link().removeprefix(server.url))
        headers = {"Accept-Encoding": "gzip", "Cookie": login.getheader("Set-Cookie").split(";")[0]}

        def sent(path):
            answer = send(server, "GET", path, headers=headers)
            assert answer.status == 200
            return answer.content

        for what, path in (("Standings", f"/e/{id}/standings"), ("Pairings", f"/e/{id}")):
            what = f"{what} of {players:,} players, as sent"
            yield Row(what, len(sent(path)) / 1000, "a light page", 50, "KB", at_most=1)
        began = time.perf_counter()
        cards = sent(f"/desk/{id}/print/cards")
        took_s = time.perf_counter() - began
    page = gzip.decompress(cards).decode()
    links = re.findall(r"<title>(http[^<]+)", page)
    assert len(links) == players
    plain = "segno for each code"
    what = f"Printing {players:,} players' cards"
    yield Row(what, took_s, plain, cpu_s(_cards_one_by_one, links), at_most=0.33)
    yield Row(
        "The same, as sent", len(cards) / 1e6, "uncompressed", len(page) / 1e6, "MB", at_most=0.33
    )
