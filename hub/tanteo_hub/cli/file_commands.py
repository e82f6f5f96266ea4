"""Commands that read one file and print or write what follows from it."""

from pathlib import Path

import click

import tanteo_rules

from ..tournament.files.event_file import read_event
from ..tournament.files.table_json import write_pairing
from ..tournament.formats.knockout import Reach, reaches
from ..tournament.standings import standings as derive_standings
from ..tournament.standings import team_standings
from ..tournament.teams.entrants import entrants
from ..validation import parse_json
from .terminal import FILE, print_json, print_standings, reading


@click.command()
@click.argument("game", type=FILE)
def replay(game: Path) -> None:
    """Fold a game file, and print the seats, refusals and outcome as JSON."""
    with reading(game) as content:
        print_json(tanteo_rules.replay(parse_json(content), game.parent))


@click.command()
@click.argument("event", type=FILE)
def pair(event: Path) -> None:
    """Print an event's next round as JSON."""
    from ..tournament.next_step import short_teams
    from ..tournament.pairing import next_round

    with reading(event) as content:
        read = read_event(parse_json(content), event.parent)
        round = next_round(read)
    for team, count in short_teams(read).items():
        click.echo(f"The team {team} has {count} of {read.settings.team_size} players.", err=True)
    print_json(write_pairing(len(read.rounds) + 1, round))


@click.command()
@click.argument("event", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--teams", is_flag=True, help="Rank the teams, and not their players.")
def standings(event: Path, as_json: bool, teams: bool) -> None:
    """Print an event's standings."""
    with reading(event) as content:
        read = read_event(parse_json(content), event.parent)
        ranked = team_standings(read) if teams else derive_standings(read)
    if as_json:
        print_json([row.to_json("team" if teams else "player") for row in ranked])
        return
    read = entrants(read) if teams else read
    rows = [row.to_json() for row in ranked]
    for row in rows:
        row["name"] = read.label(row["player"])
    knockout = {id: _how_far(reach) for id, reach in reaches(read).items()}
    print_standings(rows, knockout, "Team" if teams else "Player")


def _how_far(reach: Reach) -> str:
    if reach.stage == 1:
        return "winner"
    if reach.state == "decided":
        return f"top {reach.stage}"
    return f"top {reach.stage}, {reach.state.replace('_', ' ')}"


COMMANDS = (replay, pair, standings)
