"""An event's settings, and its end: finishing, reopening, running again and deleting."""

from collections.abc import Iterator
from datetime import date, timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from tanteo_rules import Json

from ....names import folded
from ....problems import Problem
from ....service.commands import events
from ....service.queries.events import get_event
from ....service.queries.league import waiting_reports
from ....tournament.draft_pods import is_seated
from ....tournament.formats import check_edit
from ....tournament.model import Event
from ....tournament.tables import Round
from ....tournament.teams.entrants import entrants
from ....tournament.values import UNTIMED
from ...context import ask
from ...fields import changed, day_in, number_in
from ...guards.access import author
from ...words.language import by_name
from .. import doubts
from ..forms import confirm, saved
from . import groups

blueprint = Blueprint("settings", __name__, url_prefix="/<id>")

_NUMBERS = (
    "best_of",
    "cut_best_of",
    "minutes",
    "chess_minutes",
    "rounds",
    "most_meetings",
    "most_matches",
)


@blueprint.get("/settings")
def index(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return render_template("desk/club/settings.html", id=id, event=event)


def _tiebreaks(event: Event, system: str) -> list[str] | None:
    """None where they are the usual ones, which then follow the system and the game."""
    chosen = [name for name in request.form.getlist("tiebreaks") if name]
    usual = entrants(events.with_settings(event, {"system": system})).usual_tiebreaks
    if "tiebreaks" not in request.form or tuple(chosen) == usual:
        return None
    return chosen


def _cut_minutes() -> Json:
    """One setting has two fields."""
    if "cut_untimed" in request.form:
        minutes: int | str | None = UNTIMED
    else:
        minutes = number_in("cut_minutes")
    edited = changed({"cut_untimed": None, "cut_minutes": None})
    return {"cut_minutes": minutes} if edited else {}


def _groups() -> Json:
    """A form that can no longer change them has none of their fields."""
    if "play" not in request.form:
        return {}
    in_use = {"play", request.form["play"]}.intersection(groups.FIELDS)
    if not changed(dict.fromkeys(in_use)):
        return {}
    return {**groups.chosen_groups(), "team_word": groups.team_word()}


def _without_boards(before: Event, changes: Json) -> Json:
    """That tiebreak goes with the teams."""
    own = changes.get("tiebreaks", before.settings.tiebreaks)
    if own and "boards" in own and not changes.get("team_size", before.settings.team_size):
        return {**changes, "tiebreaks": [name for name in own if name != "boards"] or None}
    return changes


def _doubts(before: Event, after: Event) -> Iterator[Problem | None]:
    yield groups.about_numbering(before, after)
    old, new = ((entrants(it).tiebreaks, it.settings.check_in) for it in (before, after))
    if old != new:
        yield from doubts.about_changing(before, after)


@blueprint.post("/settings")
def save(id: str) -> ResponseReturnValue:
    before, system = ask(get_event, id), request.form.get("system") or "swiss"
    fields = {
        "name": request.form["name"],
        "date": day_in("date"),
        "system": system,
        "tiebreaks": _tiebreaks(before, system),
        "pairing": request.form.get("pairing") or None,
        **{name: number_in(name) for name in _NUMBERS},
        **{
            name: name in request.form
            for name in ("check_in", "card_check_in", "sign_up", "rotate_tables", "clubs_apart")
        },
    }
    if "season" in request.form:
        fields["season"] = request.form["season"] or None
    changes = _without_boards(before, changed(fields) | _cut_minutes() | _groups())
    after = events.with_settings(before, changes)
    check_edit(before, after)  # so that nothing is asked about, only to be refused
    confirm(_doubts(before, after))
    event = ask(events.change_settings, id, changes, author())
    flash(saved(changes))
    for words in _kept_by_the_round_in_play(before, event):
        flash(words)
    if is_seated(event) and event.settings.draft_pod != before.settings.draft_pod:
        flash(_("The pods stay as they are until you seat them again."))
    return redirect(url_for(".index", id=id))


def _kept_by_the_round_in_play(before: Event, event: Event) -> Iterator[str]:
    number = event.started
    if event.league_is_open:
        if event.best_of not in (before.best_of, event.best_of_in(1)):
            yield _("The league's matches stay a best of %(games)s.", games=event.best_of_in(1))
        return
    if not number or event.finished or all(table.done for table in event.round(number).tables):
        return
    old, new = (each.with_round(number, _afresh(each.round(number))) for each in (before, event))
    if new.minutes_in(number) not in (old.minutes_in(number), event.minutes_in(number)):
        if UNTIMED in (new.minutes_in(number), event.minutes_in(number)):
            yield _("That holds from the next round on.")
        else:
            yield _("A clock that has started keeps its time. Change it on the Round page.")
    if new.best_of_in(number) not in (old.best_of_in(number), event.best_of_in(number)):
        yield _(
            "Round %(number)s stays a best of %(games)s. To change that, take it back and start it"
            " again.",
            number=number,
            games=event.best_of_in(number),
        )


def _afresh(round: Round) -> Round:
    return round.but(best_of=None, minutes=None)


@blueprint.post("/finish")
def finish(id: str) -> ResponseReturnValue:
    if not (event := ask(get_event, id)).finished:
        found = [*doubts.about_finishing(event), doubts.about_reports(ask(waiting_reports, id))]
        confirm(found, _("Finish the event, and free its units?"))
    ask(events.finish_event, id, author())
    flash(_("The event is finished, and its units are free."))
    return redirect(url_for("desk.events.table", id=id))


@blueprint.app_template_global()
def finishing_is_in_doubt(event: Event) -> bool:
    """The hub then asks, so the page need not ask too."""
    return any(doubts.about_finishing(event))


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
    players = by_name(player for player in event.players if not player.person.is_erased)
    if event.has_teams:
        teams = by_name(entrants(event).players)
        players = [it for team in teams for it in event.teams[team.id] if not it.person.is_erased]
    tables = sorted(ask(events.last_table_codes, id))
    return render_template(
        "desk/club/again.html",
        id=id,
        name=ask(events.name_after, id),
        date="" if event.is_league else _a_week_after(event.date),
        event=event,
        players=players,
        codes=codes,
        tables=tables,
    )


def _a_week_after(day: str | None) -> str:
    """The page moves it on to a week that has not passed, since a hub may not know the date."""
    if day is None:
        return ""
    try:
        return (date.fromisoformat(day) + timedelta(weeks=1)).isoformat()
    except OverflowError:
        return ""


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
        ringers=set(form.getlist("ringer")),
        show_setups="show_setups" in form,
    )
    return redirect(url_for("desk.players.index", id=new))
