"""A draft's pods."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import StrictBool

from tanteo_rules import Json

from ...service.commands import draft_pods
from ...tournament.draft_pods import pods_of
from ...tournament.model import Event
from ...tournament.values import Id
from ...validation import Model, checked
from ..context import ask, public_event
from ..guards.access import author, public
from .body import body

blueprint = Blueprint("draft_pods", __name__, url_prefix="/events/<id>/pods")


class _Seating(Model):
    redraw: StrictBool = False


class _Swap(Model):
    players: tuple[Id, Id]


def _chart(event: Event) -> Json:
    pods = []
    for number, players in pods_of(event).items():
        seats = [{"seat": it.pod_seat, "player": it.id, "name": it.name} for it in players]
        pods.append({"pod": number, "seats": seats})
    return {"pods": pods}


@blueprint.get("")
@public
def chart(id: str) -> ResponseReturnValue:
    return _chart(public_event(id).event)


@blueprint.post("")
def seat(id: str) -> ResponseReturnValue:
    return _chart(ask(draft_pods.seat_pods, id, checked(_Seating, body()).redraw, author()))


@blueprint.post("/swap")
def swap(id: str) -> ResponseReturnValue:
    first, second = checked(_Swap, body()).players
    return _chart(ask(draft_pods.swap_seats, id, first, second, author()))
