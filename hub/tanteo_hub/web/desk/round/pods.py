"""The forms that seat a booster draft's pods."""

import zlib

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ....fast_json import json_bytes
from ....service.commands import draft_pods
from ....service.queries.events import get_event
from ....tournament.model import Event
from ....tournament.tables import Table
from ...context import ask
from ...guards.access import author
from ..forms import back, confirm, staleness_of, ticked_pair

blueprint = Blueprint("pods", __name__, url_prefix="/<id>/pods")


@blueprint.app_template_global()
def pods_stamp(event: Event) -> str:
    """Changes whenever anyone's seat does."""
    seats = [(player.id, player.pod, player.pod_seat) for player in event.players if player.pod]
    return f"{zlib.crc32(json_bytes(seats)):08x}"


@blueprint.app_template_global()
def table_pods(event: Event, number: int, table: Table) -> str:
    """Such as `Pod 2`. It is empty where pods play no part, as in the cut."""
    if not event.settings.draft_pod or event.is_cut(number):
        return ""
    pods = sorted({event.by_id[id].pod or 0 for id in table.seats} - {0})
    if len(pods) == 2:
        return str(_("Pods %(first)s and %(second)s", first=pods[0], second=pods[1]))
    return str(_("Pod %(number)s", number=pods[0])) if pods else ""


@blueprint.post("")
def seat(id: str) -> ResponseReturnValue:
    before = pods_stamp(ask(get_event, id))
    confirm([staleness_of(before)])
    if pods_stamp(ask(draft_pods.seat_pods, id, "redraw" in request.form, author())) == before:
        flash(_("The seats came out the same."))
    return back(id)


@blueprint.post("/swap")
def swap(id: str) -> ResponseReturnValue:
    confirm([staleness_of(pods_stamp(ask(get_event, id)))])
    ask(draft_pods.swap_seats, id, *ticked_pair("player"), author())
    return back(id)
