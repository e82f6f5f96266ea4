"""Changing which teams meet in the last round, by hand. Every other match is left untouched."""

from collections.abc import Sequence

from ....problems import Conflict, Problem
from ....tournament.formats import format_of
from ....tournament.model import Event
from ....tournament.table_numbers import free_numbers
from ....tournament.tables import Round, Table, bye_for
from ....tournament.teams.boards import refilled, reseated
from ....tournament.teams.entrants import entrants
from ....tournament.teams.matches import TeamMatch, match_of
from ....tournament.teams.rosters import check_has_players, players_of, size_of
from ...state.hub import ORGANISER, Hub
from ..seating import open_round, save_seating


def swap_teams(
    hub: Hub, id: str, number: int, first: str, second: str, by: str = ORGANISER
) -> Round:
    event = hub.hosted(id).event
    event.draft(number)
    format_of(event, number).check_may_swap()
    _check_may_play(event, [first, second])
    if second in _match(event, number, first).teams:
        return event.round(number)
    _match(event, number, second)
    swapped = {first: second, second: first}
    pairings = [table.replacing(swapped) for table in entrants(event).round(number).tables]
    tables = reseated(event, number, pairings).tables
    if any(player.fixed_table for team in swapped for player in event.teams[team]):
        tables = format_of(event, number).numbered(event, number, tables)
    hub.note(id, by, "teams_swapped", round=number, teams=[first, second])
    return save_seating(hub, id, event, number, tables)


def seat_teams(
    hub: Hub, id: str, number: int, first: str, second: str | None, by: str = ORGANISER
) -> Round:
    """A new match for two teams that have none, or a bye for one."""
    event = hub.hosted(id).event
    round, teams = open_round(event, number), [first] if second is None else [first, second]
    _check_may_play(event, teams)
    for team in teams:
        if (match := match_of(event, number, team)) and not match.is_bye:
            raise Conflict("already_seated", "The team %(team)s already has a match.", team=team)
    pairing = bye_for(first)
    if second is not None:
        pairing = Table((first, second), _free_block(event, round))
    others = [it for it in entrants(event).round(number).tables if it.seats[0] not in teams]
    hub.note(id, by, "teams_seated" if second else "team_bye_given", round=number, teams=teams)
    return save_seating(hub, id, event, number, reseated(event, number, [*others, pairing]).tables)


def unseat_team(hub: Hub, id: str, number: int, team: str, by: str = ORGANISER) -> Round:
    """Removes its match or its bye."""
    event = hub.hosted(id).event
    round, match = open_round(event, number), _match(event, number, team)
    for board in match.boards:
        if board.decided:
            raise Conflict("has_result", "Table %(table)s has a result.", table=board.number)
    hub.note(id, by, "teams_unseated", round=number, teams=list(match.teams))
    kept = (table for table in round.tables if event.team_of(table.seats[0]) not in match.teams)
    return save_seating(hub, id, event, number, kept)


def fill_boards(hub: Hub, id: str, number: int, by: str = ORGANISER) -> Round:
    """Brings a draft's boards into line with who is here, and keeps the captains' pairings."""
    event = hub.hosted(id).event
    size_of(event)
    draft = event.draft(number)
    for team in entrants(event).round(number).by_player:
        check_has_players(event, team)
    filled = refilled(event, number)
    if filled.seated == draft.seated:
        return draft
    hub.note(id, by, "boards_filled", round=number)
    return save_seating(hub, id, event, number, filled.tables)


def _check_may_play(event: Event, teams: Sequence[str]) -> None:
    for team in teams:
        check_has_players(event, team)
    if len(set(teams)) < len(teams):
        raise Problem("bad_swap", "Choose two different teams.")


def _match(event: Event, number: int, team: str) -> TeamMatch:
    players_of(event, team)
    if (match := match_of(event, number, team)) is None:
        raise Conflict("not_seated", "The team %(team)s has no match in this round.", team=team)
    return match


def _free_block(event: Event, round: Round) -> int:
    size = size_of(event)
    numbers = (table.number for table in round.tables if table.number)
    return next(free_numbers({number - (number - 1) % size for number in numbers}, step=size))
