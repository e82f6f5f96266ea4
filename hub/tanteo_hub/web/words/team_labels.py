"""What templates need to show teams and draft pods."""

from flask import Flask

from tanteo_rules.families.table import family_of

from ...tournament.draft_pods import opponent_in_pod, pod_troubles, pods_at, pods_of
from ...tournament.next_step import short_teams
from ...tournament.teams.entrants import entrants
from ...tournament.teams.matches import facing, match_of, team_matches


def install(app: Flask) -> None:
    for function in (
        entrants,
        facing,
        family_of,
        match_of,
        opponent_in_pod,
        pod_troubles,
        pods_at,
        pods_of,
        short_teams,
        team_matches,
    ):
        app.jinja_env.globals[function.__name__] = function
