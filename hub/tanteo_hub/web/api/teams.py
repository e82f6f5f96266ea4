"""Teams, their standings and their matches."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import StrictBool

from tanteo_rules import Json

from ...service.commands.teams import rosters, seating, winners
from ...service.queries.events import get_event
from ...tournament.files.table_json import write_pairing
from ...tournament.model import Event
from ...tournament.next_step import short_teams
from ...tournament.standings import team_standings
from ...tournament.teams.rosters import boards_of, players_of, reserves_of, size_of
from ...tournament.values import Id
from ...validation import Model, Name, checked
from ..context import ask, public_event
from ..guards.access import author, public
from .body import body
from .rounds import affects

blueprint = Blueprint("teams", __name__, url_prefix="/events/<id>")


class _Change(Model):
    name: Name | None = None
    players: tuple[Id, ...] | None = None
    dropped: StrictBool | None = None


class _Match(Model):
    a: Name
    b: Name | None


class _Winner(Model):
    team: Name


def _listed(event: Event, team: str, short: dict[str, int]) -> Json:
    return {
        "team": team,
        "players": [player.id for player in players_of(event, team)],
        "boards": boards_of(event, team),
        "reserves": reserves_of(event, team),
        "short": team in short,
    }


@blueprint.get("/team-standings")
@public
def standings_json(id: str) -> ResponseReturnValue:
    return [row.to_json("team") for row in team_standings(public_event(id).event)]


@blueprint.get("/teams")
def index(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    size_of(event)
    short = short_teams(event)
    return [_listed(event, team, short) for team in event.teams]


@blueprint.patch("/teams/<path:team>")
def change(id: str, team: str) -> ResponseReturnValue:
    asked = checked(_Change, body())
    team = ask(rosters.change_team, id, team, asked.name, asked.players, asked.dropped, author())
    event = ask(get_event, id)
    return _listed(event, team, short_teams(event))


@blueprint.post("/rounds/<int:number>/team-matches")
def seat(id: str, number: int) -> ResponseReturnValue:
    asked = checked(_Match, body())
    round = ask(seating.seat_teams, id, number, asked.a, asked.b, author())
    return write_pairing(number, round), 201


@blueprint.delete("/rounds/<int:number>/team-matches/<path:team>")
def unseat(id: str, number: int, team: str) -> ResponseReturnValue:
    return write_pairing(number, ask(seating.unseat_team, id, number, team, author()))


@blueprint.post("/rounds/<int:number>/fill")
def fill(id: str, number: int) -> ResponseReturnValue:
    return write_pairing(number, ask(seating.fill_boards, id, number, author()))


@blueprint.put("/rounds/<int:number>/team-winners")
def name_winner(id: str, number: int) -> ResponseReturnValue:
    return _name(id, number, checked(_Winner, body()).team, has_won=True)


@blueprint.delete("/rounds/<int:number>/team-winners/<path:team>")
def clear_winner(id: str, number: int, team: str) -> ResponseReturnValue:
    return _name(id, number, team, has_won=False)


def _name(id: str, number: int, team: str, has_won: bool) -> Json:
    effects = ask(winners.name_winner, id, number, team, has_won, author())
    named = {"team_winners": list(ask(get_event, id).round(number).team_winners)}
    return {**named, **affects(effects)}
