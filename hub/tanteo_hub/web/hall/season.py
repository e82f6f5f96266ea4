"""A season's pages for anyone: its table, one player's history, and the projector."""

from __future__ import annotations

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..access import public
from ..context import season_so_far
from ..public_url import reachable

blueprint = Blueprint("season", __name__, url_prefix="/s/<season>")


@blueprint.get("")
@public
def index(season: str) -> ResponseReturnValue:
    return render_template("public/season.html", so_far=season_so_far(season))


@blueprint.get("/player")
@public
def player(season: str) -> ResponseReturnValue:
    """Not everyone in a season is a member, so they are named by one of their events."""
    so_far, event = season_so_far(season), request.args.get("event", "")
    row = None
    if event in so_far.ids:
        row = so_far.results.row_of(so_far.ids.index(event), request.args.get("player", ""))
    if row is None:
        return redirect(url_for(".index", season=season))
    return render_template("public/season_player.html", so_far=so_far, row=row)


@blueprint.get("/screen")
@public
def screen(season: str) -> ResponseReturnValue:
    so_far = season_so_far(season)
    return render_template("public/season_screen.html", so_far=so_far, hub_address=reachable())
