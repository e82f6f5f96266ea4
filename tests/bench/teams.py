"""Pairing teams, beside as many players who have none."""

from random import Random

from tanteo_hub.runtime.process_settings import prepare_process
from tanteo_hub.tournament.files.event_file import read_event
from tests.support.api import event_file
from tests.support.events import played

from .table import Row
from .tournament import click_s

_SIZE = 3


def _slowest_s(file, rounds):
    event, random = read_event(file), Random(1)
    for _ in range(rounds):
        event = played(event, random)
    return max(min(click_s(event, done) for _ in range(5)) for done in range(1, rounds))


def teams(quick):
    prepare_process()
    count, rounds = (8, 3) if quick else (256, 8)
    alone = event_file(count * _SIZE)
    players = [{**it, "team": f"Team {at // _SIZE}"} for at, it in enumerate(alone["players"])]
    in_teams = {**alone, "players": players, "settings": {"team_size": _SIZE}}
    baseline = f"{count * _SIZE} players", _slowest_s(alone, rounds)
    yield Row(f"Pairing {count} teams of three", _slowest_s(in_teams, rounds), *baseline, at_most=2)
