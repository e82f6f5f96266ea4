"""Naming the winner of a team match that has ended level in the cut."""

from ....problems import Conflict, Problem
from ....tournament.formats import format_of
from ....tournament.formats.base import ResultEffects
from ....tournament.model import Event
from ....tournament.teams.matches import is_level, match_of
from ....tournament.teams.rosters import players_of
from ...state.hub import ORGANISER, Hub
from ..play.results import save_bracket


def with_winner(event: Event, number: int, team: str, has_won: bool = True) -> ResultEffects:
    """What naming this team would do, or taking that back. It changes nothing."""
    players_of(event, team)
    round, match = event.round(number), match_of(event, number, team)
    if match is None or round.draft or not round.cut or not is_level(event, match):
        raise Conflict(
            "not_level",
            "A winner is named only for a match of the cut that has ended level, and %(team)s has"
            " none in round %(round)s.",
            team=team,
            round=number,
        )
    replaced = match.teams if has_won else (team,)
    winners = [name for name in round.team_winners if name not in replaced]
    if has_won:
        winners.append(team)
    if set(winners) == set(round.team_winners):
        return ResultEffects(event, [])
    changed = event.with_round(number, round.but(team_winners=tuple(winners)))
    if number == len(event.rounds):
        return ResultEffects(changed, [])
    position = round.positions[match.boards[0].key]
    return format_of(event, number).after_change(event, changed, number, position)


def name_winner(
    hub: Hub, id: str, number: int, team: str, has_won: bool = True, by: str = ORGANISER
) -> list[Problem]:
    """Returns what that did to later rounds."""
    hosted = hub.hosted(id)
    event, effects, reseats = with_winner(hosted.event, number, team, has_won)
    if event is hosted.event:
        return []
    kind = "team_winner_named" if has_won else "team_winner_cleared"
    hub.note(id, by, kind, round=number, team=team)
    if reseats:
        save_bracket(hub, hosted, event, number, by)
    else:
        hub.save(hosted, event)
    return effects
