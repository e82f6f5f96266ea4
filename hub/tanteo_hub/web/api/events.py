"""Events, and what can be read of them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from tanteo_rules import __version__

from ...service.commands import events
from ...service.commands.importing import import_event
from ...service.queries import live
from ...service.queries.events import get_event, list_events
from ...tournament.files.event_file import read_event, write_event
from ...tournament.standings import pod_standings, standings
from ..context import ask, public_event
from ..downloads.exports import download, download_as, standings_csv, team_standings_csv
from ..guards.access import author, public
from .body import body

HEALTHY = {"ok": True, "version": __version__}

blueprint = Blueprint("events", __name__)


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    return HEALTHY


@blueprint.get("/events")
def index() -> ResponseReturnValue:
    found = ask(list_events).items()
    return [{"id": id, "name": event.name, "finished": event.finished} for id, event in found]


@blueprint.post("/events")
def create() -> ResponseReturnValue:
    id, erased = ask(import_event, read_event(body()), author())
    if erased:
        return {"id": id, "erased": erased}, 201
    return {"id": id}, 201


@blueprint.get("/events/<id>")
def export(id: str) -> ResponseReturnValue:
    return write_event(ask(get_event, id))


@blueprint.post("/events/<id>/finish")
def finish(id: str) -> ResponseReturnValue:
    ask(events.finish_event, id, author())
    return {"finished": True}


@blueprint.get("/events/<id>/standings")
@public
def standings_json(id: str) -> ResponseReturnValue:
    event = public_event(id).event
    if "pod" in request.args:
        return [row.to_json() for row in pod_standings(event, request.args.get("pod", 0, int))]
    return [row.to_json() for row in standings(event)]


@blueprint.get("/events/<id>/standings.csv")
@public
def standings_sheet(id: str) -> ResponseReturnValue:
    event = public_event(id).event
    return download(event, standings_csv(event), "csv", "text/csv")


@blueprint.get("/events/<id>/team-standings.csv")
@public
def team_standings_sheet(id: str) -> ResponseReturnValue:
    event = public_event(id).event
    return download_as(f"{event.name} teams", team_standings_csv(event), "csv", "text/csv")


@blueprint.get("/events/<id>/live")
@public
def floor(id: str) -> ResponseReturnValue:
    return ask(live.live, id)


@blueprint.get("/events/<id>/logs")
def logs(id: str) -> ResponseReturnValue:
    return ask(live.logs, id)
