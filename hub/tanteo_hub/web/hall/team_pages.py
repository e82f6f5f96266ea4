"""What the hall's pages need of a team event: its matches in parts, and the team to sign up in."""

from collections.abc import Sequence

from flask import Blueprint, request

from tanteo_device.protocol import TeamMatchView
from tanteo_rules import Json

from ...names import name_search, plain
from ...problems import Conflict, Problem
from ...service.commands.people.signup import teams_with_room
from ...service.queries.live import live
from ...service.queries.public_event import PublicEvent
from ...tournament.model import Event, Player
from ...tournament.teams.entrants import entrants
from ...tournament.teams.rosters import players_of, reserves_of, size_of
from ..context import ask, public_event
from ..paging import Pages
from ..searching import tables_found
from ..words.language import by_name

_TABLES_A_PAGE = 50
_TEAMS_A_PAGE = 32

blueprint = Blueprint("team_pages", __name__)
blueprint.add_app_template_global(reserves_of)


def groups(board: PublicEvent, reader: Player | None) -> Pages[TeamMatchView] | Pages[Player]:
    """For the event's page: the round's matches, or before round 1 the teams."""
    event = board.event
    if event.rounds:
        return _in_pages(event, board.team_matches, reader)
    teams = by_name(team for team in entrants(event).players if not team.dropped)
    teams.sort(key=lambda team: not (reader and team.id == reader.team))
    return Pages(teams, _TEAMS_A_PAGE)


def teammates(event: Event, typed: str, found: Sequence[Player]) -> list[Player]:
    """The players of the teams whose name was typed, but for those who are found already."""
    fits, listed = name_search(typed), {player.id for player in found}
    players = (player for team in filter(fits, event.teams) for player in event.teams[team])
    return [player for player in players if player.id not in listed]


def tables(board: PublicEvent, typed: str, reader: Player | None) -> Json:
    """What the page of live tables is made from."""
    pages = _in_pages(board.event, _found(board.event, board.team_matches, typed), reader)
    numbers = {each["table"] for match in pages.shown for each in match["boards"]}
    shown = ask(live, board.id, numbers)
    cards = {table["table"]: table for table in shown["tables"]}
    return {"typed": typed, "pages": pages, "live": shown, "cards": cards}


def _in_pages(
    event: Event, matches: Sequence[TeamMatchView], reader: Player | None
) -> Pages[TeamMatchView]:
    """The reader's own comes first."""
    own = reader.team if reader else None
    ordered = sorted(matches, key=lambda match: own not in match["teams"])
    return Pages(ordered, _TABLES_A_PAGE // size_of(event))


def _found(event: Event, matches: Sequence[TeamMatchView], typed: str) -> list[TeamMatchView]:
    if not (typed.strip() and event.rounds):
        return list(matches)
    seated = tables_found(event, event.rounds[-1].tables, typed)
    teams = {event.team_of(table.seats[0]) for table in seated}
    if not any(str(table.number) == typed.strip() for table in seated):
        teams.update(filter(name_search(typed), event.teams))
    return [match for match in matches if teams.intersection(match["teams"])]


@blueprint.app_template_global()
def teams_to_join(id: str) -> dict[str, list[str]] | None:
    """Each with its players' names. None for an event that has no teams."""
    event = public_event(id).event
    if not event.has_teams:
        return None
    return {
        team: [event.label(player.id) for player in event.teams[team] if not player.dropped]
        for team in sorted(teams_with_room(event), key=plain)
    }


def chosen_team(event: Event) -> str | None:
    """From a sign-up form. Nobody joins strangers by chance, or founds a team by a stale choice."""
    if not event.has_teams:
        return None
    joined, founded = request.form.get("team", ""), request.form.get("new_team", "").strip()
    if joined and founded and plain(joined) != plain(founded):
        raise Problem("two_teams", "Choose a team or name a new one, but not both.")
    if joined:
        players_of(event, joined)
        return joined
    if not founded:
        raise Problem("no_team", "Choose a team, or name a new one.")
    for team in teams_with_room(event):
        if plain(team) == plain(founded):
            raise Conflict(
                "team_exists",
                "There is already a team %(team)s. Choose it in the list, or give yours another"
                " name.",
                team=team,
            )
    return founded
