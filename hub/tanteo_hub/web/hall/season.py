"""A season's pages for anyone: its table, one player's history, and the projector.

The first two are also a tab of each of its events, where they keep that event's other tabs.
"""

from __future__ import annotations

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...service.queries.seasons import SeasonSoFar
from ...tournament.season import SeasonRow
from ..access import public
from ..context import public_event, season_of, season_so_far
from ..public_url import reachable
from .public import hall_page

blueprint = Blueprint("season", __name__)


def _row_asked_for(so_far: SeasonSoFar) -> SeasonRow | None:
    """Not everyone in a season is a member, so they are named by one of their events."""
    event = request.args.get("event", "")
    if event not in so_far.ids:
        return None
    return so_far.results.row_of(so_far.ids.index(event), request.args.get("player", ""))


@blueprint.get("/s/<season>")
@public
def index(season: str) -> ResponseReturnValue:
    return render_template("public/season.html", so_far=season_so_far(season))


@blueprint.get("/s/<season>/player")
@public
def player(season: str) -> ResponseReturnValue:
    so_far = season_so_far(season)
    if (row := _row_asked_for(so_far)) is None:
        return redirect(url_for(".index", season=season))
    return render_template("public/season_player.html", so_far=so_far, row=row)


@blueprint.get("/e/<id>/season")
@public
def tab(id: str) -> ResponseReturnValue:
    board, season = public_event(id), season_of(id)
    if season is None:
        return redirect(url_for("public.event", id=id))
    so_far = season_so_far(season.id)
    row = _row_asked_for(so_far)
    return hall_page("season_player" if row else "season", board, so_far=so_far, row=row)


@blueprint.get("/s/<season>/screen")
@public
def screen(season: str) -> ResponseReturnValue:
    so_far = season_so_far(season)
    return render_template("public/season_screen.html", so_far=so_far, hub_address=reachable())
