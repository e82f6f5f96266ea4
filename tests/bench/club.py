"""A club's pages, through the whole app and its writer."""

import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tanteo_hub.service.commands.events import create_event
from tanteo_hub.service.commands.players import change_player
from tanteo_hub.service.commands.seasons import create_season
from tanteo_hub.tournament.file import read_event
from tanteo_hub.web.server.hub_server import Server
from tests.support.api import event_file
from tests.support.events import played

from .table import Row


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
            last = call(create_event, night(present, random), season=league)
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
