"""The clock, announcements, calls and the log."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...service.commands.play import floor, named_clock, results
from ...service.queries.live import live
from ...service.queries.log import notes
from ...tournament.values import TableNumber
from ...validation import Model, checked
from ..context import ask
from ..guards.access import author
from .body import body

blueprint = Blueprint("floor", __name__, url_prefix="/events/<id>")
_MOST_NOTES = 1000


class _Featured(Model):
    table: TableNumber | None


@blueprint.post("/clock")
def change_clock(id: str) -> ResponseReturnValue:
    return ask(floor.change_clock, id, checked(floor.ClockChange, body()), author())


@blueprint.put("/named-clock")
def run_named_clock(id: str) -> ResponseReturnValue:
    ask(named_clock.run_named_clock, id, checked(named_clock.NewClock, body()), author())
    return {"named_clock": ask(live, id, ()).get("named_clock")}


@blueprint.delete("/named-clock")
def end_named_clock(id: str) -> ResponseReturnValue:
    ask(named_clock.end_named_clock, id, author())
    return {"named_clock": None}


@blueprint.post("/rounds/<int:number>/tables/<int:table>/time")
def add_time(id: str, number: int, table: int) -> ResponseReturnValue:
    return ask(floor.add_time, id, number, table, checked(floor.ExtraTime, body()).by_s, author())


@blueprint.post("/rounds/<int:number>/tables/<int:table>/chess")
def add_chess_time(id: str, number: int, table: int) -> ResponseReturnValue:
    return ask(floor.add_chess_time, id, number, table, checked(floor.ChessTime, body()), author())


@blueprint.delete("/rounds/<int:number>/tables/<int:table>/call")
def answer_call(id: str, number: int, table: int) -> ResponseReturnValue:
    ask(results.answer_call, id, number, table, author())
    return {"judge_called": False}


@blueprint.put("/announcement")
def announce(id: str) -> ResponseReturnValue:
    text = checked(floor.Announcement, body()).text
    ask(floor.announce, id, text, author())
    return {"text": text}


@blueprint.delete("/announcement")
def take_down(id: str) -> ResponseReturnValue:
    ask(floor.announce, id, "", author())
    return {"text": None}


@blueprint.put("/featured")
def feature(id: str) -> ResponseReturnValue:
    table = checked(_Featured, body()).table
    ask(floor.feature, id, table)
    return {"table": table}


@blueprint.get("/notes")
def log(id: str) -> ResponseReturnValue:
    found = ask(notes, id, _MOST_NOTES)[0]
    return [
        {"at": note.at, "author": note.author, "kind": note.kind, "details": note.details}
        for note in found
    ]
