"""The forms of a team event's round: its matches, its boards, and the winner of a level match."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ....service.commands.teams import seating, winners
from ....service.queries.events import get_event
from ....service.queries.team_floor import late_boards
from ....tournament.teams.matches import level_matches, match_of
from ....tournament.teams.rosters import present
from ...context import ask
from ...guards.access import author
from ...words.labels import numbers_label
from ..doubts import after_finishing
from ..forms import back, check_round_is_fresh, confirm, staleness

blueprint = Blueprint("team_rounds", __name__, url_prefix="/<id>/rounds/<int:number>")
blueprint.add_app_template_global(late_boards)
blueprint.add_app_template_global(level_matches)
blueprint.add_app_template_global(present, "present_in")


@blueprint.post("/fill")
def fill(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    ask(seating.fill_boards, id, number, author())
    return back(id)


@blueprint.post("/seat-teams")
def seat(id: str, number: int) -> ResponseReturnValue:
    first, second = request.form["first"], request.form["second"] or None
    ask(seating.seat_teams, id, number, first, second, author())
    match = match_of(ask(get_event, id), number, first)
    if match and not match.is_bye:
        flash(_("Their tables: %(numbers)s.", numbers=numbers_label(match.numbers)))
        if match.boards[0].rematch:
            flash(_("They have met before."))
    return back(id)


@blueprint.post("/unseat-team")
def unseat(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    ask(seating.unseat_team, id, number, request.form["team"], author())
    return back(id)


@blueprint.post("/team-winner")
def name_winner(id: str, number: int) -> ResponseReturnValue:
    """With `clear`, it takes back the naming of that team."""
    event, team, has_won = ask(get_event, id), request.form["team"], "clear" not in request.form
    foreseen = winners.with_winner(event, number, team, has_won)
    stale = staleness(event.round(number))
    confirm([*after_finishing(event, foreseen.event), stale, *foreseen.effects])
    ask(winners.name_winner, id, number, team, has_won, author())
    if has_won:
        flash(_("%(team)s wins the match.", team=team))
    return back(id)
