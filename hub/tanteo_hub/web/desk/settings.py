"""An event's settings, and its end: finishing, reopening, running again and deleting."""

from __future__ import annotations

from collections.abc import Iterator

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...names import folded
from ...problems import Problem
from ...service.commands import events
from ...service.queries.events import get_event
from ...tournament.members import is_erased
from ...tournament.model import Event
from ..access import author
from ..context import ask
from ..fields import changed, day_in, number_in
from ..labels import tables_named
from ..language import by_name
from .forms import confirm, saved

blueprint = Blueprint("settings", __name__, url_prefix="/<id>")


@blueprint.get("/settings")
def index(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return render_template("desk/settings.html", id=id, event=event)


def _tiebreaks(event: Event) -> list[str] | None:
    """None where they are the game's own, so that the event's file needs no later format."""
    chosen = [name for name in request.form.getlist("tiebreaks") if name]
    is_usual = (
        "tiebreaks" not in request.form or tuple(chosen) == event.ruleset.tournament.tiebreaks
    )
    return None if is_usual else chosen


@blueprint.post("/settings")
def save(id: str) -> ResponseReturnValue:
    fields = {
        "name": request.form["name"],
        "date": day_in("date"),
        "system": request.form.get("system") or "swiss",
        "tiebreaks": _tiebreaks(ask(get_event, id)),
        "pairing": request.form.get("pairing") or None,
        **{name: number_in(name) for name in ("best_of", "minutes", "chess_minutes", "rounds")},
        **{
            name: name in request.form
            for name in ("check_in", "card_check_in", "sign_up", "rotate_tables", "clubs_apart")
        },
    }
    if "season" in request.form:
        fields["season"] = request.form["season"] or None
    changes = changed(fields)
    event = ask(events.change_settings, id, changes, author())
    flash(saved(changes))
    if "minutes" in changes and event.started and not event.finished:
        flash(_("A clock that has started keeps its time. Change it on the Round page."))
    return redirect(url_for(".index", id=id))


@blueprint.post("/finish")
def finish(id: str) -> ResponseReturnValue:
    if not (event := ask(get_event, id)).finished:
        confirm(_doubts_about_finishing(event), _("Finish the event, and free its units?"))
    ask(events.finish_event, id, author())
    flash(_("The event is finished, and its units are free."))
    return redirect(url_for("desk.events.table", id=id))


@blueprint.app_template_global()
def finishing_is_in_doubt(event: Event) -> bool:
    """The hub then asks, so the page need not ask too."""
    return any(_doubts_about_finishing(event))


def _doubts_about_finishing(event: Event) -> Iterator[Problem]:
    if open := tables_named(event, lambda table: not table.done):
        yield Problem("open_tables", "There is no result yet at: %(tables)s.", tables=open)
    if asking := tables_named(event, lambda table: table.change_asked):
        yield Problem("change_asked", "A change of result is asked at: %(tables)s.", tables=asking)
    if len(event.rounds) > event.started:
        number = len(event.rounds)
        yield Problem("has_draft", "The draft of round %(round)s is discarded.", round=number)


@blueprint.post("/reopen")
def reopen(id: str) -> ResponseReturnValue:
    ask(events.reopen_event, id, author())
    return redirect(url_for("desk.floor.index", id=id))


@blueprint.post("/delete")
def delete(id: str) -> ResponseReturnValue:
    name = ask(get_event, id).name
    if folded(request.form["name"].strip()) != folded(name):
        raise Problem("not_confirmed", "To delete the event, type its name: %(name)s", name=name)
    ask(events.delete_event, id, author())
    flash(_("%(name)s has been deleted.", name=name))
    return redirect(url_for("desk.events.index"))


@blueprint.get("/again")
def again(id: str) -> ResponseReturnValue:
    event, codes = ask(lambda hub: (get_event(hub, id), events.last_codes(hub, id)))
    players = by_name(player for player in event.players if not is_erased(player))
    tables = sorted(ask(events.last_table_codes, id))
    return render_template(
        "desk/again.html",
        id=id,
        name=ask(events.name_after, id),
        event=event,
        players=players,
        codes=codes,
        tables=tables,
    )


@blueprint.post("/again")
def run_again(id: str) -> ResponseReturnValue:
    form = request.form
    regulars = set(form.getlist("player"))
    new = ask(
        events.run_again,
        id,
        form["name"],
        regulars,
        "units" in form,
        author(),
        day_in("date"),
    )
    return redirect(url_for("desk.players.index", id=new))
