"""Pages for anyone in the hall."""

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tanteo_rules import Json, Setup

from ...service.commands.people import signup
from ...service.queries import live
from ...service.queries.public_event import PublicEvent
from ...tournament import published
from ...tournament.club.event_results import results_of
from ...tournament.club.factions import FactionRow, event_factions
from ...tournament.cross_table import cross_table
from ...tournament.formats import planned_rounds
from ...tournament.formats.league import opponents_left
from ...tournament.formats.round_robin import schedule
from ...tournament.league_matches import (
    games_in_play,
    latest_first,
    latest_results,
    matches_of_league,
)
from ...tournament.model import Event
from ...tournament.next_step import outlook
from ...tournament.standings import standings
from ...tournament.teams.matches import match_of
from ...tournament.teams.rosters import players_of
from ..context import ask, context, public_event, season_of, seasons, shelves
from ..downloads import exports
from ..downloads.results_page import results_page
from ..guards.access import is_organiser, public
from ..paging import Pages
from ..rankings import Listing, asked_listing
from ..searching import tables_found, typed_search
from ..words.language import by_name
from ..words.team_ranking_labels import bylines
from . import team_pages
from .fragment_cache import once
from .front_door import welcome
from .offline import let_phone_keep
from .reader import reader_in

ROWS_A_PAGE = 100
_TABLES_A_PAGE = 50
_LATEST_RESULTS = 10

blueprint = Blueprint("public", __name__)
blueprint.add_app_template_global(season_of)
blueprint.add_app_template_global(seasons)
blueprint.add_app_template_global(outlook, "outlook_of")
blueprint.add_app_template_global(signup.is_open, "sign_up_is_open")


def factions_in(event: Event) -> list[FactionRow]:
    return once(event, "factions", lambda: event_factions(results_of(event)))


def league_news(event: Event) -> Json:
    """For an event whose league has started: its games in play, and its last few results."""

    def news() -> Json:
        results = latest_results(event.rounds[0])[:_LATEST_RESULTS]
        return {"playing": games_in_play(event), "results": results}

    return once(event, "league news", news)


def clock_of(board: PublicEvent, extra_s: int = 0) -> Json | None:
    """The round's, or before round 1 the one that the organiser runs, which has a `name`."""
    if named := board.floor.named_clock:
        return named.to_json(context().now())
    return board.floor.clock.to_json(context().now(), extra_s)


def hall_page(template: str, board: PublicEvent, extra_s: int = 0, **values: object) -> str:
    """`extra_s` is the extra time of the reader's own table."""
    return render_template(
        f"public/{template}.html",
        **board._asdict(),
        clock=clock_of(board, extra_s),
        announcement=board.floor.announcement,
        marks=board.event.marks,
        setups=_setups(board.event),
        **values,
    )


def career(event: Event, player_id: str) -> Json:
    """What a player's public page and their own both show."""
    matches = published.matches_of(event, player_id)
    return {
        "player": event.player(player_id),
        "matches": sorted(matches, key=lambda match: (match.round, match.table.date or "")),
        "standing": next((row for row in standings(event) if row.player.id == player_id), None),
    }


def _setups(event: Event) -> dict[int, Setup]:
    """By round. Those still to come are there only if the organiser shows them."""
    if not event.family.setups.vary:
        return {}
    coming = event.settings.show_setups and not event.finished
    last = max(event.started, planned_rounds(event) if coming else 0)
    return {number: setup for number in range(1, last + 1) if (setup := event.setup_of(number))}


@blueprint.get("/")
@public
def index() -> ResponseReturnValue:
    if is_organiser():
        return redirect(url_for(current_app.config["LANDING"]))
    return events() if "all" in request.args else welcome()


@blueprint.get("/events")
@public
def events() -> ResponseReturnValue:
    typed = typed_search()
    return render_template("public/index.html", found=shelves(typed), typed=typed)


@blueprint.get("/e/<id>")
@public
def event(id: str) -> ResponseReturnValue:
    board, typed = public_event(id), typed_search()
    event = board.event
    if event.is_league_round(event.started):
        return _league(board, typed)
    matches = once(event, "matches", lambda: published.matches_in(event, event.started))
    reader = reader_in(id, event)
    values: Json = {"typed": typed, "matches": matches, "reader": reader}
    let_phone_keep()
    if event.has_teams and event.players and not typed:
        groups = team_pages.groups(board, reader)
        return hall_page("event", board, groups=groups, **values)
    present = (p for p in event.players if typed or p.id in matches or not p.dropped)
    found = once(event, None if typed else "by name", lambda: by_name(present, typed))
    if event.has_teams:
        found = [*found, *team_pages.teammates(event, typed, found)]
    return hall_page("event", board, pages=Pages(found, ROWS_A_PAGE), **values)


