"""The event's first page: the draft or the live floor, and the next thing to do."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ....invisible import kept_apart
from ....service.queries.overview import overview
from ....service.queries.table_units import cramped_tables
from ....service.queries.team_floor import scored_round
from ....tournament import next_step
from ....tournament.model import Event
from ....tournament.standings import pairing_order
from ....tournament.tables import Table
from ....tournament.teams.entrants import entrants
from ...context import ask
from ...guards.access import is_organiser, judges
from ...searching import tables_found, typed_search
from ...words.language import by_name
from ..league.page import league_page, matches_page
from .team_order import in_floor_order

_AT_A_GLANCE = 8
_MOST_LISTED = 64  # every result has the page drawn again

blueprint = Blueprint("floor", __name__, url_prefix="/<id>")


class _Found(NamedTuple):
    typed: str
    searchable: bool
    listed: set[int | None]
    unlisted: int


def _find(event: Event, tables: Sequence[Table]) -> _Found:
    typed = typed_search()
    found = tables_found(event, tables, typed)
    if event.has_teams and typed.strip():
        found = _with_named_teams(event, tables, found, typed)
    listed = found if "all" in request.args else _first_screenful(event, found)
    searchable = bool(typed) or len(tables) > _AT_A_GLANCE
    return _Found(typed, searchable, {table.number for table in listed}, len(found) - len(listed))


def _with_named_teams(
    event: Event, tables: Sequence[Table], found: Sequence[Table], typed: str
) -> Sequence[Table]:
    """A table's number still finds only that table, though teams may be called "Team 3"."""
    if any(str(table.number) == typed.strip() for table in found):
        return found
    teams = {team.id for team in by_name(entrants(event).players, typed)}
    numbers = {table.number for table in found}
    return [
        table
        for table in tables
        if table.number in numbers or teams.intersection(map(event.team_of, table.seats))
    ]


def _first_screenful(event: Event, found: Sequence[Table]) -> Sequence[Table]:
    """It does not end in the middle of a team match."""
    listed, rest = found[:_MOST_LISTED], found[_MOST_LISTED:]
    if not (event.has_teams and rest):
        return listed
    last_teams = set(map(event.team_of, listed[-1].seats))
    return [*listed, *(table for table in rest if event.team_of(table.seats[0]) in last_teams)]


@blueprint.app_template_global()
def met_before(event: Event, table: Table, player: str) -> list[str]:
    """At a table of the last round: the names of those whom this player has already met."""
    if not table.rematch:
        return []
    earlier = event.rounds[:-1]
    return [
        event.label(other)
        for other in table.seats
        if any((min(player, other), max(player, other)) in round.pairs for round in earlier)
    ]


@blueprint.get("")
@judges
def index(id: str) -> ResponseReturnValue:
    seen = ask(overview, id)
    event = seen.event
    names = {
        w.table.number: [kept_apart(w.live[side]["label"]) for side in w.table.sides]
        for w in seen.tables
    }
    sees_cut = event.is_cut(len(event.rounds) if is_organiser() else event.started)
    if event.is_league and not sees_cut:
        return league_page(id, seen, names=names)
    values = {"id": id, "progress": next_step, **seen._asdict()}
    if event.ruleset.has_larger_tables:
        values["cramped"] = ask(cramped_tables, id)
    if is_organiser() and len(event.rounds) > event.started:
        points = {row.player.id: row.points for row in pairing_order(entrants(event))}
        return render_template("desk/round/draft.html", points=points, **values)
    in_order = seen.tables
    if event.has_teams:
        values["matches"] = matches = in_floor_order(seen.scores, seen.tables)
        in_order = [board for match in matches for board in match.boards]
    found = _find(event, [watched.table for watched in in_order])
    return render_template("desk/round/floor.html", found=found, names=names, **values)


@blueprint.get("/rounds/<int:number>")
@judges
def earlier(id: str, number: int) -> ResponseReturnValue:
    event, scores = ask(scored_round, id, number)
    if number > event.started:
        return redirect(url_for(".index", id=id))
    if event.is_league_round(number):
        return matches_page(id, event)
    round = event.round(number)
    found = _find(event, [table for table in round.tables if not table.is_bye])
    values = {"id": id, "event": event, "number": number, "round": round, "scores": scores}
    return render_template("desk/round/round.html", found=found, **values)
