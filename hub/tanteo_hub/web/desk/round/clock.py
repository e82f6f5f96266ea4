"""The forms for the round's clock, for the named one before round 1, and for announcements."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ....problems import Conflict
from ....service.commands.play import floor, named_clock
from ....validation import checked
from ...context import ask
from ...guards.access import author
from ..forms import back, whole
from ..note_labels import minutes_label

blueprint = Blueprint("clock", __name__, url_prefix="/<id>")


@blueprint.post("/clock")
def change(id: str) -> ResponseReturnValue:
    by_s = 60 * whole("minutes") if "minutes" in request.form else 0
    asked = checked(floor.ClockChange, {"do": request.form.get("do", "adjust"), "by_s": by_s})
    moved_s = ask(floor.move_clock, id, asked, author())
    if asked.by_s and not moved_s:
        raise Conflict("no_change", "The clock is at 0:00, so there is no time to take away.")
    if moved_s:
        flash(_("Clock: %(minutes)s min.", minutes=minutes_label(moved_s)))
    if moved_s != asked.by_s:
        flash(_("That was all the time left."))
    return back(id)


@blueprint.post("/named-clock")
def run_named(id: str) -> ResponseReturnValue:
    fields = {"name": request.form["name"], "minutes": whole("minutes")}
    ask(named_clock.run_named_clock, id, checked(named_clock.NewClock, fields), author())
    return back(id)


@blueprint.post("/named-clock/end")
def end_named(id: str) -> ResponseReturnValue:
    ask(named_clock.end_named_clock, id, author())
    return back(id)


@blueprint.post("/announcement")
def announce(id: str) -> ResponseReturnValue:
    text = (
        checked(floor.Announcement, request.form.to_dict()).text if "text" in request.form else ""
    )
    ask(floor.announce, id, text, author())
    return back(id)
