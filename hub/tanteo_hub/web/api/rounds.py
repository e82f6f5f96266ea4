"""Rounds, results and the cut."""

from typing import Annotated, Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field, StrictBool, StrictInt

from tanteo_rules import Json

from ...problems import Problem
from ...service.commands import rounds, seating, setups
from ...service.commands.league import matches
from ...service.commands.play import results
from ...service.commands.teams.seating import swap_teams
from ...service.queries.events import get_event
from ...tournament.files.table_json import Seats, write_pairing, write_table
from ...tournament.tables import Result
from ...tournament.values import Day, Id
from ...validation import Model, Name, checked
from ..context import ask, context
from ..guards.access import author
from ..words.language import explain, language
from .body import body

blueprint = Blueprint("rounds", __name__, url_prefix="/events/<id>")


class _Pair(Model):
    number: Annotated[StrictInt, Field(ge=1)]
    setup: dict[str, Any] | None = None


class _Swap(Model):
    players: tuple[Id, Id]


class _SwapTeams(Model):
    teams: tuple[Name, Name]


class _Start(Model):
    clock: StrictBool = True


class _Again(Model):
    redraw: StrictBool = False


class _Seat(Seats):
    date: Day | None = None  # for a league's match


class _Dated(Model):
    date: Day | None


class _Leave(Model):
    restart: StrictBool = False


class _Join(_Leave):
    player: Id


class _Setup(Model):
    setup: dict[str, Any] | None = None


@blueprint.post("/rounds")
def pair(id: str) -> ResponseReturnValue:
    asked = checked(_Pair, body())
    return write_pairing(
        asked.number, context().pairer.pair(id, asked.number, asked.setup, author())
    )


@blueprint.post("/rounds/<int:number>/swap")
def swap(id: str, number: int) -> ResponseReturnValue:
    if "teams" in body():
        first, second = checked(_SwapTeams, body()).teams
        return write_pairing(number, ask(swap_teams, id, number, first, second, author()))
    first, second = checked(_Swap, body()).players
    return write_pairing(number, ask(seating.swap_players, id, number, first, second, author()))


@blueprint.post("/rounds/<int:number>/again")
def again(id: str, number: int) -> ResponseReturnValue:
    redraw = checked(_Again, body()).redraw
    return write_pairing(number, context().pairer.pair_again(id, number, redraw, author()))


@blueprint.delete("/rounds/<int:number>")
def discard(id: str, number: int) -> ResponseReturnValue:
    ask(rounds.discard_draft, id, number, author())
    return {"number": number}


@blueprint.put("/rounds/<int:number>/setup")
def set_setup(id: str, number: int) -> ResponseReturnValue:
    return {"setup": ask(setups.set_setup, id, number, checked(_Setup, body()).setup, author())}


@blueprint.post("/rounds/<int:number>/tables")
def seat(id: str, number: int) -> ResponseReturnValue:
    asked = checked(_Seat, body())
    if problem := asked.gap("bad_value"):
        raise problem
    if ask(get_event, id).is_league_round(number):
        table = ask(matches.begin_match, id, asked.seated, author(), asked.date)
        round = ask(get_event, id).round(number)
        return {**write_table(table), **write_pairing(number, round)}, 201
    round = ask(seating.seat_players, id, number, asked.a, asked.b, *asked.seated[2:], by=author())
    return write_pairing(number, round), 201


@blueprint.patch("/rounds/<int:number>/tables/<int:table>")
def date_match(id: str, number: int, table: int) -> ResponseReturnValue:
    date = checked(_Dated, body()).date
    return write_table(ask(matches.date_match, id, number, table, date, author()))


@blueprint.delete("/rounds/<int:number>/tables/<int:table>")
def remove_match(id: str, number: int, table: int) -> ResponseReturnValue:
    ask(matches.remove_match, id, number, table, author())
    return write_pairing(number, ask(get_event, id).round(number))


@blueprint.post("/rounds/<int:number>/tables/<int:table>/seats")
def join_table(id: str, number: int, table: int) -> ResponseReturnValue:
    asked = checked(_Join, body())
    round = ask(seating.join_table, id, number, table, [asked.player], asked.restart, author())
    return write_pairing(number, round), 201


@blueprint.delete("/rounds/<int:number>/tables/<int:table>/seats/<path:player>")
def leave_table(id: str, number: int, table: int, player: str) -> ResponseReturnValue:
    restart = checked(_Leave, body()).restart
    round = ask(seating.leave_table, id, number, table, player, restart, author())
    return write_pairing(number, round)


@blueprint.delete("/rounds/<int:number>/seats/<path:player>")
def unseat(id: str, number: int, player: str) -> ResponseReturnValue:
    return write_pairing(number, ask(seating.unseat, id, number, player, author()))


@blueprint.post("/rounds/<int:number>/take-back")
def take_back(id: str, number: int) -> ResponseReturnValue:
    return write_pairing(number, ask(rounds.take_back, id, number, author()))


@blueprint.post("/rounds/<int:number>/start")
def start(id: str, number: int) -> ResponseReturnValue:
    clock = checked(_Start, body()).clock
    return write_pairing(number, ask(rounds.start_round, id, number, clock, author()))


@blueprint.put("/rounds/<int:number>/tables/<int:table>/result")
def enter_result(id: str, number: int, table: int) -> ResponseReturnValue:
    return _change_result(id, number, table, checked(Result, body()))


@blueprint.delete("/rounds/<int:number>/tables/<int:table>/result")
def clear_result(id: str, number: int, table: int) -> ResponseReturnValue:
    return _change_result(id, number, table, None)


def _change_result(id: str, number: int, table: int, result: Result | None) -> ResponseReturnValue:
    changed, effects = ask(results.change_result, id, number, table, result, author())
    return {**write_table(changed), **affects(effects)}


def affects(effects: list[Problem]) -> Json:
    """What a changed result did to later rounds, if anything."""
    listed = [{"kind": effect.code, "message": explain(effect)} for effect in effects]
    return {"affects": listed} if listed else {}


@blueprint.post("/rounds/<int:number>/tables/<int:table>/corrections")
def correct(id: str, number: int, table: int) -> ResponseReturnValue:
    asked = checked(results.Correction, body())
    ask(results.correct_seat, id, number, table, asked.seat, asked.action, author(), language())
    return asked.model_dump(), 201


@blueprint.post("/cut")
def cut(id: str) -> ResponseReturnValue:
    size = checked(rounds.Cut, body()).size
    ask(rounds.call_cut, id, size, author())
    return {"size": size}


@blueprint.delete("/cut")
def call_off_cut(id: str) -> ResponseReturnValue:
    ask(rounds.call_cut, id, None, author())
    return {"size": None}
