"""Published standings of real events. They are not ours to ship: TANTEO_REAL_EVENTS names them."""

import json
import os
from pathlib import Path

import pytest

from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.standings import standings, team_standings

FOLDER = os.environ.get("TANTEO_REAL_EVENTS")
pytestmark = pytest.mark.skipif(not FOLDER, reason="TANTEO_REAL_EVENTS is not set")


def real_events(folder=""):
    for path in sorted(Path(FOLDER, folder).glob("*.published.json")):
        event = path.with_name(path.name.replace(".published", ""))
        yield json.loads(event.read_bytes()), json.loads(path.read_bytes())


@pytest.mark.parametrize(("folder", "count"), [("", 531), ("pods", 26)])
def test_all_published_rows_come_out_the_same(folder, count):
    compared = 0
    for event, published in real_events(folder):
        rows = standings(read_event(event))
        ours = {row.player.id: row for row in rows}
        for theirs in published:
            row = ours[theirs["player"]]
            assert row.points == theirs["points"]
            assert row.tiebreaks == pytest.approx({k: theirs[k] for k in row.tiebreaks}, abs=1e-6)
            # Their ranks break full ties arbitrarily, where ours are shared.
            assert row.rank <= theirs["rank"] < row.rank + sum(r.rank == row.rank for r in rows)
            compared += 1
    assert compared == count


def test_teams_have_their_published_points_and_omw():
    compared = 0
    for event, published in real_events("teams"):
        ours = {row.player.id: row for row in team_standings(read_event(event))}
        for theirs in published:
            row = ours[theirs["team"]]
            assert row.points == theirs["points"]
            assert row.tiebreaks["omw"] == pytest.approx(theirs["omw"], abs=1e-9)
            compared += 1
    assert compared == 25


def test_each_can_be_posted_to_a_hub_and_carried_on(api):
    for event, _ in real_events():
        path = "/events/" + api.ok("POST", "/events", event)["id"]
        tables = api.start(path, len(event["rounds"]) + 1)["tables"]
        seated = [id for table in tables for id in (table["a"], table["b"]) if id]
        assert sorted(seated) == sorted(p["id"] for p in event["players"] if not p.get("dropped"))
