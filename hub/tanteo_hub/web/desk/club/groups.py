"""The part of an event's form that chooses individual play, teams or draft pods."""

from flask import request
from flask_babel import gettext as _

from tanteo_rules import Json

from ....problems import Problem
from ....tournament.model import Event
from ...fields import number_in

FIELDS = ("play", "team_size", "draft_pod")
_USUAL_SIZES = {"team_size": 3, "draft_pod": 8}


def chosen_groups() -> Json:
    """As settings. `play` names the one that is in use, and the other's field is passed over."""
    settings: Json = dict.fromkeys(_USUAL_SIZES)
    play = request.form.get("play", "")
    if play in _USUAL_SIZES:
        size = number_in(play)
        settings[play] = _USUAL_SIZES[play] if size is None else size
    elif play:
        raise Problem("bad_value", "Choose individual play, teams or draft pods.")
    return settings


def team_word() -> str:
    """What numbered teams are called."""
    return str(_("Team"))


def about_numbering(before: Event, after: Event) -> Problem | None:
    """Those who have no team when teams are switched on are put in numbered ones."""
    without = [player for player in before.players if not player.team]
    if not (after.has_teams and without):
        return None
    return Problem(
        "numbered_teams",
        "Players who have no team yet: %(number)s. They are put in numbered teams, from"
        " “%(team)s” on, in the order in which they were entered. You can change those under"
        " Players.",
        number=len(without),
        team=after.team_of(without[0].id),
    )
