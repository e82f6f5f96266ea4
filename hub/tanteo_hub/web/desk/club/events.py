"""The list of events, making or importing one, its standings and its exports."""

import secrets

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import ngettext

from tanteo_device.text_files import text_of
from tanteo_rules import Json, RulesError, Ruleset, load_ruleset

from ....problems import MOST_NAME, Problem, from_rules
from ....service.commands import events
from ....service.commands.importing import import_event
from ....service.queries.events import get_event, list_events
from ....tournament.cross_table import cross_table
from ....tournament.files.event_file import read_event
from ....tournament.formats import check_settings
from ....tournament.formats.round_robin import schedule
from ....tournament.published import published
from ....validation import parse_json
from ...context import ask, context, shelves
from ...downloads import exports
from ...downloads.results_page import results_page
from ...downloads.spreadsheet import standings_sheet
from ...fields import day_in, number_in
from ...guards.access import author
from ...rankings import asked_listing
from .games import find_game, group_labels, list_games
from .groups import chosen_groups

blueprint = Blueprint("events", __name__)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    typed = request.args.get("q", "")[:MOST_NAME]
    return render_template(
        "desk/club/events.html",
        found=shelves(typed),
        typed=typed,
        games=list_games(ask(list_events)),
        groups=group_labels(),
        offers=context().keeper.offers(),
        is_empty=not context().public_events.listings,
    )


@blueprint.post("/")
def create() -> ResponseReturnValue:
    return make_event(request.form["name"], _chosen_ruleset())


def make_event(name: str, rules: Ruleset) -> ResponseReturnValue:
    data = {"name": name, "ruleset": rules.data, "players": [], "seed": secrets.randbits(31)}
    data["date"] = day_in("date")
    event = events.with_settings(read_event(data), _chosen_system() | chosen_groups())
    check_settings(event)
    id = ask(events.create_event, event, author(), request.form.get("season"))
    return redirect(url_for("desk.players.index", id=id))


def _chosen_system() -> Json:
    system = request.form.get("system") or "swiss"
    if system != "open":
        return {"system": system}
    return {"system": system, **{it: number_in(it) for it in ("most_meetings", "most_matches")}}


def _chosen_ruleset() -> Ruleset:
    if upload := request.files.get("ruleset_file"):
        try:
            return load_ruleset(upload.read(), upload.filename or "ruleset", text_of)
        except RulesError as error:
            raise from_rules(error, "bad_ruleset") from None
    if "from_file" in request.form:
        raise Problem("no_file", "Choose a ruleset file first.")
    return find_game(request.form["ruleset"])


@blueprint.post("/import")
def import_file() -> ResponseReturnValue:
    upload = request.files["file"]
    try:
        event = read_event(parse_json(upload.read()))
    except Problem as problem:
        raise problem.at(upload.filename or "") from None
    id, erased = ask(import_event, event, author())
    if erased:
        flash(
            ngettext(
                "%(num)s player of this file was erased from this hub, and keeps a neutral name.",
                "%(num)s players of this file were erased from this hub, and keep neutral names.",
                len(erased),
            )
        )
    return redirect(url_for("desk.floor.index", id=id))


@blueprint.get("/<id>/standings")
def table(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    listing, opened = asked_listing(event), request.args.get("why", "")
    return render_template(
        "desk/standings.html", id=id, event=event, listing=listing, opened=opened
    )


@blueprint.get("/<id>/schedule")
def whole_schedule(id: str) -> ResponseReturnValue:
    event = published(ask(get_event, id))
    rounds = schedule(event) if event.opening.has_schedule else []
    rows = cross_table(event, rounds)
    return render_template("desk/round/schedule.html", id=id, event=event, rounds=rounds, rows=rows)


@blueprint.get("/<id>/export/standings.xlsx")
def workbook(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return exports.download(event, exports.standings_xlsx(event), "xlsx", exports.XLSX)


@blueprint.get("/<id>/export/results.xlsx")
def spreadsheet(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return exports.download(event, standings_sheet(event), "xlsx", exports.XLSX)


@blueprint.get("/<id>/export/results.html")
def publish(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return exports.download(event, results_page(event), "html", "text/html")


@blueprint.get("/<id>/export/event.json")
def event_file(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    return exports.download(event, exports.event_json(event), "json", "application/json")
