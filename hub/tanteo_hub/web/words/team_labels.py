"""What templates need to show teams and draft pods."""

from flask import Flask

from ...tournament.draft_pods import pods_of
from ...tournament.next_step import short_teams
from ...tournament.teams.entrants import entrants
from ...tournament.teams.matches import facing, match_of, team_matches


def install(app: Flask) -> None:
    for function in (
        entrants,
        facing,
        match_of,
        pods_of,
        short_teams,
        team_matches,
    ):
        app.jinja_env.globals[function.__name__] = function
