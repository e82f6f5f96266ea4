"""A whole team at the desk: entering, renaming, ordering, checking in and dropping it.

A team's name is any text, so it goes in a form's field or the query, and never in the path.
"""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from ....names import plain
from ....problems import Problem
from ....service.commands.people import members, players
from ....service.commands.teams import rosters
from ....service.queries.events import get_event
from ....tournament.model import Event
from ....tournament.teams.rosters import players_of, size_of
from ...context import ask
from ...guards.access import author
from ..doubts import about_changing
from ..forms import back, confirm, done, saved
from .lineups import lineup

blueprint = Blueprint("rosters", __name__, url_prefix="/<id>/players/team")


def _to_team(id: str, team: str) -> ResponseReturnValue:
    return redirect(url_for(".index", id=id, team=team))


@blueprint.get("")
def index(id: str) -> ResponseReturnValue:
    event, team = ask(get_event, id), request.args.get("team", "")
    if team not in event.teams:  # it was renamed, or its last player has gone
        return redirect(url_for("desk.players.index", id=id))
    return render_template(
        "desk/people/team.html",
        id=id,
        event=event,
        team=lineup(event, team),
        absent_members=bool(ask(members.absent_members, id)),
    )


def _about_joining(event: Event, typed: str) -> Problem | None:
    for team in event.teams:
        if plain(team) == plain(typed.strip()):
            return Problem(
                "team_exists", "There is already a team %(team)s, which they would join.", team=team
            )
    return None


@blueprint.post("")
def add(id: str) -> ResponseReturnValue:
    form, event = request.form, ask(get_event, id)
    size_of(event)
    names = [name for name in form.getlist("name") if name.strip()]
    if not names:
        raise Problem("no_players", "Nobody was added. Type at least one player's name.")
    confirm([_about_joining(event, form["team"])])
    shared = {"team": form["team"], "club": form.get("club"), "checked_in": "here" in form}
    added = ask(members.enter_by_name, id, [{"name": name, **shared} for name in names], author())
    said = ngettext(
        "%(team)s is added, with %(num)s player.",
        "%(team)s is added, with %(num)s players.",
        len(added),
        team=added[0].team,
    )
    namesakes = players.namesakes(ask(get_event, id))
    if twice := ", ".join(player.name for player in added if player.id in namesakes):
        said += " " + _("Someone else has the same name: %(names)s.", names=twice)
    return done(redirect(url_for("desk.players.index", id=id)), said, warning=bool(twice))


@blueprint.post("/rename")
def rename(id: str) -> ResponseReturnValue:
    team = request.form["team"]
    name = ask(rosters.rename_team, id, team, request.form["name"], author())
    flash(saved(name != team))
    return redirect(url_for("desk.players.index", id=id))


@blueprint.post("/order")
def order(id: str) -> ResponseReturnValue:
    """Puts one player just above another, which a second click or a stale page cannot undo."""
    event, team = ask(get_event, id), request.form["team"]
    moved, below = request.form["player"], request.form["above"]
    ids = [player.id for player in players_of(event, team)]
    if moved == below or not {moved, below}.issubset(ids):
        raise Problem("stale", "Someone has changed this since you last saw it.")
    ids.remove(moved)
    ids.insert(ids.index(below), moved)
    ask(rosters.order_team, id, team, ids, author())
    return _to_team(id, team)


@blueprint.post("/check-in")
def check_in(id: str) -> ResponseReturnValue:
    event, team = ask(get_event, id), request.form["team"]
    confirm(about_changing(event, rosters.with_all(event, team, checked_in=True)))
    ask(rosters.check_in_team, id, team, author())
    return done(back(id))


@blueprint.post("/dropped/<any(yes, no):value>")
def drop(id: str, value: str) -> ResponseReturnValue:
    event, team, dropped = ask(get_event, id), request.form["team"], value == "yes"
    confirm(about_changing(event, rosters.with_all(event, team, dropped=dropped)))
    ask(rosters.drop_team, id, team, dropped, author())
    if not dropped and any(forfeited(event, player.id) for player in event.teams[team]):
        said = _("They lost boards by forfeit. To let them play, remove those results.")
        return done(back(id), said, warning=True)
    return done(back(id))


def forfeited(event: Event, player_id: str) -> int | None:
    """The number of their table, if they have given up their match of the knock-out in play."""
    if not event.is_cut(event.started):
        return None
    for table in event.round(event.started).tables:
        for side, seated in table.lettered():
            if seated == player_id and side in table.result.absent:
                return table.number
    return None
