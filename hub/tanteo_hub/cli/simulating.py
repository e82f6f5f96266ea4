"""Commands that need no hardware."""

import logging
import os
import threading
import webbrowser
from pathlib import Path

import click

from tanteo_device.text_files import text_of
from tanteo_rules import Json, resolve_ruleset

from ..problems import MOST_PLAYERS, MOST_ROUNDS
from .terminal import interruption, print_json, print_standings, wait_for

_RULESET = click.option(
    "--ruleset",
    default="crystal-force",
    show_default=True,
    help="A shipped ruleset's id, or a .toml file.",
)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@_RULESET
def demo(port: int, no_browser: bool, ruleset: str) -> None:
    """Try it all in a browser: a hub, a field of bots, and two units for you."""
    from ..demo.event import demo

    stop = interruption()
    with demo(
        resolve_ruleset(ruleset, Path(), text_of), port, os.environ.get("TANTEO_KEY")
    ) as server:
        click.echo(f"Open / Abre: {server.login_link()}")
        click.echo("Ctrl-C ends the demo / termina la demo.")
        if not no_browser:
            threading.Thread(
                target=webbrowser.open, args=[server.login_link()], daemon=True
            ).start()
        wait_for(stop)


@click.command()
@_RULESET
@click.option("--players", type=click.IntRange(2, MOST_PLAYERS), default=16, show_default=True)
@click.option("--rounds", type=click.IntRange(1, MOST_ROUNDS), default=4, show_default=True)
@click.option(
    "--league",
    is_flag=True,
    help="Play a league, with as many matches as those rounds would have.",
)
@click.option(
    "--teams",
    "team_size",
    metavar="SIZE",
    type=click.IntRange(2, 8),
    help="Play in teams of this size. Any players who are left over are reserves.",
)
@click.option(
    "--draft",
    "draft_pod",
    metavar="POD",
    type=click.IntRange(2, 64),
    help="Play a draft, in pods of about this size.",
)
@click.option(
    "--cut", metavar="SIZE", type=int, help="End with a knock-out of so many players or teams."
)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--link", type=click.Choice(["http", "serial", "mixed"]), default="http", show_default=True
)
@click.option(
    "--units",
    type=click.Choice(["player", "table"]),
    default="player",
    show_default=True,
    help="A unit for each player, or one for each table.",
)
@click.option(
    "--faults",
    is_flag=True,
    help="Drop, repeat and delay messages, add serial noise, cut power and restart the hub.",
)
@click.option("--hub", metavar="URL", help="A running hub, whose key is in TANTEO_KEY.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def simulate(
    ruleset: str,
    players: int,
    rounds: int,
    league: bool,
    team_size: int | None,
    draft_pod: int | None,
    cut: int | None,
    seed: int,
    link: str,
    units: str,
    faults: bool,
    hub: str | None,
    as_json: bool,
) -> None:
    """Have bots play a whole event, and check that no press was lost or doubled."""
    from rich.console import Console
    from rich.progress import Progress

    from ..runtime.process_settings import allow_many_connections
    from ..simulate.event import simulate
    from ..simulate.plan import Plan

    allow_many_connections()
    key = os.environ.get("TANTEO_KEY")
    if hub and not key:
        raise click.UsageError("--hub needs that hub's key in the variable TANTEO_KEY.")
    rules = resolve_ruleset(ruleset, Path(), text_of)
    plan = Plan(
        rules, players, rounds, seed, link, faults, units, league, team_size, draft_pod, cut
    )
    if mistake := plan.mistake:
        raise click.UsageError(mistake)
    # The cards fail on purpose.
    logging.getLogger("tanteo_device.stored.journal").setLevel(logging.ERROR)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=plan.all_tables)
        report = simulate(
            plan,
            (hub, key) if hub and key else None,
            lambda done: progress.update(task, completed=done),
        )
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    if report["lost"] or report["duplicated"] or report.get("misranked"):
        raise SystemExit(1)


def _print_report(report: Json) -> None:
    print_standings(report["standings"])
    if teams := report.get("team_standings"):
        click.echo()
        print_standings(teams, entrant="Team")
        if named := report["level_matches"]:
            click.echo(f"Level matches in the cut, whose winner was named: {named}.")
        if misranked := report["misranked"]:
            click.echo(f"The standings do not follow from the boards for: {', '.join(misranked)}.")
        else:
            click.echo(f"The standings of all {len(teams)} teams follow from their boards.")
    if struck := [f"{n} {kind.replace('_', ' ')}" for kind, n in report["faults"].items()]:
        click.echo(f"Faults: {', '.join(struck)}.")
    click.echo(
        "{presses} presses, {entries} entries: {lost} lost, {duplicated} doubled.".format(**report)
    )


COMMANDS = (demo, simulate)
