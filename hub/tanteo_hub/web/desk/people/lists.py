"""Importing a list of players: a preview, and then adding those whom the organiser confirms.

The file stays in the browser between the two, so the hub holds nothing half imported.
"""

from typing import NamedTuple

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import ngettext

from ....lists import SEPARATORS, Choices, Columns, PlayerList, column_letter, read_list
from ....names import folded, plain
from ....problems import Problem
from ....service.commands.people import members
from ....service.queries.events import get_event
from ....tournament.model import Event
from ...context import ask
from ...guards.access import author
from ...words.language import explain

blueprint = Blueprint("lists", __name__, url_prefix="/<id>/players/import")

_NAME_PARTS = ("name_1", "name_2", "name_3")
_OTHER_COLUMNS = ("club", "faction", "team", "status")


def _status(column: int | None) -> tuple[int, ...] | None:
    if request.form.get("status") == "none":
        return ()
    return None if column is None else (column,)


def _uploaded(event: Event) -> PlayerList:
    form = request.form
    column = {key: form.get(key, type=int) for key in (*_NAME_PARTS, *_OTHER_COLUMNS)}
    column = {key: value for key, value in column.items() if value is not None and value >= 0}
    name = tuple(part for key in _NAME_PARTS if (part := column.get(key)) is not None)
    choices = Choices(
        encoding=form.get("encoding") or None,
        separator=form.get("separator") if form.get("separator") in SEPARATORS else None,
        sheet=form.get("sheet") or None,
        headings=form.get("headings", type=int),
        columns=Columns(name, column.get("club"), column.get("faction"), column.get("team")),
        status=_status(column.get("status")),
        teams=event.has_teams,
    )
    upload = request.files.get("file")
    return read_list(upload.read() if upload else form.get("text", ""), choices)


class _Size(NamedTuple):
    entered: int  # those whom the event already has in that team
    players: int  # with the list's, less any that it repeats


def _team_sizes(event: Event, found: PlayerList) -> dict[str, _Size]:
    known = {plain(team): players for team, players in event.teams.items()}
    sizes = {}
    for team, listed in found.teams.items():
        entered = [folded(it.name) for it in known.get(plain(team), ()) if not it.dropped]
        new = [entry for entry in listed if folded(entry.name) not in entered]
        sizes[team] = _Size(len(entered), len(entered) + len(new))
    return sizes


@blueprint.get("")
def index(id: str) -> ResponseReturnValue:
    return render_template("desk/people/import.html", id=id, event=ask(get_event, id))


@blueprint.post("/preview")
def preview(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    found = _uploaded(event)
    entered = {folded(player.name) for player in event.players}
    first_lines: dict[str, int] = {}
    rows = [
        (entry, name in entered, first_lines.setdefault(name, entry.line))
        for entry in found.entries
        for name in [folded(entry.name)]
    ]
    return render_template(
        "desk/people/preview.html",
        event=event,
        found=found,
        sizes=_team_sizes(event, found),
        rows=rows,
        question=explain(found.problem) if found.problem else None,
        letter=column_letter,
    )


@blueprint.post("")
def add(id: str) -> ResponseReturnValue:
    found = _uploaded(ask(get_event, id))
    if found.problem:
        raise found.problem
    lines = set(request.form["lines"].split())
    entries = [
        {"name": entry.name, "club": entry.club, "faction": entry.faction, "team": entry.team}
        for entry in found.entries
        if entry.key in lines
    ]
    if not entries:
        raise Problem("no_players", "Nobody was added. Tick at least one player.")
    added = ask(members.enter_by_name, id, entries, author())
    flash(ngettext("%(num)s player is added.", "%(num)s players are added.", len(added)))
    return {"next": url_for("desk.players.index", id=id)}