def _league(board: PublicEvent, typed: str) -> str:
    """In place of the pairings."""
    event = board.event
    let_phone_keep()
    return hall_page(
        "league",
        board,
        typed=typed,
        found=by_name(event.players, typed)[:ROWS_A_PAGE] if typed else [],
        rows=standings(event),
        reader=reader_in(board.id, event),
        **league_news(event),
    )


@blueprint.get("/e/<id>/league")
@public
def league_matches(id: str) -> ResponseReturnValue:
    board, typed = public_event(id), typed_search()
    event = board.event
    every = once(event, "league", lambda: latest_first(matches_of_league(event)))
    pages = Pages(tables_found(event, every, typed), _TABLES_A_PAGE)
    return hall_page("league_matches", board, typed=typed, pages=pages)


@blueprint.get("/e/<id>/tables")
@public
def tables(id: str) -> ResponseReturnValue:
    board, typed = public_event(id), typed_search()
    event, player = board.event, reader_in(id, board.event)
    if event.has_teams:
        return hall_page("team_tables", board, **team_pages.tables(board, typed, player))
    playing = [t for t in event.rounds[-1].tables if not t.is_bye] if event.rounds else []
    if event.is_league_round(event.started):
        playing = league_news(event)["playing"]
    pages = Pages(tables_found(event, playing, typed), _TABLES_A_PAGE)
    own = [t.number for t in playing if pages.several and player and player.id in t.seats]
    shown = ask(live.live, id, {*own, *(table.number for table in pages.shown)})
    shown["tables"].sort(key=lambda table: table["table"] not in own)
    return hall_page("tables", board, live=shown, typed=typed, pages=pages, own=own)


@blueprint.get("/e/<id>/standings")
@public
def ranking(id: str) -> ResponseReturnValue:
    board, typed = public_event(id), typed_search()
    listing, player = asked_listing(board.event), reader_in(id, board.event)
    pages = Pages(listing.found(typed) if typed else listing.rows, ROWS_A_PAGE)
    own = listing.row_of(player.id) if player and pages.several else None
    under = once(board.event, f"bylines {listing.key}", lambda: bylines(listing))
    opened = request.args.get("why", "")
    values: Json = {"listing": listing, "under": under, "own": own, "opened": opened}
    let_phone_keep()
    return hall_page("standings", board, typed=typed, pages=pages, **values)


@blueprint.get("/e/<id>/results.html")
@public
def results_file(id: str) -> ResponseReturnValue:
    event = public_event(id).event
    page = once(event, "results page", lambda: results_page(event))
    return exports.download(event, page, "html", "text/html")


@blueprint.get("/e/<id>/factions")
@public
def factions(id: str) -> ResponseReturnValue:
    return hall_page("factions", public_event(id))


# A player's id may hold any character, so it is no part of the path.
@blueprint.get("/e/<id>/matches")
@public
def matches(id: str) -> ResponseReturnValue:
    board = public_event(id)
    if "team" in request.args:
        return _team(board, request.args["team"])
    event, player_id = board.event, request.args.get("player", "")
    values = career(event, player_id)
    if event.league_is_open:
        values["opponents"] = by_name(opponents_left(event, player_id))
    return hall_page("matches", board, **values)


def _team(board: PublicEvent, team: str) -> str:
    event = board.event
    standing = Listing(event).row_of(players_of(event, team)[0].id)
    by_round = (match_of(event, number, team) for number in range(1, event.started + 1))
    played = [match.seen_by(team) for match in by_round if match]
    return hall_page("team", board, team=team, standing=standing, matches=played)


@blueprint.get("/e/<id>/bracket")
@public
def bracket(id: str) -> ResponseReturnValue:
    let_phone_keep()
    return hall_page("bracket", public_event(id))


@blueprint.get("/e/<id>/schedule")
@public
def whole_schedule(id: str) -> ResponseReturnValue:
    board = public_event(id)
    rounds = schedule(board.event) if board.event.opening.has_schedule else []
    return hall_page("schedule", board, rounds=rounds, rows=cross_table(board.event, rounds))


@blueprint.get("/e/<id>/setups")
@public
def setups(id: str) -> ResponseReturnValue:
    return hall_page("setups", public_event(id))
