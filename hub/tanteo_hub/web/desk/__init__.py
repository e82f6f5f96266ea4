"""The desk: the organiser's and judges' pages. A form and its API route call the same command."""

from flask import Blueprint

from . import judges, log, printouts, share, table_units, units
from .club import events, house_rules, seasons, settings
from .league import entering, mending
from .people import bonuses, entering_members, lists, members, players, rosters
from .round import clock, corrections, floor, results, rounds, rulings, setups, table
from .round import pods as round_pods
from .round import teams as round_teams
from .upkeep import hub_page, restoring, updates

blueprint = Blueprint("desk", __name__)
for module in (
    bonuses,
    clock,
    corrections,
    entering,
    entering_members,
    events,
    floor,
    house_rules,
    hub_page,
    judges,
    lists,
    log,
    members,
    mending,
    players,
    printouts,
    restoring,
    results,
    rosters,
    round_pods,
    round_teams,
    rounds,
    rulings,
    seasons,
    settings,
    setups,
    share,
    table,
    table_units,
    units,
    updates,
):
    blueprint.register_blueprint(module.blueprint)
