"""What the floor's forms share: reading figures, asking "are you sure?", and going back."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...problems import Conflict, Problem, Unauthorised
from ...service.commands.play.results import find_table
from ...service.queries.events import get_event
from ...service.queries.overview import stamp
from ...tournament.model import Event
from ...tournament.tables import Round, Table
from ..context import ask
from ..guards.access import is_organiser
from ..words.language import explain


def back(id: str) -> ResponseReturnValue:
    """To the event's page that the form was on, with its search."""
    floor, origin = url_for("desk.floor.index", id=id), urlsplit(request.referrer or "")
    if not f"{origin.path}/".startswith(f"{floor}/"):
        return redirect(floor)
    return redirect(origin._replace(scheme="", netloc="").geturl())


def done(
    then: ResponseReturnValue, message: str = "", warning: bool = False
) -> ResponseReturnValue:
    """Says `message` on the next page. A queued line stays on its own, and wants only that."""
    if request.headers.get("X-Tanteo") == "queue":
        return {"message": message, "warning": warning}
    if message:
        flash(message)
    return then


def saved(changes: object) -> str:
    return str(_("Saved.") if changes else _("Nothing was changed."))


def whole(name: str) -> int:
    return whole_in(request.form[name])


def whole_in(typed: str) -> int:
    text = typed.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", text):
        raise Problem("bad_value", "Type a whole number, such as 5.")
    return int(text)


def ticked_pair(name: str) -> tuple[str, str]:
    """For a swap. One that was ticked alone comes twice, which the service then refuses."""
    first, second = [*request.form.getlist(name), "", ""][:2]
    return first, second or first


def staleness(part: Table | Round) -> Problem | None:
    return staleness_of(stamp(part))


def staleness_of(present_stamp: str) -> Problem | None:
    if request.form.get("seen", present_stamp) == present_stamp:
        return None
    return Problem("stale", "Someone has changed this since you last saw it.")


def confirm(doubts: Iterable[Problem | None], asking: str = "") -> None:
    """The page asks, and sends the form again with the question that was answered as `sure`."""
    if said := " ".join(explain(doubt) for doubt in doubts if doubt):
        question = Conflict("unconfirmed", "%(doubts)s Go ahead?", doubts=said)
        if asking:
            question = Conflict("unconfirmed", "%(doubts)s %(asking)s", doubts=said, asking=asking)
        if request.form.get("sure") != explain(question):
            raise question


def check_table_is_fresh(id: str, number: int, table: int) -> None:
    confirm([staleness(ask(find_table, id, number, table)[1])])


def check_round_is_fresh(id: str, number: int) -> None:
    confirm([staleness(ask(get_event, id).round(number))])


def check_may_change(event: Event) -> None:
    if event.finished and not is_organiser():
        raise Unauthorised("organiser_only", "The event has finished. Ask the organiser.")
