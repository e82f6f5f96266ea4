"""An event's or a season's results as one page that needs no hub, script, font or other file."""

import re
from pathlib import Path

from flask import render_template
from markupsafe import Markup

from ...tournament.club.season_results import SeasonResults
from ...tournament.cross_table import cross_table
from ...tournament.league_matches import latest_first, matches_of_league
from ...tournament.model import Event
from ...tournament.published import published
from ...tournament.standings import standings
from ...tournament.teams.entrants import entrants

_STATIC = Path(__file__).parents[1] / "static"
_COMMENT = re.compile(r"/\*.*?\*/\n?", re.DOTALL)


def results_page(event: Event) -> bytes:
    """In the reader's language. A draft is left out."""
    event = published(event)
    opening = [round.tables for round in entrants(event).opening.rounds]
    return render_template(
        "results_page.html",
        event=event,
        rows=standings(event),
        cross_rows=cross_table(event, opening) if event.opening.has_schedule else [],
        league_matches=latest_first(matches_of_league(event)),
        styles=_styles,
    ).encode()


def season_page(results: SeasonResults) -> bytes:
    return render_template("season_page.html", results=results, styles=_styles).encode()


def _styles(*names: str) -> Markup:
    sheets = ((_STATIC / f"{name}.css").read_text("utf-8") for name in names)
    return Markup(_COMMENT.sub("", "".join(sheets)))
